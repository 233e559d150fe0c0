//! What all games share: the [`Rules`] trait and its companions, and [`Game`].
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod board;
#[cfg(feature = "contract")]
pub mod contract;
mod error;
mod game;
pub mod interrupt;
pub mod memory;
mod notation;
mod observe;
mod options;
mod outcome;
mod perft;
mod random;
mod rules;
mod seat;
mod state;
mod variant;

pub use board::{
    Board, Cell, CellKind, Colour, Cube, Hop, HopEffect, Layout, MoveKind, MovePath, NextHop,
    Score, Stack,
};
pub use error::{BrokenRule, Error, Result, check_range, escape_controls, excerpt};
pub use game::{Dice, Game, HistoryEntry, LegalMove, Roll, SavedGame, TraceStep};
pub use interrupt::Poll;
pub use notation::{MAX_MOVE_BYTES, MAX_POSITION_BYTES, Notation, parse_position};
pub use observe::{ActionPlace, Observe, Symmetry};
pub use options::{GivenOptions, OptionKind, OptionSpec, OptionValue, Options};
pub use outcome::{Outcome, Reason};
pub use perft::{MAX_PERFT_DEPTH, perft};
pub use random::{Random, hash_words};
pub use rules::{Action, Playable, Progress, Rules, Turn, walk_action_paths};
pub use seat::Seat;
pub use state::State;
pub use variant::{RecordForm, Variant, VariantInfo};
