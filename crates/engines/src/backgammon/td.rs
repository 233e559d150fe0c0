//! The network of the `td` agent: small and dense, from the checkers to the chances of each result.

use std::sync::{Arc, LazyLock};

use boardhouse_backgammon::Position;
use boardhouse_backgammon::observe::{CHECKER_ENTRIES, observe_checkers};
use boardhouse_core::{Error, Result};
use multiversion::multiversion;

/// Names the format, whose inputs are those of encoding 1.
const MAGIC: &[u8] = b"BHTD0001";
const OUTPUTS: usize = 5;
const MAX_LAYERS: usize = 8;
const MAX_WIDTH: usize = 512;
/// Outputs are summed this many at a time, which keeps them in registers.
const BLOCK: usize = 32;

static BUILT_IN: LazyLock<TdNetwork> = LazyLock::new(|| {
    TdNetwork::from_bytes(include_bytes!("../../weights/td.bin"))
        .expect("the built-in weights are valid")
});

/// A value network for backgammon.
///
/// Its input is the first 196 entries of the observation of the seat that has just moved. Hidden
/// layers are rectified. The five outputs are the logits of that seat's chances.
#[derive(Clone, Debug)]
pub struct TdNetwork {
    layers: Arc<[Layer]>,
}

#[derive(Clone, Debug)]
struct Layer {
    width: usize,
    /// For each block of outputs, the weights from each input and then the biases.
    blocks: Vec<Vec<[f32; BLOCK]>>,
}

impl TdNetwork {
    /// The network of the `td` agent.
    pub fn built_in() -> TdNetwork {
        BUILT_IN.clone()
    }

    /// Reads weights as the TD recipe writes them, all little-endian: `BHTD0001`; the number of
    /// layers and the width of each, as `u32`; then, for each layer, its weights by input and its
    /// biases, as `f32`.
    pub fn from_bytes(bytes: &[u8]) -> Result<TdNetwork> {
        let refuse = |cause: &str| Error::Argument(format!("bad td weights: {cause}"));
        let body =
            bytes.strip_prefix(MAGIC).ok_or_else(|| refuse("they must begin with BHTD0001"))?;
        let (mut words, odd_bytes) = body.as_chunks::<4>();
        let mut take = |count| words.split_off(..count).ok_or_else(|| refuse("they are cut short"));
        let size = |word: &[u8; 4]| u32::from_le_bytes(*word) as usize;

        let depth = size(&take(1)?[0]);
        if !(1..=MAX_LAYERS).contains(&depth) {
            return Err(refuse(&format!("there must be 1 to {MAX_LAYERS} layers, not {depth}")));
        }
        let (mut layers, mut inputs) = (Vec::new(), CHECKER_ENTRIES);
        for width in take(depth)?.iter().map(size) {
            if !(1..=MAX_WIDTH).contains(&width) {
                return Err(refuse(&format!("a layer is 1 to {MAX_WIDTH} wide, not {width}")));
            }
            let values = take((inputs + 1) * width)?.iter().map(|word| f32::from_le_bytes(*word));
            let values: Vec<_> = values.collect();
            if !values.iter().all(|value| value.is_finite()) {
                return Err(refuse("a weight is infinite or not a number"));
            }
            layers.push(Layer::new(width, &values));
            inputs = width;
        }
        if inputs != OUTPUTS {
            return Err(refuse(&format!("the last layer must be {OUTPUTS} wide, not {inputs}")));
        }
        if !words.is_empty() || !odd_bytes.is_empty() {
            return Err(refuse("there are bytes after the last layer"));
        }
        Ok(TdNetwork { layers: layers.into() })
    }

    pub(super) fn logits(&self, at: &Position) -> [f32; OUTPUTS] {
        let mut observation = [0; CHECKER_ENTRIES];
        observe_checkers(&at.checkers, at.seat.other(), &mut observation);
        let mut values = [0.0; MAX_WIDTH];
        values.iter_mut().zip(observation).for_each(|(value, entry)| *value = entry.into());
        let mut active = [(0, 0.0); MAX_WIDTH];
        let mut width = CHECKER_ENTRIES;
        for layer in self.layers.iter() {
            // Keeping the positive values is the rectifier, and skips most of the work.
            let mut count = 0;
            for (input, &value) in (0..).zip(&values[..width]) {
                active[count] = (input, value);
                count += usize::from(value > 0.0);
            }
            apply(layer, &active[..count], &mut values);
            width = layer.width;
        }
        std::array::from_fn(|output| values[output])
    }
}

impl Layer {
    /// `values` holds a row of `width` for each input, and one of biases.
    fn new(width: usize, values: &[f32]) -> Layer {
        let block = |first: usize| {
            let part =
                |row: &[f32]| std::array::from_fn(|i| row.get(first + i).copied().unwrap_or(0.0));
            values.chunks(width).map(part).collect()
        };
        Layer { width, blocks: (0..width).step_by(BLOCK).map(block).collect() }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn apply(layer: &Layer, inputs: &[(u16, f32)], out: &mut [f32; MAX_WIDTH]) {
    for (rows, out) in layer.blocks.iter().zip(out.as_chunks_mut::<BLOCK>().0) {
        let mut sums = rows[rows.len() - 1];
        for &(input, value) in inputs {
            for (sum, weight) in sums.iter_mut().zip(&rows[usize::from(input)]) {
                *sum += weight * value;
            }
        }
        *out = sums;
    }
}
