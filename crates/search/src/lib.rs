//! Tree search, for any rules.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
//!
//! Every search starts from a [`State`], which knows nothing of a game's future dice. Values belong
//! to a seat, and are never negated by depth. A seat must be to act at the root.

mod alphabeta;
mod analysis;
mod evaluator;
mod expectimax;
mod guided;
mod mate;
mod mcts;
mod meter;
mod moves;
mod progress;
mod slot;
mod threads;

pub use alphabeta::{AlphaBeta, Techniques};
pub use analysis::{Analysis, CLEAR_LEAD, Limits, Line};
pub use evaluator::{Evaluator, MAX_EVAL, POINT, TableResult};
pub use expectimax::Expectimax;
pub use guided::{Decisions, Forest, ForestSettings, Grow, LeafArrays, Trees};
pub use mate::only_winning_line;
pub use mcts::Mcts;
pub use moves::random_move;
pub use progress::with_progress;
pub use slot::Slot;
pub use threads::Threads;

/// The deepest search, in whole moves.
pub const MAX_DEPTH: u8 = 64;
