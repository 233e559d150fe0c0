//! Agents, and matches between them.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod agent;
mod analysis;
mod arena;
mod built_in;
mod chat;
mod guided;
mod labels;
mod ladder;
mod model;
mod programs;
mod puzzles;
mod rating;
mod remarks;
mod review;
mod searching;
mod seed;
mod solve;
mod strategy;
pub mod text;
mod tournament;
mod versus;
mod warning;

pub use agent::Agent;
pub use analysis::move_index;
pub use arena::{Arena, Player, UntilStopped, builder_of, forfeit};
pub use guided::{Leaves, Search};
pub use labels::{Label, Labeller, Sample};
pub use ladder::{Ladder, RungMatch, Step, Strength};
pub use model::ModelAllocator;
pub use programs::hub_text;
pub use puzzles::{Puzzle, Puzzles};
pub use rating::Tally;
pub use remarks::{Remarks, Usage};
pub use review::{Review, ReviewedMove};
pub use solve::Solver;
pub use strategy::Strategy;
pub use tournament::{Pairing, Rating, Standings, Tournament, rate};
pub use versus::{Changed, Contest, Episodes, Versus};
