//! What networks and alpha-beta search see of a position.

use boardhouse_core::{Action, Evaluate, Observe, Seat};

use crate::{Mancala, Position};

impl Observe for Mancala {
    fn observation_shape(&self) -> Vec<usize> {
        vec![2 * (self.pits + 1) + 1]
    }

    fn observation_high(&self) -> Vec<u8> {
        let mut high = vec![self.max_seeds; 2 * (self.pits + 1)];
        high.push(1);
        high
    }

    #[inline]
    fn observe(&self, at: &Position, seat: Seat, _occurrences: u8, out: &mut [u8]) {
        let cells = self.pits + 1;
        out[..cells].copy_from_slice(&at.sides[seat][..cells]);
        out[cells..2 * cells].copy_from_slice(&at.sides[seat.other()][..cells]);
        out[2 * cells] = u8::from(at.seat == seat);
    }
}

impl Evaluate for Mancala {
    fn evaluate(&self, at: &Position, seat: Seat) -> i32 {
        // Seeds on one's own side tend to end up in one's own store.
        let worth = |seat: Seat| {
            let side = &at.sides[seat];
            75 * i32::from(side[self.pits]) + 15 * i32::from(self.seeds_in_pits(side))
        };
        worth(seat) - worth(seat.other())
    }

    fn urgency(&self, at: &Position, action: Action) -> i32 {
        let sowing = self.sow(&mut { *at }, action.into());
        if self.play.extra_turn && sowing.last_cell == self.pits {
            // The pit nearest the store first, since it leaves the other extra turns intact.
            return 1000 + i32::from(action);
        }
        if sowing.taken_pits == 0 { 0 } else { i32::from(sowing.seeds_taken) }
    }
}
