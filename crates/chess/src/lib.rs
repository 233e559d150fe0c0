//! Chess and Chess960. Article numbers are those of FIDE's Laws of Chess (2023).
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(missing_docs, reason = "the parts that engines and variants use are named plainly")]

pub mod action;
pub mod attacks;
#[cfg(feature = "std")]
pub mod briefs;
pub mod broken_rules;
pub mod castling;
pub mod dispatch;
#[cfg(feature = "std")]
mod encoding;
pub mod generate;
pub mod list;
#[cfg(feature = "std")]
pub mod notation;
pub mod observe;
mod play;
pub mod position;
#[cfg(feature = "std")]
mod rules;
pub mod square;
mod start;
pub mod stepping;
#[cfg(feature = "std")]
pub mod variants;

pub use position::Position;
pub use stepping::{Chess, Chess as Flat};
#[cfg(feature = "std")]
pub use variants::VARIANTS;
