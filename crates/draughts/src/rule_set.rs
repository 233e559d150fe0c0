//! The ways in which variants differ.

use boardhouse_core::Colour;

use crate::draws::Draws;
use crate::geometry::Grid;
use crate::priority::Priority;

/// All that makes a variant. The generator knows nothing else of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RuleSet {
    pub grid: Grid,
    pub(crate) naming: Naming,
    /// The colour of seat 0, which moves first.
    pub(crate) first: Colour,
    /// The rows of men that a side starts with.
    pub rows: u8,
    pub goal: Goal,
    pub(crate) king: King,
    pub(crate) men_capture_backward: bool,
    pub(crate) men_capture_kings: bool,
    /// Whether pieces that move diagonally also capture along rows and columns.
    pub(crate) orthogonal_captures: bool,
    /// Whether a man that touches the far row in mid-capture goes on as a king. Otherwise it goes
    /// on as a man if it can, and is crowned only if it ends there.
    pub(crate) crowned_in_passing: bool,
    /// Whether a jumped piece leaves at once. Otherwise it blocks until the move ends.
    pub(crate) removed_in_passing: bool,
    pub(crate) priority: Priority,
    /// Whether a capture may be passed up or cut short, at the cost of a piece.
    pub(crate) huffing: bool,
    /// How many non-capturing moves one king may make in a row while its side has men; 0 for any.
    pub(crate) longest_king_run: u8,
    /// The variant's own, whatever the options. They also fix the planes of an observation.
    pub draws: Draws,
}

/// How a variant names its squares, as seat 0 sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Naming {
    /// PDN's `A0`: a1 is the bottom left corner.
    Algebraic,
    /// PDN's `N1`.
    NumbersFromBottomRight,
    /// PDN's `N2`.
    NumbersFromTopLeft,
}

/// What wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Goal {
    /// Leaving the other side without a piece or a move.
    CaptureAll,
    /// Having no piece or no move.
    LoseAll,
    /// Having a king when a move ends, or else as with `CaptureAll`.
    FirstKing,
}

impl Goal {
    pub const ALL: [Goal; 3] = [Goal::CaptureAll, Goal::LoseAll, Goal::FirstKing];
}

/// How far a king reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum King {
    /// One square, like a man.
    Short,
    /// Any distance, before and after the piece that it jumps.
    Flying,
    /// Any distance, but it lands right behind the piece that it jumps.
    FlyingWithShortLanding,
}

impl RuleSet {
    /// Whether every position has the same moves and the same result under both.
    pub fn plays_like(&self, other: &RuleSet) -> bool {
        RuleSet { naming: other.naming, first: other.first, rows: other.rows, ..*self } == *other
    }

    /// In how many rules the two differ, apart from the board and the goal.
    pub fn differences(&self, other: &RuleSet) -> usize {
        let differ = [
            self.rows != other.rows,
            self.king != other.king,
            self.men_capture_backward != other.men_capture_backward,
            self.men_capture_kings != other.men_capture_kings,
            self.orthogonal_captures != other.orthogonal_captures,
            self.crowned_in_passing != other.crowned_in_passing,
            self.priority != other.priority,
            self.huffing != other.huffing,
        ];
        differ.into_iter().filter(|&it| it).count()
    }

    /// Whether the draws' count of king moves applies. Lidraughts' games with other goals have none.
    #[inline]
    pub(crate) fn limits_king_moves(&self) -> bool {
        self.draws.king_moves > 0 && self.goal == Goal::CaptureAll
    }

    /// Whether the draws that depend on the material apply. They end what cannot be won with flying
    /// kings and the usual goal, and would cut short what can be won under other rules.
    #[inline]
    pub(crate) fn limits_endgames(&self) -> bool {
        self.king == King::Flying && self.goal == Goal::CaptureAll
    }

    #[inline]
    pub fn kings_fly(&self) -> bool {
        self.king != King::Short
    }

    /// In how many of a side's directions, from the first, a man steps.
    #[inline]
    pub fn man_steps(&self) -> usize {
        if self.grid == Grid::AllEight { 3 } else { 2 }
    }

    /// In how many a king captures.
    #[inline]
    pub fn king_captures(&self) -> usize {
        if self.orthogonal_captures { 8 } else { 4 }
    }

    /// The colour of each seat.
    pub fn colours(&self) -> [Colour; 2] {
        match self.first {
            Colour::Light => [Colour::Light, Colour::Dark],
            Colour::Dark => [Colour::Dark, Colour::Light],
        }
    }
}

/// Up to `N` rules of a kind, held in place so that a rule set is plain data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Few<T, const N: usize> {
    items: [T; N],
    len: u8,
}

impl<T: Copy, const N: usize> Few<T, N> {
    /// These `items`. The unused places hold the `filler`.
    pub(crate) const fn new(items: &[T], filler: T) -> Few<T, N> {
        let mut all = [filler; N];
        all.split_at_mut(items.len()).0.copy_from_slice(items);
        Few { items: all, len: items.len() as u8 }
    }
}

impl<T, const N: usize> core::ops::Deref for Few<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..self.len.into()]
    }
}
