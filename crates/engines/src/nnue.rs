//! An efficiently updatable network (NNUE): one hidden layer, with an accumulator for each seat.
//!
//! A search evaluates similar positions one after another. So the layer's sums are kept, and only
//! the features that differ are added or taken away. All of it is in integers, so every processor
//! gives the same values.

use std::sync::Arc;

use boardhouse_core::{Playable, Seat};
use multiversion::multiversion;

use crate::weights::{ONE, Weights};

/// Units are summed this many at a time.
pub const BLOCK: usize = 64;
/// The most outputs of a network.
pub const MAX_OUTPUTS: usize = 5;
/// What stands for 1 among the outputs of the hidden units.
const ACTIVE: i32 = 1 << 14;

/// The weights or sums of some units. It fills whole cache lines, so that no load spans two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; BLOCK]);

/// Rules whose positions a network can read.
pub trait NnueInput: Playable {
    /// A bit for each feature that is there, in at most 64 words.
    type Features: AsRef<[u64]> + Copy + Default + Send + Sync;
    /// How many features there are.
    const FEATURES: usize = 8 * size_of::<Self::Features>();
    /// How many parts of the game have output weights of their own.
    const STAGES: usize;
    /// How many outputs each stage has.
    const OUTPUTS: usize = 1;

    /// A name that is the same for all rules whose features mean the same.
    fn board_name(&self) -> &'static str;

    /// The network's input for a position, or `None` where the network is not to be used.
    fn nnue_input(&self, at: &Self::Position) -> Option<Input<Self::Features>>;
}

/// A position as a network reads it.
pub struct Input<F> {
    /// The seat that the outputs are for.
    pub seat: Seat,
    /// The features from that seat's side, and from the other's.
    pub features: [F; 2],
    /// Which output weights apply.
    pub stage: usize,
}

/// A network, with its sums for the last position that it read.
#[derive(Clone)]
pub struct Nnue<R: NnueInput> {
    weights: Arc<Weights>,
    /// By seat.
    seen: [R::Features; 2],
    sums: [Vec<Block>; 2],
    /// A buffer for the features that differ in the next one.
    changes: Vec<u16>,
    activations: Vec<i16>,
}

impl<R: NnueInput> Nnue<R> {
    /// A network with weights for these rules.
    pub fn new(weights: Arc<Weights>) -> Nnue<R> {
        let biases = weights.hidden[R::FEATURES * weights.width / BLOCK..].to_vec();
        Nnue {
            seen: Default::default(),
            sums: [biases.clone(), biases],
            changes: vec![0; R::FEATURES + AT_ONCE],
            activations: vec![0; 2 * weights.width],
            weights,
        }
    }

    /// The outputs, which are logits, and the seat that they are for.
    #[inline]
    pub fn read(&mut self, rules: &R, at: &R::Position) -> Option<(Seat, [f32; MAX_OUTPUTS])> {
        read(self, rules, at)
    }

    /// What the first output adds to `seat`'s handcrafted score.
    #[inline]
    pub(crate) fn correction(
        &mut self,
        rules: &R,
        at: &R::Position,
        seat: Seat,
        clear_lead: f64,
    ) -> i32 {
        let Some((of, [logit, ..])) = self.read(rules, at) else { return 0 };
        (if of == seat { logit } else { -logit } * score_of_logit(clear_lead)) as i32
    }
}

/// The score that one unit of an output is worth. A `clear_lead` has odds of 3, whose logit is ln 3.
#[inline]
pub fn score_of_logit(clear_lead: f64) -> f32 {
    (100.0 * clear_lead / 1.098_612) as f32
}

#[multiversion(targets(
    "x86_64+avx512bw+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn read<R: NnueInput>(
    network: &mut Nnue<R>,
    rules: &R,
    at: &R::Position,
) -> Option<(Seat, [f32; MAX_OUTPUTS])> {
    let (input, Nnue { weights, seen, sums, changes, activations }) =
        (rules.nnue_input(at)?, network);
    let width = weights.width;
    for (side, seat) in [input.seat, input.seat.other()].into_iter().enumerate() {
        let features = input.features[side].as_ref();
        let changed = list_changes(seen[seat].as_ref(), features, changes);
        let (pairs, rest) = sums[seat].as_chunks_mut::<2>();
        let per_row = width / BLOCK;
        for (index, pair) in pairs.iter_mut().enumerate() {
            add_rows(pair, &weights.hidden[2 * index..], per_row, changed, features);
        }
        if let Some(last) = rest.first_chunk_mut::<1>() {
            add_rows(last, &weights.hidden[per_row - 1..], per_row, changed, features);
        }
        seen[seat] = input.features[side];
        let active = activations[side * width..].as_chunks_mut::<BLOCK>().0;
        for (active, sums) in active.iter_mut().zip(&sums[seat]) {
            *active = sums.0.map(activation);
        }
    }
    let mut logits = [0.0; MAX_OUTPUTS];
    for (output, logit) in logits[..R::OUTPUTS].iter_mut().enumerate() {
        let row = &weights.outputs[(input.stage * R::OUTPUTS + output) * (2 * width + 1)..];
        let sum = dot(activations, row).wrapping_add(i32::from(row[2 * width]) * ACTIVE);
        *logit = sum as f32 / (ACTIVE * i32::from(ONE)) as f32;
    }
    Some((input.seat, logits))
}

/// How many changes are listed at a time.
const AT_ONCE: usize = 4;

/// The features that differ. It writes several at once, also beyond the last, since a loop that
/// stopped there would be mispredicted for nearly every word.
#[inline(always)]
fn list_changes<'a>(old: &[u64], new: &[u64], room: &'a mut [u16]) -> &'a [u16] {
    let (mut listed, mut words) = (0, 0_u64);
    for (word, (old, new)) in old.iter().zip(new).enumerate() {
        words |= u64::from(old != new) << word;
    }
    while words != 0 {
        let word = words.trailing_zeros() as usize;
        words &= words - 1;
        let (mut bits, mut next) = (old[word] ^ new[word], listed);
        listed += bits.count_ones() as usize;
        while bits != 0 {
            for change in &mut room[next..next + AT_ONCE] {
                *change = 64 * word as u16 + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            }
            next += AT_ONCE;
        }
    }
    &room[..listed]
}

/// Adds the rows of the `changed` features that are among the `present` ones, and takes the others'
/// away.
#[inline(always)]
fn add_rows<const N: usize>(
    blocks: &mut [Block; N],
    rows: &[Block],
    per_row: usize,
    changed: &[u16],
    present: &[u64],
) {
    // A copy stays in registers.
    let mut sums = *blocks;
    for feature in changed.iter().map(|&feature| usize::from(feature)) {
        let sign = 2 * (present[feature / 64] >> (feature % 64) & 1) as i16 - 1;
        for (Block(sums), Block(row)) in sums.iter_mut().zip(&rows[feature * per_row..][..N]) {
            for unit in 0..BLOCK {
                sums[unit] = sums[unit].wrapping_add(row[unit].wrapping_mul(sign));
            }
        }
    }
    *blocks = sums;
}

/// Squared clipped ReLU.
#[inline(always)]
fn activation(sum: i16) -> i16 {
    let held = u32::from(sum.clamp(0, ONE) as u16 * 32);
    ((held * held) >> 16) as i16
}

#[inline(always)]
fn dot(values: &[i16], weights: &[i16]) -> i32 {
    let products = values.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add)
}
