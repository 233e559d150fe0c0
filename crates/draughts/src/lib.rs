//! Draughts: each variant is a value of one rule set over one bitboard generator.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(missing_docs, reason = "the parts of a position that engines read are named plainly")]

mod apply;
pub mod draws;
mod generate;
pub mod geometry;
mod jump;
mod observe;
pub mod position;
mod priority;
pub mod rule_set;
mod stepping;

pub use crate::position::Position;
pub use crate::stepping::{Draughts, Flat};

#[cfg(feature = "std")]
mod briefs;
#[cfg(feature = "std")]
mod compiled;
#[cfg(feature = "std")]
mod encoding;
#[cfg(feature = "std")]
mod lookahead;
#[cfg(feature = "std")]
mod notation;
#[cfg(feature = "std")]
mod options;
#[cfg(test)]
mod rule_positions;
#[cfg(feature = "std")]
mod rules;
#[cfg(feature = "std")]
mod survey;
#[cfg(feature = "std")]
pub mod variants;
#[cfg(feature = "std")]
mod walk;

#[cfg(feature = "std")]
pub use crate::variants::VARIANTS;
