//! Whole moves, and the ways in which players end a game.

use boardhouse_core::{Action, Outcome, Portable, Reason, Rules, Seat};

use crate::action::Move;
use crate::list::ActionList;
use crate::position::Position;
use crate::square::rank_set;
use crate::stepping::{Chess, DrawLimits};
use crate::{attacks, dispatch};

impl Rules for Chess {
    fn successors(&self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        for &action in dispatch::legal_actions(at, self.chess960, &mut ActionList::new()) {
            // Inlined, so that a visitor that only lists the moves does not pay for playing them.
            visit(&[action], &at.after(Move::of(action)));
        }
    }

    fn count_moves(&self, at: &Position, depth: u32) -> u64 {
        dispatch::perft(at, self.chess960, depth)
    }

    /// Out of check, a pawn may step forward unless it shields the king on a rank or a diagonal.
    #[inline]
    fn sure_to_act(&self, at: &Position) -> Option<Seat> {
        let shields = attacks::diagonal_lines(at.our_king) | rank_set(at.our_king.rank());
        let steps = (at.pawns & at.ours & !shields) << 8 & !at.occupied();
        (steps != 0 && !at.is_check()).then_some(at.mover)
    }

    /// Judges the position on the board. A claim by an intended move (articles 9.2.1 and 9.3.1) is
    /// made by playing that move and then claiming.
    fn claimable_draw(&self, at: &Position, occurrences: u8) -> Option<Reason> {
        DrawLimits::CLAIMABLE.reached(at, occurrences)
    }

    /// Article 6.9, judged by material alone.
    fn timeout(&self, at: &Position, seat: Seat) -> Outcome {
        if at.can_mate(if seat == at.mover { at.theirs } else { at.ours }) {
            Outcome::win(seat.other(), Reason::Timeout)
        } else {
            Outcome::draw(Reason::Timeout)
        }
    }

    fn null_move(&self, at: &Position) -> Option<Position> {
        (!at.is_check()).then(|| at.passed())
    }
}

impl Portable for Chess {
    type Flat = Chess;

    fn flat(&self) -> Box<Chess> {
        Box::new(self.clone())
    }
}
