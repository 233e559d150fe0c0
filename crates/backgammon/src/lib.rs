//! Backgammon with the doubling cube, for money and in matches.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod action;
mod checkers;
mod dice;
mod evaluate;
mod notation;
mod observe;
mod plays;
mod position;
mod rules;
mod stakes;
mod td;
mod variants;

pub use position::Position;
pub use rules::Backgammon;
pub use td::Network;
pub use variants::VARIANTS;
