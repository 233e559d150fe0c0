//! The rules, notation and encodings of mancala.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod notation;
mod observe;
mod position;
mod rules;
mod solve;
mod variants;

pub use position::Position;
pub use rules::Mancala;
pub use solve::SolveBudget;
pub use variants::VARIANTS;
