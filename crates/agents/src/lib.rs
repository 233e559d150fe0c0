//! Agents, and matches between them.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod agent;
mod arena;
mod built_in;
mod guided;
mod model;
mod programs;
mod rating;
mod review;
mod searching;
mod seed;
mod solve;
mod strategy;
mod tournament;
mod versus;

pub use agent::Agent;
pub use arena::{Arena, Player};
pub use guided::{Leaves, Search};
pub use model::ModelAllocator;
pub use programs::hub_text;
pub use rating::Tally;
pub use review::{Review, ReviewedMove};
pub use solve::Solver;
pub use strategy::Strategy;
pub use tournament::{Pairing, Rating, Standings, Tournament};
pub use versus::{Changed, Contest, Episodes, Versus};
