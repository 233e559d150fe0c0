//! What each family knows of good play: its evaluations, its weights and its exact endings.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod backgammon;
mod chess;
mod combinations;
mod corrected;
mod draughts;
mod mancala;
mod nnue;
mod weights;

pub use backgammon::{TdNetwork, bear_off_value, stake};
use boardhouse_core::{Playable, Result};
use boardhouse_search::{Evaluator, Techniques};
pub use corrected::{Corrected, Studied};
pub use draughts::Endings as DraughtsEndings;
pub use mancala::{SolveBudget, solve};
pub use nnue::{Input, MAX_OUTPUTS, Nnue, NnueInput};
pub use weights::{ONE, Weights};

/// Rules for which there are evaluations.
pub trait Evaluated: Playable {
    /// A quick judgement of positions. It never changes, so that the bots keep their strength.
    type Plain: Evaluator<Self>;
    /// The best judgement that we have.
    type Learned: Evaluator<Self>;

    /// The ways of searching that gain in this family.
    const TECHNIQUES: Techniques = Techniques::ALL;

    /// That of `alphabeta` and `bot`.
    fn plain(&self) -> Self::Plain;

    /// That of `engine`. Its tables are ready when this returns, so no search waits for them.
    fn learned(&self, setup: Setup<'_>) -> Result<Self::Learned>;
}

/// What an engine is made with.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// The variant's id, which picks the built-in weights.
    pub variant: &'a str,
    /// The contents of a file of weights, in place of those.
    pub weights: Option<&'a [u8]>,
    /// Whether to use the tables that are too large to compute each time.
    pub has_large_tables: bool,
}

impl Setup<'_> {
    /// The built-in weights of a variant, and no large tables.
    pub fn of(variant: &str) -> Setup<'_> {
        Setup { variant, weights: None, has_large_tables: false }
    }

    fn weights<R: NnueInput>(&self, rules: &R) -> Result<Weights> {
        macro_rules! built_in {
            ($($file:literal $(| $alike:literal)*),*) => {
                match self.variant {
                    $($file $(| $alike)* => include_bytes!(concat!("../weights/", $file, ".safetensors")),)*
                    _ => &[],
                }
            };
        }
        let built_in: &[u8] = built_in!(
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
            "draughts-frisian",
            "draughts-turkish",
            "mancala-playtive",
            "mancala-kalah",
            "mancala-oware",
            "backgammon" | "backgammon-playtive"
        );
        Weights::from_bytes(rules, self.weights.unwrap_or(built_in))
    }
}
