//! The list of families, and [`Game`], [`Batch`] and [`records::Record`] of any of them.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#[macro_use]
mod families;

mod batch;
#[cfg(test)]
mod contract_tests;
mod drawing;
mod game;
mod hops;
pub mod records;
mod refused_hops;
mod saved;
mod spec;

pub use batch::{Batch, BatchBuilder};
use boardhouse_batch::{Dtype, Illegal, Observations, Step};
use boardhouse_core::{
    Action, Board, Dice, Error, HistoryEntry, LegalMove, OptionSpec, OptionValue, Outcome, Reason,
    Result, Roll, Seat,
};
pub use families::{Batches, ByFamily, Family, Games, Kind, RuleSets};
pub use game::{Game, GameBuilder, seed_or_fresh};
pub use spec::{Spec, Variant, spec, variant, variants};
