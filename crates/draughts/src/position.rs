//! A position, between moves or in mid-move.

use boardhouse_core::Seat;

use crate::draws::Counts;
use crate::geometry::{Square, Squares};

/// All that the rules need to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Position {
    /// By seat, without those that have been jumped.
    pub pieces: [Squares; 2],
    /// The kings of both seats, with those among `marked`.
    pub kings: Squares,
    /// What the stage says; nothing between moves.
    pub(crate) marked: Squares,
    pub stage: Stage,
    pub seat: Seat,
    pub counts: Counts,
    /// By seat. Empty unless the variant limits runs.
    pub(crate) runs: [KingRun; 2],
}

/// How far the move has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Stage {
    Start,
    /// The piece on this square can jump on. The jumped pieces that block it are marked. Where they
    /// leave at once, the latest is marked all the same: that is what bars turning back.
    Capturing(Square),
    /// A capture was passed up. The pieces that could have made it are marked, and one must go.
    Huffing,
}

/// The non-capturing moves that one king has made in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct KingRun {
    pub square: Square,
    pub moves: u8,
}

impl Position {
    #[inline]
    pub(crate) fn new(pieces: [Squares; 2], kings: Squares, seat: Seat) -> Position {
        let (counts, runs) = Default::default();
        Position { pieces, kings, marked: 0, stage: Stage::Start, seat, counts, runs }
    }

    #[inline]
    pub(crate) fn own(&self) -> Squares {
        self.pieces[self.seat]
    }

    #[inline]
    pub fn enemy(&self) -> Squares {
        self.pieces[self.seat.other()]
    }

    #[inline]
    pub fn men_of(&self, seat: Seat) -> Squares {
        self.pieces[seat] & !self.kings
    }

    #[inline]
    pub fn kings_of(&self, seat: Seat) -> Squares {
        self.pieces[seat] & self.kings
    }

    /// The bits that nothing blocks, those of no square included.
    #[inline]
    pub(crate) fn empty(&self) -> Squares {
        !(self.pieces[0] | self.pieces[1] | self.marked)
    }

    /// The jumped pieces that still block.
    #[inline]
    pub(crate) fn jumped(&self) -> Squares {
        if matches!(self.stage, Stage::Capturing(_)) { self.marked } else { 0 }
    }
}
