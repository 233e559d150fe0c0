//! The handcrafted evaluation.

use boardhouse_core::{Action, Seat};
use boardhouse_mancala::{Mancala, Position};
use boardhouse_search::Evaluator;

#[derive(Clone, Debug)]
pub struct Plain;

impl Evaluator<Mancala> for Plain {
    fn evaluate(&mut self, rules: &Mancala, at: &Position, seat: Seat) -> i32 {
        // Seeds on one's own side tend to end up in one's own store.
        let worth = |seat: Seat| {
            let side = &at.sides[seat];
            75 * i32::from(side[rules.pits]) + 15 * i32::from(rules.seeds_in_pits(side))
        };
        worth(seat) - worth(seat.other())
    }

    fn tactical_score(&self, rules: &Mancala, at: &Position, action: Action) -> i32 {
        let sowing = rules.sow(&mut { *at }, action.into());
        if rules.play.extra_turn && sowing.last_cell == rules.pits {
            // The pit nearest the store first, since it leaves the other extra turns intact.
            return 1000 + i32::from(action);
        }
        if sowing.taken_pits == 0 { 0 } else { i32::from(sowing.seeds_taken) }
    }
}
