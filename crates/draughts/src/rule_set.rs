//! The ways in which variants differ.

use boardhouse_core::Colour;

use crate::draws::Draws;
use crate::geometry::Grid;
use crate::notation::Naming;
use crate::priority::Criterion;

/// All that makes a variant. The generator knows nothing else of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleSet {
    pub grid: Grid,
    pub naming: Naming,
    /// The colour of seat 0, which moves first.
    pub first: Colour,
    pub king: King,
    pub men_capture_backward: bool,
    pub men_capture_kings: bool,
    /// Whether pieces that move diagonally also capture along rows and columns.
    pub orthogonal_captures: bool,
    /// Whether a man that touches the far row in mid-capture goes on as a king. Otherwise it goes
    /// on as a man if it can, and is crowned only if it ends there.
    pub crowned_in_passing: bool,
    /// Whether a jumped piece leaves at once. Otherwise it blocks until the move ends.
    pub removed_in_passing: bool,
    /// What makes one capture outrank another, weightiest first. Without any, the choice is free.
    pub priority: &'static [Criterion],
    /// Whether a capture may be passed up or cut short, at the cost of a piece.
    pub huffing: bool,
    /// How many non-capturing moves one king may make in a row while its side has men.
    pub longest_king_run: Option<u8>,
    pub draws: Draws,
}

/// How far a king reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum King {
    /// One square, like a man.
    Short,
    /// Any distance, before and after the piece that it jumps.
    Flying,
    /// Any distance, but it lands right behind the piece that it jumps.
    FlyingWithShortLanding,
}

impl RuleSet {
    #[inline]
    pub fn kings_fly(&self) -> bool {
        self.king != King::Short
    }

    /// The colour of each seat.
    pub fn colours(&self) -> [Colour; 2] {
        match self.first {
            Colour::Light => [Colour::Light, Colour::Dark],
            Colour::Dark => [Colour::Dark, Colour::Light],
        }
    }
}
