//! Tree search and agents, for any rules.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
//!
//! Every search starts from a [`State`](boardhouse_core::State), which knows nothing of a game's
//! future dice. Values belong to a seat, and are never negated by depth.

mod alphabeta;
mod guided;
mod mcts;
mod meter;
mod moves;
mod rating;

pub use alphabeta::{AlphaBeta, MAX_DEPTH};
pub use guided::{Algorithm, Decisions, Forest, Grow, Guided, Gumbel, Puct, Root};
pub use mcts::Mcts;
pub use moves::random_move;
pub use rating::{Tally, tally};
