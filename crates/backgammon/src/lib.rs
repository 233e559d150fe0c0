//! Backgammon with the doubling cube, for money and in matches.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(missing_docs, reason = "the parts of a position that engines read are named plainly")]

mod action;
#[cfg(feature = "std")]
mod briefs;
mod broken;
pub mod checkers;
mod dice;
#[cfg(feature = "std")]
mod encoding;
#[cfg(feature = "std")]
mod notation;
pub mod observe;
mod plays;
pub mod position;
#[cfg(feature = "std")]
mod rules;
pub mod stakes;
mod stepping;
#[cfg(feature = "std")]
pub mod variants;

pub use position::Position;
pub use stepping::{Backgammon, Backgammon as Flat};
#[cfg(feature = "std")]
pub use variants::VARIANTS;
