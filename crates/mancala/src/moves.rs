//! Whole moves, and the rules for a device.

use boardhouse_core::{Action, InPlace, Portable, Rules, Stepping};

use crate::{Flat, Mancala, Position};

impl Rules for Mancala {
    /// Each pit is a move of its own, even where two end the game with the same stores.
    fn successors(&self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        let playable = self.pits_or_outcome(at).unwrap_or(0);
        for pit in (0..self.pits as Action).filter(|pit| playable >> pit & 1 == 1) {
            let mut result = *at;
            self.apply(&mut result, pit);
            visit(&[pit], &result);
        }
    }
}

impl Portable for Mancala {
    type Flat = Flat;

    fn flat(&self) -> Box<Flat> {
        let Mancala { pits, seeds_per_pit, max_seeds, first, play, all_pits, spreads } = *self;
        let spreads = InPlace(spreads.clone());
        Box::new(Mancala { pits, seeds_per_pit, max_seeds, first, play, all_pits, spreads })
    }
}
