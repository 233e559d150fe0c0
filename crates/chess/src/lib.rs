//! Chess and Chess960. Article numbers are those of FIDE's Laws of Chess (2023).
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod action;
mod attacks;
mod castling;
mod dispatch;
mod evaluate;
mod generate;
mod list;
mod notation;
mod observe;
mod play;
mod position;
mod rules;
mod square;
mod variants;

pub use position::Position;
pub use rules::Chess;
pub use variants::VARIANTS;
