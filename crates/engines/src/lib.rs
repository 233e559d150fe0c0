//! Each family's evaluation, with its weights and its endgame tables.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod backgammon;
mod chess;
mod combinations;
mod draughts;
mod mancala;
mod nnue;
mod weights;

use std::sync::Arc;

pub use backgammon::{TdNetwork, bear_off_value, stake};
use boardhouse_core::Result;
use boardhouse_search::{Evaluator, Techniques};
pub use draughts::Endings as DraughtsEndings;
pub use mancala::{SolveBudget, solve};
pub use nnue::{Input, MAX_OUTPUTS, Nnue, NnueInput, score_of_logit};
pub use weights::{ONE, Weights};

/// Rules that have an evaluation.
pub trait Evaluated: NnueInput {
    /// The techniques of alpha-beta that gain under these rules.
    fn techniques(&self) -> Techniques {
        Techniques::USUAL
    }

    /// An evaluator for one search. It is cheap to make, once the first has computed any tables.
    fn evaluator(&self, knowledge: &Knowledge) -> Result<impl Evaluator<Self>>;

    /// The variant whose built-in weights suit these rules, which are those of `variant`.
    fn weights_name<'a>(&self, variant: &'a str) -> Option<&'a str> {
        Some(variant)
    }

    /// Whether weights for `other` are for these rules too, although their names or options differ.
    fn shares_weights_with(&self, _other: &Self) -> bool {
        false
    }
}

/// What an evaluator is given. The default is nothing, which makes the plain evaluation.
#[derive(Clone, Default)]
pub struct Knowledge {
    /// Those of an [`Nnue`].
    pub weights: Option<Arc<Weights>>,
    /// In backgammon, a network in place of the plain evaluation's own.
    pub td: Option<TdNetwork>,
    /// Whether to probe the endgame tables that are computed in each process.
    pub small_tables: bool,
    /// Whether to probe the large ones as well, which are cached in files.
    pub large_tables: bool,
}

impl Knowledge {
    /// What `engine` has: the weights in `file`, or else any built-in ones, and the tables. Those
    /// are ready when this returns, so that no search waits for them.
    pub fn of_engine<R: Evaluated>(
        rules: &R,
        variant: &str,
        file: Option<&[u8]>,
        large_tables: bool,
    ) -> Result<Knowledge> {
        let weights = Weights::for_variant(rules, variant, file)?.map(Arc::new);
        let knowledge = Knowledge { weights, td: None, small_tables: true, large_tables };
        rules.evaluator(&knowledge)?;
        Ok(knowledge)
    }

    fn network<R: NnueInput>(&self) -> Option<Nnue<R>> {
        self.weights.clone().map(Nnue::new)
    }
}
