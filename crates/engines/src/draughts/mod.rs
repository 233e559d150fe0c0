//! Draughts for the engine.

mod cache;
mod endings;
mod plain;

use boardhouse_core::{Result, Seat};
use boardhouse_draughts::geometry::Grid;
use boardhouse_draughts::{Draughts, Position};
use boardhouse_search::{TableResult, Techniques};
pub use endings::Endings;

use crate::{Corrected, Evaluated, Input, NnueInput, Setup, Studied};

impl Evaluated for Draughts {
    type Plain = plain::Plain;
    type Learned = Corrected<Draughts>;

    /// A quiet move is often a sacrifice, whose point lies several moves on.
    const TECHNIQUES: Techniques =
        Techniques { futility: false, null_move: false, ..Techniques::ALL };

    fn plain(&self) -> plain::Plain {
        plain::Plain
    }

    fn learned(&self, setup: Setup<'_>) -> Result<Corrected<Draughts>> {
        let endings =
            if setup.has_large_tables { Endings::cached(self, setup.variant)? } else { None };
        Ok(Corrected::new(self, Some(setup.weights(self)?), endings))
    }
}

impl Studied for Draughts {
    type Endings = Option<&'static Endings>;

    const CLEAR_LEAD: f64 = 0.6;

    #[inline]
    fn look_up(&self, endings: &Option<&Endings>, at: &Position) -> Option<TableResult> {
        endings.and_then(|endings| endings.look_up(self, at))
    }
}

impl NnueInput for Draughts {
    /// The seat's men and kings and then the other's, with the board turned its way.
    type Features = [u64; 4];

    const STAGES: usize = 8;

    fn board_name(&self) -> &'static str {
        match self.rules.grid {
            Grid::Eight => "draughts-32",
            Grid::MirroredEight => "draughts-32-mirrored",
            Grid::Ten => "draughts-50",
            Grid::AllEight => "draughts-64",
        }
    }

    #[inline(always)]
    fn nnue_input(&self, at: &Position) -> Option<Input<[u64; 4]>> {
        let pieces = (at.pieces[0] | at.pieces[1]).count_ones();
        let at_the_start = 2 * self.geometry.sides[0].start.count_ones();
        let stage = 2 * (4 * pieces / at_the_start).min(3) as usize + usize::from(at.kings != 0);
        let features = [features(self, at, at.seat), features(self, at, at.seat.other())];
        Some(Input { seat: at.seat, features, stage })
    }
}

#[inline(always)]
fn features(rules: &Draughts, at: &Position, seat: Seat) -> [u64; 4] {
    let other = seat.other();
    let mut sets = [at.men_of(seat), at.kings_of(seat), at.men_of(other), at.kings_of(other)];
    if seat == Seat::One {
        for set in &mut sets {
            *set = set.reverse_bits() >> (63 - rules.rules.grid.turned(Seat::One, 0));
        }
    }
    sets
}
