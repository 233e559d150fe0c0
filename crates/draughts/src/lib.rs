//! Draughts: eleven variants, each a value of one rule set over one bitboard generator.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod apply;
mod draws;
mod evaluate;
mod generate;
mod geometry;
mod jump;
mod notation;
mod observe;
mod position;
mod priority;
mod rule_set;
mod variants;
mod walk;

use boardhouse_core::{Action, Outcome, Progress, Reason, Rules, Seat, Turn, hash_words};

use crate::draws::Counter;
use crate::geometry::{Geometry, Grid};
pub use crate::position::Position;
use crate::priority::{Lookahead, Weights};
use crate::rule_set::RuleSet;
pub use crate::variants::VARIANTS;
use crate::walk::Walk;

/// The rules of one draughts variant, with its options.
#[derive(Clone)]
pub struct Draughts {
    rules: RuleSet,
    geometry: &'static Geometry,
    weights: Weights,
    /// In how many of the geometry's directions, from the first, a man steps.
    man_steps: usize,
    /// The same for a man's captures.
    man_captures: usize,
    /// The same for a king's captures.
    king_captures: usize,
    /// The most plies that each draw counter allows; 0 for those that the variant lacks.
    counter_limits: [u8; 4],
}

impl Draughts {
    fn new(rules: RuleSet) -> Draughts {
        let man_steps = if rules.grid == Grid::AllEight { 3 } else { 2 };
        let king_captures = if rules.orthogonal_captures { 8 } else { 4 };
        Draughts {
            rules,
            geometry: Geometry::of(&rules),
            weights: Weights::of(rules.priority),
            man_steps,
            man_captures: if rules.men_capture_backward { king_captures } else { man_steps },
            king_captures,
            counter_limits: Counter::ALL.map(|counter| rules.draws.longest(counter).unwrap_or(0)),
        }
    }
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

    fn expand(&self, at: &Position, out: &mut Vec<Action>) -> Turn {
        out.clear();
        if let Some(loser) = at.seat_without_pieces() {
            return Turn::Over(Outcome::win(loser.other(), Reason::NoPieces));
        }
        self.list_actions(at, out);
        if self.must_choose_among(out, at) {
            Lookahead::new(self).keep_best(at, out, 0);
        }
        if out.is_empty() {
            return Turn::Over(Outcome::win(at.seat.other(), Reason::NoMoves));
        }
        Turn::Seat(at.seat)
    }

    fn apply(&self, at: &mut Position, action: Action) -> Progress {
        self.play(at, action)
    }

    fn successors(&self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        Walk::new(self).each_move(at, visit);
    }

    fn count_moves(&self, at: &Position, depth: u32) -> u64 {
        Walk::new(self).count_moves(at, depth, &mut Vec::new())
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
