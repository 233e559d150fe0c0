//! Whole moves, and the rules for a device.

use boardhouse_core::{Action, InPlace, Portable, Rules, Seat};

use crate::geometry::Grid;
use crate::position::Stage;
use crate::rule_set::Goal;
use crate::walk::Walk;
use crate::{Draughts, Flat, Position};

impl std::fmt::Debug for Draughts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.rules.fmt(f)
    }
}

impl Rules for Draughts {
    fn successors(&self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        Walk::new(self).each_move(at, visit);
    }

    fn count_moves(&self, at: &Position, depth: u32) -> u64 {
        Walk::new(self).count_moves(at, depth, &mut Vec::new())
    }

    /// A man that has room to step may do so, unless there is a capture.
    #[inline]
    fn sure_to_act(&self, at: &Position) -> Option<Seat> {
        let [left, right, ..] = &self.side(at).directions;
        let steppers = at.men_of(at.seat) & (left.behind(at.empty()) | right.behind(at.empty()));
        let goes_on = at.stage == Stage::Start && self.outcome_by_pieces(at).is_none();
        (steppers != 0 && goes_on).then_some(at.seat)
    }

    fn is_misere(&self) -> bool {
        self.rules.goal == Goal::LoseAll
    }

    /// Where kings capture along rows and columns, nearly every subset of the enemy's pieces can
    /// be a stage of one capture. On diagonals alone the worst positions take milliseconds.
    fn has_slow_positions(&self) -> bool {
        self.rules.orthogonal_captures || self.rules.grid == Grid::AllEight
    }
}

impl Portable for Draughts {
    type Flat = Flat;

    fn flat(&self) -> Box<Flat> {
        Box::new(Draughts { rules: InPlace(*self.rules), geometry: InPlace(self.geometry.clone()) })
    }
}
