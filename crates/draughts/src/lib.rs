//! Draughts: eleven variants, each a value of one rule set over one bitboard generator.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![allow(missing_docs, reason = "the parts of a position that engines read are named plainly")]

mod apply;
mod compiled;
pub mod draws;
mod generate;
pub mod geometry;
mod jump;
mod notation;
mod observe;
pub mod position;
mod priority;
#[cfg(test)]
mod rule_positions;
mod rule_set;
mod survey;
mod variants;
mod walk;

use boardhouse_core::{Action, Outcome, Progress, Rules, Seat, Turn, hash_words};

use crate::compiled::Compiled;
use crate::geometry::{Geometry, Grid};
pub use crate::position::Position;
pub use crate::variants::VARIANTS;
use crate::walk::Walk;

/// The rules of one draughts variant, with its options.
#[derive(Clone)]
pub struct Draughts<R = Compiled> {
    pub rules: R,
    pub geometry: &'static Geometry,
}

impl std::fmt::Debug for Draughts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.rules.fmt(f)
    }
}

impl Rules for Draughts {
    type Position = Position;

    #[inline]
    fn start(&self, _entropy: u64) -> Position {
        Position::new(Seat::BOTH.map(|seat| self.geometry.sides[seat].start), 0, Seat::Zero)
    }

    fn num_actions(&self) -> usize {
        let huffs = if self.rules.huffing { self.geometry.squares.count_ones() } else { 0 };
        self.geometry.num_hops + huffs as usize
    }

    #[inline]
    fn expand(&self, at: &Position, out: &mut Vec<Action>) -> Turn {
        (self.rules.expand)(self, at, out)
    }

    #[inline]
    fn apply(&self, at: &mut Position, action: Action) -> Progress {
        (self.rules.apply)(self, at, action)
    }

    fn successors(&self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        Walk::new(self).each_move(at, visit);
    }

    fn count_moves(&self, at: &Position, depth: u32) -> u64 {
        Walk::new(self).count_moves(at, depth, &mut Vec::new())
    }

    /// Where kings capture along rows and columns, nearly every subset of the enemy's pieces can
    /// be a stage of one capture. On diagonals alone the worst positions take milliseconds.
    fn has_slow_positions(&self) -> bool {
        self.rules.orthogonal_captures || self.rules.grid == Grid::AllEight
    }

    #[inline]
    fn repetition_key(&self, at: &Position) -> Option<u64> {
        let [zero, one] = at.runs.map(|run| u64::from(run.square) << 8 | u64::from(run.moves));
        let rest = zero << 24 | one << 8 | at.seat.index() as u64;
        Some(hash_words([at.pieces[0], at.pieces[1], at.kings]) ^ rest)
    }

    #[inline]
    fn adjudicate(&self, at: &Position, occurrences: u8) -> Option<Outcome> {
        self.ground_for_draw(at, occurrences).map(Outcome::draw)
    }
}
