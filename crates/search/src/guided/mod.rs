//! Tree search guided by a network, over many games at once.
//!
//! Each game has a tree. In one round every tree descends to a position that it has not seen, the
//! network judges all of those in one call, and every tree backs its answer up.

mod forest;
mod gumbel;
mod node;
mod puct;
mod reuse;
mod tree;

use std::time::Instant;

pub use forest::{Decisions, Forest, Grow, RootAction, Trees};
pub use gumbel::Gumbel;
pub use puct::Puct;
pub use tree::Root;

/// The settings of a guided search.
#[derive(Clone, Copy, Debug)]
pub struct Guided {
    /// How many times each tree is descended.
    pub simulations: u32,
    /// When to stop, if that comes first.
    pub deadline: Option<Instant>,
    /// The most leaves that one tree sends to the network at once.
    pub leaves: usize,
    /// How many positions an observation stacks.
    pub history: usize,
    /// Whether a descent goes on through a new position with one legal action, unjudged.
    pub skips_forced: bool,
    /// Whether the nth descents of all the root's actions get the same rolls, so that luck cancels.
    pub shares_dice: bool,
    /// Whether noise at the root varies the play, as self-play needs.
    pub explore: bool,
    /// How actions are selected.
    pub algorithm: Algorithm,
}

/// How a guided search selects actions.
#[derive(Clone, Copy, Debug)]
pub enum Algorithm {
    /// Gumbel AlphaZero.
    Gumbel(Gumbel),
    /// AlphaZero.
    Puct(Puct),
}
