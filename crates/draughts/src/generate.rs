//! Lists the actions of a position.

use boardhouse_core::Action;

use crate::geometry::{Act, Square, Squares, bit, each};
use crate::position::Stage;
use crate::{Draughts, Position};

impl Draughts {
    /// Appends the legal actions, and with them the jumps that only priority forbids.
    #[inline]
    pub(crate) fn list_actions(&self, at: &Position, out: &mut Vec<Action>) {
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
            Stage::Huffing => out.extend(each(at.marked).map(|square| side.huff(square))),
        }
    }

    /// Whether priority may forbid some of the listed `actions`.
    #[inline]
    pub(crate) fn must_choose_among(&self, actions: &[Action], at: &Position) -> bool {
        !self.rules.priority.is_empty() && actions.len() > 1 && self.victim_of(at, actions[0]) != 0
    }

    /// The piece that a listed action jumps, if any.
    #[inline]
    pub(crate) fn victim_of(&self, at: &Position, action: Action) -> Squares {
        match self.side(at).act(action) {
            Act::Hop(hop) => hop.between & at.enemy(),
            Act::Huff(_) => 0,
        }
    }

    fn list_jumps(&self, at: &Position, from: Square, out: &mut Vec<Action>) {
        let (side, jumper) = (self.side(at), self.jumper(at, from));
        self.each_jump(side, &jumper, |victim, landings| {
            for to in each(self.allowed_landings(side, &jumper, victim, landings)) {
                out.push(side.hop(from, to));
            }
        });
    }

    #[inline]
    pub(crate) fn list_steps(&self, at: &Position, out: &mut Vec<Action>) {
        let (side, empty) = (self.side(at), at.empty());
        let kings = at.kings_of(at.seat) & !self.resting_king(at);
        let short_kings = if self.rules.kings_fly() { 0 } else { kings };
        let men = at.men_of(at.seat);
        for (index, way) in side.directions[..4].iter().enumerate() {
            let steppers = if index < self.man_steps { men | short_kings } else { short_kings };
            for from in each(steppers & way.behind(empty)) {
                out.push(side.hop(from, way.next(from)));
            }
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
        match self.rules.longest_king_run {
            Some(longest) if at.runs[at.seat].moves == longest => bit(at.runs[at.seat].square),
            _ => 0,
        }
    }
}
