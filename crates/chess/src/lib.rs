//! Chess and Chess960. Article numbers are those of FIDE's Laws of Chess (2023).
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(missing_docs, reason = "the parts of a position that engines read are named plainly")]

pub mod action;
pub mod attacks;
#[cfg(feature = "std")]
mod briefs;
mod castling;
mod dispatch;
#[cfg(feature = "std")]
mod encoding;
mod generate;
mod list;
#[cfg(feature = "std")]
mod notation;
mod observe;
mod play;
pub mod position;
#[cfg(feature = "std")]
mod rules;
pub mod square;
mod start;
mod stepping;
#[cfg(feature = "std")]
mod variants;

pub use position::Position;
pub use stepping::{Chess, Chess as Flat};
#[cfg(feature = "std")]
pub use variants::VARIANTS;
