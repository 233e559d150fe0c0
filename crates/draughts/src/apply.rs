//! Plays an action.

use boardhouse_core::{Action, Progress, Seat};

use crate::geometry::{Act, Grid, Hop, Square, Squares, bit};
use crate::position::{KingRun, Stage};
use crate::stepping::Source;
use crate::{Draughts, Position};

/// What a whole move changed, as the draw rules see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    KingStepped,
    /// A Turkish man, which can step back again.
    ManSteppedSideways,
    ManAdvanced,
    /// A piece was captured, huffed or crowned.
    Material,
}

impl<R: Source> Draughts<R> {
    #[inline]
    pub(crate) fn play(&self, at: &mut Position, action: Action) -> Progress {
        match self.side(at).act(action) {
            Act::Hop(hop) => match hop.between & at.enemy() {
                0 => self.step(at, hop),
                victim => self.jump(at, hop, victim),
            },
            Act::Huff(square) => {
                at.pieces[at.seat] ^= bit(square);
                self.end_with_removals(at, square)
            }
        }
    }

    #[inline]
    fn step(&self, at: &mut Position, hop: Hop) -> Progress {
        let (from, to) = (bit(hop.from), bit(hop.to));
        let at_fault = if self.rules.huffing { self.capturers(at) } else { 0 };
        let change = if at.kings & from != 0 {
            at.kings ^= from | to;
            Change::KingStepped
        } else if to & self.side(at).far_row != 0 {
            at.kings |= to;
            Change::Material
        } else if self.rules.grid == Grid::AllEight && hop.from / 8 == hop.to / 8 {
            Change::ManSteppedSideways
        } else {
            Change::ManAdvanced
        };
        at.pieces[at.seat] ^= from | to;
        if at_fault != 0 {
            at.marked = if at_fault & from != 0 { at_fault ^ from | to } else { at_fault };
            at.stage = Stage::Huffing;
            return Progress::MidMove;
        }
        if self.rules.longest_king_run > 0 {
            let run = at.runs[at.seat];
            let moves = if run.square == hop.from { run.moves + 1 } else { 1 };
            let counts = change == Change::KingStepped && at.men_of(at.seat) != 0;
            at.runs[at.seat] =
                if counts { KingRun { square: hop.to, moves } } else { KingRun::default() };
        }
        self.pass_turn(at, change)
    }

    fn jump(&self, at: &mut Position, hop: Hop, victim: Squares) -> Progress {
        let side = self.side(at);
        let landed = self.land(side, &self.jumper(at, hop.from), victim, hop.to);
        at.put_down(hop.from, &landed);
        if self.can_jump(side, &landed) {
            return Progress::MidMove;
        }
        self.end_with_removals(at, hop.to)
    }

    /// Ends a move that took pieces off the board, and whose last square was `last`.
    #[inline]
    fn end_with_removals(&self, at: &mut Position, last: Square) -> Progress {
        at.kings |= bit(last) & self.side(at).far_row;
        at.kings &= at.pieces[0] | at.pieces[1];
        (at.marked, at.stage) = (0, Stage::Start);
        if self.rules.longest_king_run > 0 {
            for seat in Seat::BOTH {
                let king_is_gone = at.kings_of(seat) & bit(at.runs[seat].square) == 0;
                if seat == at.seat || king_is_gone || at.men_of(seat) == 0 {
                    at.runs[seat] = KingRun::default();
                }
            }
        }
        self.pass_turn(at, Change::Material)
    }

    #[inline]
    fn pass_turn(&self, at: &mut Position, change: Change) -> Progress {
        at.seat = at.seat.other();
        self.count_move(at, change);
        match change {
            Change::KingStepped | Change::ManSteppedSideways => Progress::Reversible,
            Change::ManAdvanced | Change::Material => Progress::Irreversible,
        }
    }
}
