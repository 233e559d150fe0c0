//! Mancala for the engine, and Kalah's solver.

mod bounds;
mod endings;
mod plain;
mod solve;

use std::sync::Arc;

use boardhouse_core::{Result, Seat};
use boardhouse_mancala::rules::Ending;
use boardhouse_mancala::{Mancala, Position};
use boardhouse_search::{TableResult, Techniques};
use endings::Endings;
pub use solve::{SolveBudget, solve};

use crate::{Corrected, Evaluated, Input, NnueInput, Setup, Studied, Weights};

/// The board that networks are for.
const PITS: usize = 6;

impl Evaluated for Mancala {
    type Plain = plain::Plain;
    type Learned = Corrected<Mancala>;

    /// One sowing can swing the score by any amount.
    const TECHNIQUES: Techniques = Techniques {
        futility: false,
        null_move: false,
        reverse_futility: false,
        ..Techniques::ALL
    };

    fn plain(&self) -> plain::Plain {
        plain::Plain
    }

    fn learned(&self, setup: Setup<'_>) -> Result<Corrected<Mancala>> {
        let endings = match self.play.ending {
            Ending::Starvation => Arc::default(),
            Ending::EitherSideEmpty => Endings::shared(self)?,
        };
        Ok(Corrected::new(self, weights(self, setup.weights)?, endings))
    }
}

/// Those of a `file`, or else the built-in ones of the nearest variant, if the board has any.
fn weights(rules: &Mancala, file: Option<&[u8]>) -> Result<Option<Weights>> {
    let variant = match rules.play.ending {
        Ending::Starvation => "mancala-oware",
        _ if rules.play.extra_turn => "mancala-kalah",
        _ => "mancala-playtive",
    };
    let setup = Setup { weights: file, ..Setup::of(variant) };
    (rules.pits == PITS || file.is_some()).then(|| setup.weights(rules)).transpose()
}

impl Studied for Mancala {
    type Endings = Arc<Endings>;

    const CLEAR_LEAD: f64 = 1.5;

    #[inline]
    fn look_up(&self, endings: &Arc<Endings>, at: &Position) -> Option<TableResult> {
        let store = |seat: Seat| i16::from(at.sides[seat][self.pits]);
        let seeds = self.seeds_in_pits(&at.sides[0]) + self.seeds_in_pits(&at.sides[1]);
        let margin = endings.gain(self, at, seeds)? + store(at.seat) - store(at.seat.other());
        let winner = if margin > 0 { at.seat } else { at.seat.other() };
        // Every move makes progress, so the widest margin may count as the nearest win.
        let distance = u8::MAX - margin.unsigned_abs() as u8;
        Some(TableResult { winner: (margin != 0).then_some(winner), distance })
    }
}

impl NnueInput for Mancala {
    /// For each pit and the store, the bit of its count: the seat's below, and the other's above.
    type Features = [u64; PITS + 1];

    const STAGES: usize = 6;

    fn board_name(&self) -> &'static str {
        if self.pits == PITS { "mancala-6" } else { "a board that networks are not for" }
    }

    #[inline(always)]
    fn nnue_input(&self, at: &Position) -> Option<Input<Self::Features>> {
        let (own, other) = (&at.sides[at.seat], &at.sides[at.seat.other()]);
        let (mut features, mut seeds) = ([[0; PITS + 1]; 2], 0);
        for cell in 0..=PITS {
            features[0][cell] = 1_u64 << own[cell].min(31) | 1 << (32 + other[cell].min(31));
            features[1][cell] = features[0][cell].rotate_left(32);
            seeds += if cell < PITS { own[cell] + other[cell] } else { 0 };
        }
        Some(Input { seat: at.seat, features, stage: usize::from(seeds / 8).min(Self::STAGES - 1) })
    }
}
