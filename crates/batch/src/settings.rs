use boardhouse_core::{Action, Error, Result, check_range};
use serde::{Deserialize, Serialize};

const MAX_SIZE: usize = 1 << 22;
/// The most positions that an observation stacks.
pub const MAX_HISTORY: usize = 64;
const MAX_OPENING_MOVES: u32 = 200;

/// The number type of observations. The values are the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dtype {
    /// Bytes.
    #[default]
    Uint8,
    /// Single-precision floats.
    Float32,
}

impl Dtype {
    #[doc(hidden)]
    pub fn bytes(self) -> usize {
        match self {
            Dtype::Uint8 => size_of::<u8>(),
            Dtype::Float32 => size_of::<f32>(),
        }
    }
}

/// What an illegal action does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Illegal {
    /// The whole step is refused, and no game changes.
    #[default]
    Raise,
    /// The seat that chose it loses its game.
    Forfeit,
}

/// How a batch runs. Users store this in pickles, so fields may be added but never changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The number of games.
    pub size: usize,
    /// The root of all randomness.
    pub seed: u64,
    /// The threads to use; by default one for each core.
    pub threads: Option<usize>,
    /// The number type of observations.
    pub dtype: Dtype,
    /// How many positions an observation stacks, newest first.
    pub history: usize,
    /// The number of actions after which a game is cut short.
    pub max_steps: Option<u32>,
    /// What an illegal action does.
    pub illegal: Illegal,
    /// Starting positions, used in turn. With none, games begin as the variant does.
    pub positions: Vec<String>,
    /// How many random moves open each game.
    pub opening_moves: u32,
    /// Whether those moves neither raise nor concede the stakes.
    #[serde(default)]
    pub openings_keep_stakes: bool,
    /// For each of the `positions`, the actions and rolls that a game from it has had already.
    #[serde(default)]
    pub first_actions: Vec<Vec<Action>>,
    /// Whether observations and masks are packed into bits.
    #[serde(default)]
    pub packed: bool,
}

impl Settings {
    /// The defaults for `size` games.
    pub fn new(size: usize, seed: u64) -> Settings {
        Settings {
            size,
            seed,
            threads: None,
            dtype: Dtype::default(),
            history: 1,
            max_steps: None,
            illegal: Illegal::default(),
            positions: Vec::new(),
            opening_moves: 0,
            openings_keep_stakes: false,
            first_actions: Vec::new(),
            packed: false,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.packed && self.dtype != Dtype::Uint8 {
            return Err(Error::Argument("packed observations are bytes, so give no dtype".into()));
        }
        check_range("the size", self.size, 1..=MAX_SIZE)?;
        check_range("history", self.history, 1..=MAX_HISTORY)?;
        check_range("max_steps", self.max_steps.unwrap_or(1), 1..=u32::MAX)?;
        check_range("opening_moves", self.opening_moves, 0..=MAX_OPENING_MOVES)
    }
}
