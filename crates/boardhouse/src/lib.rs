//! Chess, draughts, mancala and backgammon on one core.
//!
//! ```
//! use boardhouse::{Game, Seat};
//!
//! let mut game = Game::builder("kalah").option("pits", 4).seed(0).build()?;
//! assert_eq!(game.legal_moves(), ["1", "2", "3", "4"]);
//! game.play("1")?; // The last seed lands in the store, which earns another move.
//! assert_eq!(game.seat(), Some(Seat::Zero));
//! assert_eq!(game.position(), "0,5,5,5/1/4,4,4,4/0 0");
//! # Ok::<(), boardhouse::Error>(())
//! ```
//!
//! A search or a count that may take long has a twin whose name ends in `_until`. That one asks its
//! `stop` often, and fails with [`Error::Interrupted`] once the answer is true. A
//! [`search::Search`] is stopped by an error from its network.
//!
//! Small values such as [`Seat`] and [`Outcome`] implement serde's traits, in the form that they
//! have in stored games.

#[macro_use]
mod catalog;

mod batch;
#[doc(hidden)]
pub mod binding;
#[cfg(test)]
mod contract_tests;
mod drawing;
mod game;
pub mod records;
mod saved;
pub mod search;
mod spec;

pub use batch::{Batch, BatchBuilder};
pub use boardhouse_batch::{Dtype, Ending, Illegal, Observations, Step};
pub use boardhouse_core::{
    Action, Board, BrokenRule, Cell, CellKind, Colour, Cube, Dice, Error, HistoryEntry, Hop,
    Layout, LegalMove, MovePath, OptionKind, OptionSpec, OptionValue, Outcome, Reason, Result,
    Roll, Score, Seat, Stack,
};
pub use game::{Game, GameBuilder};
pub use spec::{Spec, Variant, spec, variant, variants};

/// The result of work that fails only if it is interrupted, with nothing to interrupt it.
fn uninterrupted<T>(work: impl FnOnce(boardhouse_core::Stop<'_>) -> Result<T>) -> T {
    work(&mut || false).expect("nothing has interrupted it")
}
