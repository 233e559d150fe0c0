//! Lists the actions of a position.

use boardhouse_core::{Action, List, Outcome, Reason, Seat, Turn};

use crate::geometry::{Act, Grid, Side, Square, Squares, bit, each};
use crate::position::Stage;
use crate::priority::Priority;
use crate::rule_set::Goal;
use crate::stepping::Source;
use crate::{Draughts, Position};

/// Room for the one-square steps of 16 kings, or of 20 men.
const STEP_SLOTS: usize = 64;

impl<R: Source> Draughts<R> {
    #[inline]
    pub(crate) fn turn_and_actions(&self, at: &Position, out: &mut List<Action>) -> Turn {
        out.clear();
        if let Some(outcome) = self.outcome_by_pieces(at) {
            return Turn::Over(outcome);
        }
        self.list_actions(at, out);
        if self.must_choose_among(out, at) {
            R::keep_best(self, at, out);
        }
        if out.is_empty() {
            return Turn::Over(self.outcome_when_stuck(at.seat, Reason::NoMoves));
        }
        Turn::Seat(at.seat)
    }

    /// The end that the pieces show, whatever moves they have.
    #[inline]
    pub(crate) fn outcome_by_pieces(&self, at: &Position) -> Option<Outcome> {
        if self.rules.goal == Goal::FirstKing && at.kings != 0 && at.stage == Stage::Start {
            let winner = if at.kings_of(Seat::Zero) != 0 { Seat::Zero } else { Seat::One };
            return Some(Outcome::win(winner, Reason::FirstKing));
        }
        // After a huff that can be the seat that has just moved.
        let bare = Seat::BOTH.into_iter().find(|&seat| at.pieces[seat] == 0)?;
        Some(self.outcome_when_stuck(bare, Reason::NoPieces))
    }

    #[inline]
    fn outcome_when_stuck(&self, seat: Seat, reason: Reason) -> Outcome {
        Outcome::win(if self.rules.goal == Goal::LoseAll { seat } else { seat.other() }, reason)
    }

    /// Appends the legal actions, and with them the jumps that only priority forbids.
    #[inline]
    pub(crate) fn list_actions(&self, at: &Position, out: &mut List<Action>) {
        let side = self.side(at);
        match at.stage {
            Stage::Start => {
                let capturers = self.capturers(at);
                for square in each(capturers) {
                    self.list_jumps(at, square, out);
                }
                if capturers == 0 || self.rules.huffing {
                    self.list_steps(at, out);
                }
            }
            Stage::Capturing(square) => {
                self.list_jumps(at, square, out);
                if self.rules.huffing {
                    out.push(side.huff(square));
                }
            }
            Stage::Huffing => each(at.marked).for_each(|square| out.push(side.huff(square))),
        }
    }

    /// Whether the mover has no capture, so that each action is a whole move.
    #[inline]
    pub(crate) fn has_only_steps(&self, at: &Position) -> bool {
        at.stage == Stage::Start && self.outcome_by_pieces(at).is_none() && self.capturers(at) == 0
    }

    /// Whether priority may forbid some of the listed `actions`.
    #[inline]
    pub(crate) fn must_choose_among(&self, actions: &[Action], at: &Position) -> bool {
        self.rules.priority != Priority::Free
            && actions.len() > 1
            && self.victim_of(at, actions[0]) != 0
    }

    /// The piece that a listed action jumps, if any.
    #[inline]
    pub(crate) fn victim_of(&self, at: &Position, action: Action) -> Squares {
        match self.side(at).act(action) {
            Act::Hop(hop) => hop.between & at.enemy(),
            Act::Huff(_) => 0,
        }
    }

    fn list_jumps(&self, at: &Position, from: Square, out: &mut List<Action>) {
        let (side, jumper) = (self.side(at), self.jumper(at, from));
        self.each_jump(side, &jumper, |victim, landings| {
            for to in each(self.allowed_landings(side, &jumper, victim, landings)) {
                out.push(side.hop(from, to));
            }
        });
    }

    #[inline]
    pub(crate) fn list_steps(&self, at: &Position, out: &mut List<Action>) {
        let (side, empty) = (self.side(at), at.empty());
        let kings = at.kings_of(at.seat) & !self.resting_king(at);
        let short_kings = if self.rules.kings_fly() { 0 } else { kings };
        let men = at.men_of(at.seat);
        let steppers: [Squares; 4] = core::array::from_fn(|index| {
            let pieces =
                if index < self.rules.man_steps() { men | short_kings } else { short_kings };
            pieces & side.directions[index].behind(empty)
        });
        if short_kings == 0 {
            push_steps::<STEP_SLOTS>(side, &steppers[..self.rules.man_steps()], out);
        } else if self.rules.grid == Grid::Ten {
            push_steps::<{ 2 * STEP_SLOTS }>(side, &steppers, out);
        } else {
            push_steps::<STEP_SLOTS>(side, &steppers, out);
        }
        for from in each(kings ^ short_kings) {
            let ways = &side.directions[..4];
            for to in each(ways.iter().fold(0, |all, way| all | way.slide(bit(from), empty))) {
                out.push(side.hop(from, to));
            }
        }
    }

    /// The mover's king that has used up its run of moves, and may only capture.
    #[inline]
    pub(crate) fn resting_king(&self, at: &Position) -> Squares {
        let (longest, run) = (self.rules.longest_king_run, at.runs[at.seat]);
        if longest > 0 && run.moves == longest { bit(run.square) } else { 0 }
    }
}

/// Appends the one-square steps of `steppers`, which holds a set of pieces for each direction.
///
/// A loop for each direction would mispredict its end each time. So each piece writes all its
/// steps, and those that are closed are then overwritten.
#[inline(always)]
fn push_steps<const SLOTS: usize>(side: &Side, steppers: &[Squares], out: &mut List<Action>) {
    let (mut slots, mut count) = ([0; SLOTS], 0);
    for from in each(steppers.iter().fold(0, |all, pieces| all | pieces)) {
        for (pieces, action) in steppers.iter().zip(side.steps[usize::from(from % 64)]) {
            slots[count % SLOTS] = action;
            count += (pieces >> from & 1) as usize;
        }
    }
    out.extend_from_start(&slots, count);
}
