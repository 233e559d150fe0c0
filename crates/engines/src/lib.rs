//! What each family knows of good play: its evaluation, its weights and its solver.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod backgammon;
mod chess;
mod draughts;
mod mancala;

pub use backgammon::Network;
use boardhouse_core::Playable;
use boardhouse_search::{Evaluator, Techniques};
pub use mancala::{SolveBudget, solve};

/// Rules for which there is an evaluation.
pub trait Evaluated: Playable {
    /// What judges their positions.
    type Evaluator: Evaluator<Self>;

    /// The ways of searching that gain in this family.
    const TECHNIQUES: Techniques = Techniques::ALL;

    /// One with the built-in weights.
    fn evaluator(&self) -> Self::Evaluator;
}
