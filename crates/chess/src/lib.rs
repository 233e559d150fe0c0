//! Chess and Chess960. Article numbers are those of FIDE's Laws of Chess (2023).
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![allow(missing_docs, reason = "the parts of a position that engines read are named plainly")]

pub mod action;
pub mod attacks;
mod castling;
mod dispatch;
mod generate;
mod list;
mod notation;
mod observe;
mod play;
pub mod position;
mod rules;
pub mod square;
mod variants;

pub use position::Position;
pub use rules::Chess;
pub use variants::VARIANTS;
