//! The shapes of observations and actions.

use std::ops::Range;

use boardhouse_chess::action::NUM_ACTIONS;
use boardhouse_chess::observe::PLANES;
use boardhouse_core::{ActionPlace, Observe, Stepping};

use crate::action::king_promotion;
use crate::ending::CHECKS_TO_WIN;
use crate::observe::POCKET_HIGHS;
use crate::{ChessVariant, Kind};

impl ChessVariant {
    /// The highest value of each plane that follows those of chess.
    fn own_highs(&self) -> Vec<u8> {
        match self.kind {
            Kind::ThreeCheck => vec![CHECKS_TO_WIN; 2],
            Kind::Crazyhouse => [&[1][..], &POCKET_HIGHS, &POCKET_HIGHS].concat(),
            _ => Vec::new(),
        }
    }
}

impl Observe for ChessVariant {
    fn observation_shape(&self) -> Vec<usize> {
        vec![PLANES + self.own_highs().len(), 8, 8]
    }

    fn observation_high(&self) -> Vec<u8> {
        let mut highs = self.chess.observation_high();
        highs.extend(self.own_highs().into_iter().flat_map(|high| [high; 64]));
        highs
    }

    fn draw_counters(&self) -> Range<usize> {
        self.chess.draw_counters()
    }

    fn action_places(&self) -> Vec<ActionPlace> {
        /// Chess has the kinds below it.
        const TO_KING: u8 = 4;
        let place = |number: usize| match self.kind {
            Kind::Crazyhouse => {
                let from = ((number % 8) as i8, (number / 8 % 8) as i8);
                ActionPlace { from, step: (0, 0), kind: (number / 64) as u8 }
            }
            _ => {
                let (pawn, files) = king_promotion(number);
                let from = (pawn.file() as i8, pawn.rank() as i8);
                ActionPlace { from, step: (files, 1), kind: TO_KING }
            }
        };
        let mut places = self.chess.action_places();
        places.extend((0..self.num_actions() - NUM_ACTIONS).map(place));
        places
    }

    fn mirror_needs_zeros(&self) -> Option<Range<usize>> {
        self.chess.mirror_needs_zeros()
    }
}
