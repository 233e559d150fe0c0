//! The rules, notation and encodings of mancala.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(missing_docs, reason = "the parts of a position that engines read are named plainly")]

#[cfg(feature = "std")]
mod briefs;
#[cfg(feature = "std")]
mod encoding;
#[cfg(feature = "std")]
mod explain;
#[cfg(feature = "std")]
mod moves;
#[cfg(feature = "std")]
mod notation;
mod position;
pub mod rules;
mod spread;
#[cfg(feature = "std")]
mod variants;

pub use position::Position;
pub use rules::{Flat, Mancala};
#[cfg(feature = "std")]
pub use variants::VARIANTS;
