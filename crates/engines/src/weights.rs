//! The weights of a network, and their file.

use boardhouse_core::{Error, Result, excerpt};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::Evaluated;
use crate::nnue::{BLOCK, Block, NnueInput};

/// The version that is written. It also fixes what each family's features mean.
const FORMAT: &str = "1";
const MAX_WIDTH: usize = 2048;
/// What stands for 1 among the weights.
pub const ONE: i16 = 1024;

/// The weights of a [`Nnue`](crate::Network), in fixed point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The hidden units of one seat.
    pub(crate) width: usize,
    /// A row of `width` for each feature, and then one of biases.
    pub(crate) hidden: Vec<Block>,
    /// For each stage and output: the weights of one seat's units, of the other's, and a bias.
    pub(crate) outputs: Vec<i16>,
}

/// The name and the shape of each tensor.
fn tensors<R: NnueInput>(width: usize) -> [(&'static str, Vec<usize>); 2] {
    [
        ("hidden", vec![R::FEATURES + 1, width]),
        ("outputs", vec![R::STAGES, R::OUTPUTS, 2 * width + 1]),
    ]
}

/// The file of the built-in weights of a variant, if it has any.
fn built_in(variant: &str) -> Option<&'static [u8]> {
    macro_rules! files {
        ($($file:literal $(| $alike:literal)*),*) => {
            match variant {
                $($file $(| $alike)* => Some(include_bytes!(concat!("../weights/", $file, ".safetensors"))),)*
                _ => None,
            }
        };
    }
    files!(
        "chess" | "chess960",
        "draughts-playtive",
        "draughts-english",
        "draughts-international",
        "draughts-russian",
        "draughts-brazilian",
        "draughts-pool",
        "draughts-italian",
        "draughts-spanish",
        "draughts-czech",
        "draughts-frisian" | "draughts-frysk",
        "draughts-turkish",
        "mancala-playtive",
        "mancala-kalah",
        "mancala-oware",
        "backgammon" | "backgammon-playtive" | "backgammon-nackgammon",
        "backgammon-hypergammon"
    )
}

impl Weights {
    /// Those of so many hidden units a seat, which is a multiple of 64.
    pub fn new(width: usize, hidden: Vec<i16>, outputs: Vec<i16>) -> Weights {
        let hidden = hidden.as_chunks().0.iter().copied().map(Block).collect();
        Weights { width, hidden, outputs }
    }

    /// Those in `file`, or else the built-in ones of a variant, if it has any.
    pub(crate) fn for_variant<R: Evaluated>(
        rules: &R,
        variant: &str,
        file: Option<&[u8]>,
    ) -> Result<Option<Weights>> {
        let file = file.or_else(|| built_in(rules.weights_name(variant)?));
        file.map(|bytes| Weights::from_bytes(rules, bytes)).transpose()
    }

    /// Reads a safetensors file, which must be for the board of `rules`.
    fn from_bytes<R: NnueInput>(rules: &R, bytes: &[u8]) -> Result<Weights> {
        let refuse = |cause: String| Error::Argument(format!("bad engine weights: {cause}"));
        let damaged = |cause| refuse(format!("they are no whole safetensors file: {cause}"));
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        for (name, wanted) in [("format", FORMAT), ("board", rules.board_name())] {
            let stated = header.metadata().as_ref().and_then(|all| all.get(name));
            if stated.is_none_or(|stated| stated != wanted) {
                let stated = stated.map_or("missing".into(), |stated| excerpt(stated));
                return Err(refuse(format!("their {name} is {stated}, not {wanted:?}")));
            }
        }
        let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
        let width = file.tensor("hidden").ok().and_then(|it| it.shape().last().copied());
        let width = (width.filter(|it| (1..=MAX_WIDTH).contains(it) && it.is_multiple_of(BLOCK)))
            .ok_or_else(|| {
            refuse(format!("their width must be a multiple of {BLOCK}, up to {MAX_WIDTH}"))
        })?;
        let [hidden, outputs] = tensors::<R>(width).map(|(name, shape)| match file.tensor(name) {
            Ok(tensor) if tensor.dtype() == Dtype::I16 && tensor.shape() == shape => {
                Ok(tensor.data().as_chunks().0.iter().copied().map(i16::from_le_bytes).collect())
            }
            _ => Err(refuse(format!("they need a tensor {name} of I16, with the shape {shape:?}"))),
        });
        Ok(Weights::new(width, hidden?, outputs?))
    }

    /// The variant whose built-in weights these rules get, if any.
    pub fn built_in_for<'a, R: Evaluated>(rules: &R, variant: &'a str) -> Option<&'a str> {
        rules.weights_name(variant).filter(|name| built_in(name).is_some())
    }

    /// The name of the rules that a file's weights were learned for, if it states one.
    pub fn learned_for(file: &[u8]) -> Option<String> {
        SafeTensors::read_metadata(file).ok()?.1.metadata().as_ref()?.get("rules").cloned()
    }

    /// Their safetensors file, for the `rules` of this `name`.
    pub fn to_bytes<R: NnueInput>(&self, rules: &R, name: &str) -> Vec<u8> {
        const FITS: &str = "the weights were made for these rules";
        let hidden = self.hidden.iter().flat_map(|block| block.0).collect();
        let bytes = [&hidden, &self.outputs]
            .map(|values| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>());
        let views =
            (tensors::<R>(self.width).into_iter().zip(&bytes)).map(|((name, shape), bytes)| {
                (name, TensorView::new(Dtype::I16, shape, bytes).expect(FITS))
            });
        let metadata = [("format", FORMAT), ("board", rules.board_name()), ("rules", name)];
        let metadata = metadata.map(|(name, value)| (name.to_owned(), value.to_owned()));
        safetensors::serialize(views, Some(metadata.into())).expect(FITS)
    }
}
