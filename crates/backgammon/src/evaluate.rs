use boardhouse_core::{Evaluate, Seat};

use crate::{Backgammon, Network, Position};

const PER_CUBE: f32 = 5_000.0;
const PER_MATCH: f32 = 20_000.0;

impl Evaluate for Backgammon {
    /// The `td` network's equity, and a finished game's exact worth on the same scale. For money it
    /// is in units of the cube, so values compare only while the cube stays as it is.
    fn evaluate(&self, at: &Position, seat: Seat) -> i32 {
        let scale = if self.is_match() { PER_MATCH } else { PER_CUBE / f32::from(at.cube.value()) };
        let value = scale * Network::built_in().equity(self, at, seat);
        value.clamp(-PER_MATCH, PER_MATCH) as i32
    }
}
