//! The shape and the bounds of observations.

use boardhouse_core::{Observe, Stepping};

use crate::Backgammon;
use crate::observe::{LENGTH, POINTS, TURN_AND_STAKES};

impl Observe for Backgammon {
    fn observation_shape(&self) -> Vec<usize> {
        vec![LENGTH]
    }

    fn observation_high(&self) -> Vec<u8> {
        let beyond_three = self.point_limit.min(self.checkers_per_seat).max(4) - 3;
        let rows = [1, 1, 1, beyond_three].map(|high| [high; POINTS]);
        let (rows, away) = (rows.as_flattened(), self.match_length.max(1) as u8);
        let turn_and_stakes = [1, 1, 1, 1, 1, self.max_cube_level.max(1), 1, 1, away, away, 1];
        [rows, rows, &[self.checkers_per_seat; 4], &[4; 6], &turn_and_stakes].concat()
    }

    /// A backgammon is worth 3, and a pending double can make that 6.
    fn stakes_entry(&self) -> Option<(usize, u16)> {
        (self.max_return() > 6).then_some((TURN_AND_STAKES + 5, 6))
    }
}
