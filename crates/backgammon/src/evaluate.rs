use boardhouse_core::{Evaluate, Seat};

use crate::{Backgammon, Position};

impl Evaluate for Backgammon {
    /// The lead in the race.
    fn evaluate(&self, at: &Position, seat: Seat) -> i32 {
        10 * (i32::from(at.checkers.pips(seat.other())) - i32::from(at.checkers.pips(seat)))
    }
}
