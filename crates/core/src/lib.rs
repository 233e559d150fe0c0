//! What all games share: the [`Stepping`] and [`Rules`] traits and their companions, and [`Game`].
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![cfg_attr(not(feature = "std"), no_std)]

mod broken_rule;
mod list;
mod outcome;
mod random;
mod seat;
mod state;
mod stepping;

pub use broken_rule::BrokenRule;
pub use list::List;
pub use outcome::{Outcome, Reason};
pub use random::{Random, hash_words};
pub use seat::{Colour, Seat};
pub use state::{MOST_KEYS_SCANNED, State};
pub use stepping::{Action, InPlace, Progress, Stepping, Turn};

#[cfg(feature = "std")]
mod board;
#[cfg(feature = "contract")]
pub mod contract;
#[cfg(feature = "std")]
mod error;
#[cfg(feature = "std")]
mod game;
#[cfg(feature = "std")]
pub mod interrupt;
#[cfg(feature = "std")]
pub mod memory;
#[cfg(feature = "std")]
mod notation;
#[cfg(feature = "std")]
mod observe;
#[cfg(feature = "std")]
mod options;
#[cfg(feature = "std")]
mod perft;
#[cfg(feature = "std")]
mod rules;
#[cfg(feature = "std")]
mod variant;

#[cfg(feature = "std")]
pub use self::{
    board::{
        Board, Cell, CellKind, Cube, Hop, HopEffect, Layout, MoveKind, MovePath, NextHop, Score,
        Stack,
    },
    error::{Error, Result, check_range, escape_controls, excerpt},
    game::{Dice, Game, HistoryEntry, LegalMove, Roll, SavedGame, TraceStep},
    interrupt::Poll,
    notation::{MAX_MOVE_BYTES, MAX_POSITION_BYTES, Notation, parse_position},
    observe::{ActionPlace, Observe, Symmetry},
    options::{GivenOptions, OptionKind, OptionSpec, OptionValue, Options},
    perft::{MAX_PERFT_DEPTH, perft},
    rules::{Playable, Portable, Rules, walk_action_paths},
    variant::{Brief, RecordForm, Variant, VariantInfo},
};
