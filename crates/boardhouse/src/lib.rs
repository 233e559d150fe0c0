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
//! A call that may take long can be stopped from inside [`interruptible`].
//!
//! Small values such as [`Seat`] and [`Outcome`] implement serde's traits, in the form that they
//! have in stored games.

pub mod search {
    //! Search, agents and matches between them.
    //!
    //! ```
    //! use boardhouse::{Game, search::Agent};
    //!
    //! let mut game = Game::new("kalah")?;
    //! let mut agent: Agent = "mcts:simulations=200,seed=0".parse()?;
    //! let chosen = agent.choose(&game)?;
    //! game.play(&chosen)?;
    //! # Ok::<(), boardhouse::Error>(())
    //! ```

    pub use boardhouse_agents::{
        Agent, Arena, Leaves, ModelAllocator, Pairing, Player, Puzzle, Puzzles, Rating, Remarks,
        Review, ReviewedMove, RungMatch, Search, Solver, Standings, Strategy, Strength, Tally,
        Tournament, UntilStopped, Usage, Versus, rate,
    };
    #[doc(hidden)]
    pub use boardhouse_agents::{
        Changed, Contest, Episodes, Label, Labeller, Ladder, Sample, builder_of, forfeit, hub_text,
        move_index,
    };
    pub use boardhouse_search::{Analysis, Decisions, Limits, Line};
}

pub use boardhouse_agents::text;
#[doc(hidden)]
pub use boardhouse_batch::{Change, random_action_stream};
pub use boardhouse_batch::{Dtype, Ending, Illegal, Observations, PackedEntry, Packing, Step};
pub use boardhouse_catalog::{
    Batch, BatchBuilder, Game, GameBuilder, Spec, Variant, records, spec, variant, variants,
};
pub use boardhouse_core::interrupt::interruptible;
pub use boardhouse_core::{
    Action, Board, BrokenRule, Cell, CellKind, Colour, Cube, Dice, Error, HistoryEntry, Hop,
    HopEffect, Layout, LegalMove, MoveKind, MovePath, NextHop, OptionKind, OptionSpec, OptionValue,
    Outcome, Reason, Result, Roll, Score, Seat, Stack, Symmetry, TraceStep,
};

/// Runs the manual's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
