//! The rules, notation and encodings of mancala.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![allow(missing_docs, reason = "the parts of a position that engines read are named plainly")]

mod notation;
mod observe;
mod position;
pub mod rules;
mod spread;
mod variants;

pub use position::Position;
pub use rules::Mancala;
pub use variants::VARIANTS;
