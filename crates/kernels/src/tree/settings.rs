//! How a tree is searched, and how large that lets it grow.

use boardhouse_core::Stepping;

use super::{Gumbel, Puct};

/// The settings of a guided search.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TreeSettings {
    /// How actions are selected.
    pub algorithm: Algorithm,
    /// How many times each tree is descended.
    pub simulations: u32,
    /// How many positions an observation stacks.
    pub history: u32,
    /// Whether the search may be stopped before its simulations are done.
    pub is_timed: bool,
    /// Whether a descent goes on through a new position with one legal action, unjudged.
    pub skips_forced: bool,
    /// Whether the nth descents of all the root's actions get the same rolls, so that luck cancels.
    pub shares_dice: bool,
    /// Whether noise at the root varies the play, as self-play needs.
    pub explore: bool,
}

/// How a guided search selects actions.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub enum Algorithm {
    /// Gumbel AlphaZero.
    Gumbel(Gumbel),
    /// AlphaZero.
    Puct(Puct),
}

impl TreeSettings {
    /// How many forced positions so many simulations may skip. It needs a bound, since composed
    /// backgammon positions can be forced for ever.
    #[inline]
    pub(super) fn most_skipped(&self, simulations: u32) -> usize {
        if self.skips_forced { 64 + 3 * simulations as usize } else { 0 }
    }

    /// The most nodes and edges of a tree, given that no roll follows another at once.
    pub(super) fn most_nodes_and_edges(&self, rules: &impl Stepping) -> (usize, usize) {
        let (judged, skipped) =
            (self.simulations as usize + 1, self.most_skipped(self.simulations));
        let rolls = if rules.has_chance() { judged + skipped } else { 0 };
        (judged + skipped + rolls, (judged + rolls) * rules.most_actions() + skipped)
    }
}
