//! Backgammon with the doubling cube, for money and in matches.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![allow(missing_docs, reason = "the parts of a position that engines read are named plainly")]

mod action;
pub mod checkers;
mod dice;
mod notation;
pub mod observe;
mod plays;
pub mod position;
mod rules;
pub mod stakes;
pub mod variants;

pub use position::Position;
pub use rules::Backgammon;
pub use variants::VARIANTS;
