//! Whole moves, and the ways in which players end a game.

use boardhouse_core::{Action, Error, Outcome, Portable, Reason, Result, Rules, Seat};

use crate::position::Phase;
use crate::stakes::worst_loss;
use crate::{Backgammon, Position};

impl Rules for Backgammon {
    #[inline]
    fn successors(&self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        let Phase::Moving(dice) = at.phase else {
            for &action in self.cube_actions(at) {
                let mut next = *at;
                self.apply_cube_action(&mut next, action);
                visit(&[action], &next);
            }
            return;
        };
        let mut passed = *at;
        self.begin_turn(&mut passed, at.seat.other());
        self.mover(at).each_play(dice, &mut |actions, mover| {
            let checkers = mover.seated(at.seat);
            if mover.all_off() {
                let mut won = Position { checkers, ..*at };
                self.win_by_bearing_off(&mut won);
                visit(actions, &won);
            } else {
                visit(actions, &Position { checkers, ..passed });
            }
        });
    }

    fn allows_draws(&self) -> bool {
        false
    }

    /// A money game costs all that was at risk, so that stalling never saves a gammon.
    fn timeout(&self, at: &Position, seat: Seat) -> Outcome {
        self.total_loss(at, seat, self.value_at_risk(at, seat), Reason::Timeout)
    }

    fn value_at_risk(&self, at: &Position, seat: Seat) -> u8 {
        self.counted_value(at, worst_loss(at, seat))
    }

    fn resign(&self, at: &mut Position, seat: Seat, value: Option<u8>) -> Result<Option<Outcome>> {
        match value {
            Some(value @ (0 | 4..)) => Err(Error::Argument(format!(
                "a resignation has the value 1 (single), 2 (gammon) or 3 (backgammon), not {value}"
            ))),
            Some(value) if self.is_match() => {
                self.score_game(at, seat.other(), value);
                let is_over = at.phase == Phase::MatchWon;
                Ok(is_over.then_some(Outcome::win(seat.other(), Reason::MatchWon)))
            }
            _ => Ok(Some(self.total_loss(at, seat, value.unwrap_or(1), Reason::Resignation))),
        }
    }
}

impl Portable for Backgammon {
    type Flat = Backgammon;

    fn flat(&self) -> Box<Backgammon> {
        Box::new(self.clone())
    }
}
