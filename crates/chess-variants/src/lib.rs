//! Lichess's seven variants of chess. They use the position, the move generator and the notation of
//! `boardhouse-chess`, and are a crate apart so that standard chess never asks which one is played.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(missing_docs, reason = "the parts that engines use are named plainly")]

mod action;
#[cfg(feature = "std")]
mod briefs;
#[cfg(feature = "std")]
mod encoding;
mod ending;
mod generate;
pub mod laws;
#[cfg(feature = "std")]
mod notation;
mod observe;
mod play;
mod position;
#[cfg(feature = "std")]
mod rules;
mod start;
mod stepping;
#[cfg(feature = "std")]
mod timeout;
#[cfg(feature = "std")]
mod variants;

pub use action::Play;
pub use ending::HILL;
pub use position::{POCKET_ROLES, Position};
pub use stepping::{ChessVariant, ChessVariant as Flat, Kind};
#[cfg(feature = "std")]
pub use variants::VARIANTS;
