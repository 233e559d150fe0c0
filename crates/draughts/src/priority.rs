//! Which captures outrank which, and the search for the best.

use boardhouse_core::{Action, List};

use crate::geometry::{Square, Squares};
use crate::jump::Jumper;
use crate::stepping::Source;
use crate::{Draughts, Position};

/// Which of several captures must be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Priority {
    Free,
    MostPieces,
    MostValue,
    KingFirst,
    Spanish,
    Italian,
}

impl Priority {
    pub const ALL: [Priority; 6] = {
        use Priority::*;
        [Free, MostPieces, MostValue, KingFirst, Spanish, Italian]
    };

    /// What makes one capture outrank another, weightiest first.
    #[inline]
    pub const fn criteria(self) -> &'static [Criterion] {
        use Criterion::*;
        match self {
            Priority::Free => &[],
            Priority::MostPieces => &[MostPieces],
            Priority::MostValue => &[MostValue, WithKing],
            Priority::KingFirst => &[WithKing],
            Priority::Spanish => &[MostPieces, MostKings],
            Priority::Italian => &[MostPieces, WithKing, MostKings, KingsEarliest],
        }
    }
}

/// One thing that makes a capture outrank another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Criterion {
    MostPieces,
    /// Any n kings are worth more than 2n - 1 men and less than 2n.
    MostValue,
    WithKing,
    MostKings,
    /// At the first jump where only one of two captures takes a king, that one wins.
    KingsEarliest,
}

impl Criterion {
    /// The bits that it needs in a rank, given that a side has at most 20 pieces.
    #[inline]
    fn width(self) -> u32 {
        match self {
            Criterion::MostPieces | Criterion::MostKings => 5,
            Criterion::MostValue => 11,
            Criterion::WithKing => 1,
            Criterion::KingsEarliest => 20,
        }
    }
}

/// A whole capture's standing, with a bit field for each criterion. Higher outranks lower.
pub(crate) type Rank = u32;

/// What each feature of a capture adds to its rank.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Weights {
    pub man_taken: Rank,
    pub king_taken: Rank,
    with_king: Rank,
    /// The field in which a king counts half as much with each jump that precedes it.
    pub fading: Rank,
}

impl Weights {
    #[inline]
    pub fn of(priority: Priority) -> Weights {
        let mut weights = Weights::default();
        let mut shift = 0;
        for &criterion in priority.criteria().iter().rev() {
            let (man, king) = match criterion {
                Criterion::MostPieces => (1, 1),
                Criterion::MostValue => (32, 63),
                Criterion::MostKings => (0, 1),
                Criterion::WithKing => {
                    weights.with_king = 1 << shift;
                    (0, 0)
                }
                Criterion::KingsEarliest => {
                    weights.fading = ((1 << criterion.width()) - 1) << shift;
                    (0, 1 << (criterion.width() - 1))
                }
            };
            weights.man_taken += man << shift;
            weights.king_taken += king << shift;
            shift += criterion.width();
        }
        weights
    }

    /// The rank of a jump that is followed by jumps of rank `rest`.
    #[inline]
    pub fn jump(&self, takes_king: bool, rest: Rank) -> Rank {
        let taken = if takes_king { self.king_taken } else { self.man_taken };
        taken + rest - (rest & self.fading) / 2
    }

    /// What a jump adds to the rank of a capture, after so many `earlier` ones.
    #[inline]
    fn later_jump(&self, takes_king: bool, earlier: usize) -> Rank {
        let taken = if takes_king { self.king_taken } else { self.man_taken };
        taken & !self.fading | (taken & self.fading) >> earlier
    }

    /// What the capturing piece itself adds.
    #[inline]
    pub fn piece(&self, is_king: bool) -> Rank {
        if is_king { self.with_king } else { 0 }
    }
}

/// The weightiest criterion on which two ranks differ.
pub(crate) fn deciding(priority: Priority, one: Rank, other: Rank) -> Option<Criterion> {
    let priority = priority.criteria();
    let mut shift: u32 = priority.iter().map(|criterion| criterion.width()).sum();
    priority.iter().copied().find(|criterion| {
        shift -= criterion.width();
        one >> shift != other >> shift
    })
}

/// Of the jumps in `actions[first..]`, keeps those of the highest `rank`.
///
/// In mid-move the jumps so far began a best capture, so the best way on completes one.
#[inline]
pub(crate) fn keep_best(
    actions: &mut List<Action>,
    first: usize,
    mut rank: impl FnMut(Action) -> Rank,
) {
    let (mut best, mut kept) = (0, first);
    for index in first..actions.len() {
        let rank = rank(actions[index]);
        if rank > best {
            (best, kept) = (rank, first);
        }
        if rank == best {
            actions[kept] = actions[index];
            kept += 1;
        }
    }
    actions.truncate(kept);
}

/// A side has at most so many pieces, which bounds the jumps of a capture.
const MOST_PIECES: usize = 20;

/// A square on a route, with the jumps from it that are still to be tried.
#[derive(Clone, Copy)]
struct Fork {
    jumper: Jumper,
    /// Of the jumps that led here.
    rank: Rank,
    next_way: u32,
    victim: Squares,
    landings: Squares,
}

impl<R: Source> Draughts<R> {
    /// The rank of the best capture that begins with this jump. `rest` gives the best that can
    /// follow, from the piece before and after it.
    #[inline]
    pub(crate) fn rank(
        &self,
        weights: &Weights,
        at: &Position,
        action: Action,
        rest: impl FnOnce(&Jumper, &Jumper) -> Rank,
    ) -> Rank {
        let (from, to) = self.side(at).act(action).ends();
        let (jumper, victim) = (self.jumper(at, from), self.victim_of(at, action));
        let by_piece = weights.piece(jumper.is_king);
        if weights.king_taken == 0 {
            return by_piece;
        }
        let landed = self.land(self.side(at), &jumper, victim, to);
        by_piece + weights.jump(victim & at.kings != 0, rest(&jumper, &landed))
    }

    /// The best that a piece in the air can still do, found by trying every route, unless that
    /// takes more jumps than are left. It does not recurse, since a device's stack is fixed.
    #[inline]
    pub(crate) fn best_rank(
        &self,
        weights: &Weights,
        at: &Position,
        jumper: &Jumper,
        jumps_left: &mut u32,
    ) -> Option<Rank> {
        let side = self.side(at);
        if !self.can_jump(side, jumper) {
            return Some(0);
        }
        let mut here = Fork { jumper: *jumper, rank: 0, next_way: 0, victim: 0, landings: 0 };
        let (mut route, mut depth, mut best) = ([None; MOST_PIECES], 0, 0);
        loop {
            if here.landings != 0 {
                *jumps_left = jumps_left.checked_sub(1)?;
                let to = here.landings.trailing_zeros() as Square;
                here.landings &= here.landings - 1;
                route[depth] = Some(here);
                here.rank += weights.later_jump(here.victim & at.kings != 0, depth);
                here.jumper = self.land(side, &here.jumper, here.victim, to);
                (here.next_way, here.landings) = (0, 0);
                (depth, best) = (depth + 1, best.max(here.rank));
            } else if let Some(&way) = self.ways(side, &here.jumper).get(here.next_way as usize) {
                here.next_way += 1;
                (here.victim, here.landings) = self.jump_along(&here.jumper, way).unwrap_or((0, 0));
            } else if depth > 0 {
                depth -= 1;
                here = route[depth]?;
            } else {
                return Some(best);
            }
        }
    }
}
