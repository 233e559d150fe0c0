use boardhouse_core::{Evaluate, Seat};

use crate::{Backgammon, Network, Position};

const PER_POINT: f32 = 1_000.0;
const PER_MATCH: f32 = 20_000.0;

impl Evaluate for Backgammon {
    /// The `td` network's equity, with the cube and the score. A finished game has its exact worth
    /// on the same scale, so that a search can weigh a drop against a take.
    fn evaluate(&self, at: &Position, seat: Seat) -> i32 {
        let scale = if self.is_match() { PER_MATCH } else { PER_POINT };
        let value = scale * Network::built_in().equity(self, at, seat);
        value.clamp(-PER_MATCH, PER_MATCH) as i32
    }
}
