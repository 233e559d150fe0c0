//! What networks see of a position.

use boardhouse_core::{Observe, Seat};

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
        let mut write = |cells: usize| {
            out[..cells].copy_from_slice(&at.sides[seat][..cells]);
            out[cells..2 * cells].copy_from_slice(&at.sides[seat.other()][..cells]);
            out[2 * cells] = u8::from(at.seat == seat);
        };
        // On the usual board the lengths are constants, which saves two calls.
        if self.pits == 6 { write(7) } else { write(self.pits + 1) }
    }
}
