//! Tree search guided by a network, over many games at once.
//!
//! Each game has a tree. In one round every tree descends to a position that it has not seen, the
//! network judges all of those in one call, and every tree backs its answer up.

mod forest;
mod gumbel;
mod node;
mod puct;
mod tree;

pub use forest::{Decisions, Forest, Grow};
pub use gumbel::Gumbel;
pub use puct::Puct;
pub use tree::Root;

/// The settings of a guided search.
#[derive(Clone, Copy, Debug)]
pub struct Guided {
    /// How many times each tree is descended.
    pub simulations: u32,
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
