//! The shapes of observations and actions.

use std::ops::Range;

use boardhouse_core::{ActionPlace, Observe};

use crate::Chess;
use crate::observe::{NUMBER_HIGHS, PLANES, SQUARE_PLANES};

impl Observe for Chess {
    fn observation_shape(&self) -> Vec<usize> {
        vec![PLANES, 8, 8]
    }

    fn observation_high(&self) -> Vec<u8> {
        [1; SQUARE_PLANES].into_iter().chain(NUMBER_HIGHS).flat_map(|high| [high; 64]).collect()
    }

    fn draw_counters(&self) -> Range<usize> {
        64 * (PLANES - 1)..64 * PLANES
    }

    fn action_places(&self) -> Vec<ActionPlace> {
        crate::action::places().collect()
    }

    /// Castling is the one rule that tells left from right.
    fn mirror_needs_zeros(&self) -> Option<Range<usize>> {
        Some(64 * 12..64 * 13)
    }
}
