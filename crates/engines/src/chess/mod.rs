//! Chess for the engine.

mod attack_map;
mod counts;
mod endgames;
mod features;
mod kpk;
mod plain;
mod see;
mod sets;
mod threats;

use boardhouse_chess::Chess;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::has_several;
use boardhouse_core::{Action, Result, Seat};

use crate::{Corrected, Evaluated, Input, NnueInput, Setup, Studied};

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
    const REMEMBERED_VALUES: usize = 1 << 15;

    #[inline]
    fn adjusted(at: &Position, seat: Seat, score: i32) -> i32 {
        let sign = if seat == at.mover { 1 } else { -1 };
        sign * endgames::adjusted(at, sign * score)
    }

    #[inline]
    fn loses_material(&self, at: &Position, action: Action) -> bool {
        see::loses_material(at, action)
    }

    #[inline]
    fn quiet_scores(at: &Position) -> impl Fn(Action) -> i32 {
        threats::quiet_scores(at)
    }
}

/// The seat's pieces by role and then the other's, mirrored so that its king is on the left. Then
/// its handcrafted features, and the other's.
type Features = [u64; PIECE_WORDS + 2 * features::WORDS];
const PIECE_WORDS: usize = 12;

impl NnueInput for Chess {
    type Features = Features;

    const STAGES: usize = 4;

    fn board_name(&self) -> &'static str {
        "chess"
    }

    #[inline(always)]
    fn nnue_input(&self, at: &Position) -> Option<Input<Features>> {
        // Against a bare king, the plain evaluation shows the way to mate.
        if !has_several(at.ours) || !has_several(at.theirs) {
            return None;
        }
        let stage = (at.occupied().count_ones() as usize - 1).min(31) / 8;
        let turned = at.turned();
        let [ours, theirs] = features::of_both(at, &turned);
        let features = [features(at, [ours, theirs]), features(&turned, [theirs, ours])];
        Some(Input { seat: at.mover, features, stage })
    }
}

#[inline(always)]
fn features(at: &Position, handcrafted: [features::Features; 2]) -> Features {
    let mut features = Features::default();
    let (pieces, rest) = features.split_at_mut(PIECE_WORDS);
    for (index, role) in Role::ALL.into_iter().enumerate() {
        pieces[index] = at.pieces(role) & at.ours;
        pieces[6 + index] = at.pieces(role) & at.theirs;
    }
    if at.our_king.file() >= 4 {
        for set in pieces {
            *set = set.reverse_bits().swap_bytes();
        }
    }
    rest.copy_from_slice(handcrafted.as_flattened());
    features
}
