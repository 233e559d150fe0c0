//! Agents, and matches between them.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod agent;
mod arena;
mod built_in;
mod guided;
mod rating;
mod searching;
mod seed;
mod solve;
mod strategy;
mod versus;

pub use agent::Agent;
pub use arena::{Arena, Player};
pub use guided::{Leaves, Search};
pub use rating::Tally;
pub use solve::Solver;
pub use strategy::Strategy;
pub use versus::{Round, Versus};
