//! Chess for the engine.

mod exchange;
mod plain;

use boardhouse_chess::Chess;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::has_several;
use boardhouse_core::{Action, Result};

use crate::{Corrected, Encoded, Evaluated, Setup, Studied, View};

impl Evaluated for Chess {
    type Plain = plain::Plain;
    type Learned = Corrected<Chess>;

    fn plain(&self) -> plain::Plain {
        plain::Plain
    }

    fn learned(&self, setup: Setup<'_>) -> Result<Corrected<Chess>> {
        Ok(Corrected::new(self, Some(setup.weights(self)?), ()))
    }
}

impl Studied for Chess {
    type Endings = ();

    const CLEAR_LEAD: f64 = 1.5;

    #[inline]
    fn loses_material(&self, at: &Position, action: Action) -> bool {
        exchange::loses_material(at, action)
    }
}

impl Encoded for Chess {
    /// The seat's pieces by role and then the other's, mirrored so that its king is on the left.
    type Features = [u64; 12];

    const STAGES: usize = 4;

    fn board_name(&self) -> &'static str {
        "chess"
    }

    #[inline(always)]
    fn view(&self, at: &Position) -> Option<View<[u64; 12]>> {
        // Against a bare king, the plain evaluation shows the way to mate.
        if !has_several(at.ours) || !has_several(at.theirs) {
            return None;
        }
        let stage = (at.occupied().count_ones() as usize - 1).min(31) / 8;
        Some(View { seat: at.mover, features: [features(at), features(&at.turned())], stage })
    }
}

#[inline(always)]
fn features(at: &Position) -> [u64; 12] {
    let mut features = [0; 12];
    for (index, role) in Role::ALL.into_iter().enumerate() {
        features[index] = at.pieces(role) & at.ours;
        features[6 + index] = at.pieces(role) & at.theirs;
    }
    if at.our_king.file() >= 4 {
        for set in &mut features {
            *set = set.reverse_bits().swap_bytes();
        }
    }
    features
}
