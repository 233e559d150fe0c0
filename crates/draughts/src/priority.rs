//! Which captures outrank which, and the search for the best.

use boardhouse_core::Action;
use rustc_hash::FxHashMap;

use crate::compiled::Source;
use crate::geometry::{Side, Square, Squares, each};
use crate::jump::Jumper;
use crate::{Draughts, Position};

/// One thing that makes a capture outrank another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    man_taken: Rank,
    king_taken: Rank,
    with_king: Rank,
    /// The field in which a king counts half as much with each jump that precedes it.
    fading: Rank,
}

impl Weights {
    #[inline]
    pub fn of(priority: &[Criterion]) -> Weights {
        let mut weights = Weights::default();
        let mut shift = 0;
        for &criterion in priority.iter().rev() {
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

    /// What the capturing piece itself adds.
    #[inline]
    pub fn piece(&self, is_king: bool) -> Rank {
        if is_king { self.with_king } else { 0 }
    }
}

/// The weightiest criterion on which two ranks differ.
pub(crate) fn deciding(priority: &[Criterion], one: Rank, other: Rank) -> Option<Criterion> {
    let mut shift: u32 = priority.iter().map(|criterion| criterion.width()).sum();
    priority.iter().copied().find(|criterion| {
        shift -= criterion.width();
        one >> shift != other >> shift
    })
}

/// A search that has made this many jumps starts to remember what it finds. Games stay far below,
/// and so allocate nothing; composed positions can have billions of routes through few states.
const JUMPS_WITHOUT_MEMORY: u64 = 20_000;
/// Most states are dead ends or nearly so, and are quicker to search again than to store.
const JUMPS_WORTH_REMEMBERING: u64 = 4;

/// What tells one state of a given piece's capture from another. Packed, since a composed
/// position can have a million.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
struct InTheAir {
    prey: Squares,
    square: Square,
    is_king: bool,
    /// The latest victim, where jumped pieces leave at once and the prey does not tell what blocks.
    barred: u8,
}

/// Finds the best captures of one position, and of the positions on the way through them.
pub(crate) struct Lookahead<'a, R> {
    draughts: &'a Draughts<R>,
    weights: Weights,
    jumps: u64,
    /// The best that the piece can still do from each state.
    known: FxHashMap<InTheAir, Rank>,
    /// The mover's other pieces, for which `known` holds.
    bystanders: Squares,
}

impl<'a, R: Source> Lookahead<'a, R> {
    #[inline]
    pub fn new(draughts: &'a Draughts<R>) -> Self {
        let weights = Weights::of(draughts.rules.priority);
        Lookahead { draughts, weights, jumps: 0, known: FxHashMap::default(), bystanders: 0 }
    }

    /// Of the jumps in `actions[first..]`, keeps those that lead on to a best capture.
    ///
    /// In mid-move the jumps so far began a best capture, so the best way on completes one.
    pub fn keep_best(&mut self, at: &Position, actions: &mut Vec<Action>, first: usize) {
        let (mut best, mut kept) = (0, first);
        for index in first..actions.len() {
            let rank = self.rank(at, actions[index]);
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

    /// The rank of the best capture that begins with this jump.
    pub fn rank(&mut self, at: &Position, action: Action) -> Rank {
        let (draughts, side) = (self.draughts, self.draughts.side(at));
        let (from, to) = side.act(action).ends();
        let (jumper, victim) = (draughts.jumper(at, from), draughts.victim_of(at, action));
        let by_piece = self.weights.piece(jumper.is_king);
        if self.weights.king_taken == 0 {
            return by_piece;
        }
        let bystanders = at.own() & !jumper.empty;
        if bystanders != self.bystanders {
            self.bystanders = bystanders;
            self.known.clear();
        }
        let rest = self.best(side, at.kings, &draughts.land(side, &jumper, victim, to));
        by_piece + self.weights.jump(victim & at.kings != 0, rest)
    }

    fn best(&mut self, side: &Side, kings: Squares, jumper: &Jumper) -> Rank {
        self.jumps += 1;
        if self.jumps < JUMPS_WITHOUT_MEMORY {
            return self.search(side, kings, jumper);
        }
        let barred = if self.draughts.rules.removed_in_passing { jumper.jumped } else { 0 };
        let Jumper { prey, square, is_king, .. } = *jumper;
        let key = InTheAir { prey, square, is_king, barred: barred.trailing_zeros() as u8 };
        if let Some(&rank) = self.known.get(&key) {
            return rank;
        }
        let jumps_before = self.jumps;
        let rank = self.search(side, kings, jumper);
        if self.jumps - jumps_before >= JUMPS_WORTH_REMEMBERING {
            self.known.insert(key, rank);
        }
        rank
    }

    fn search(&mut self, side: &Side, kings: Squares, jumper: &Jumper) -> Rank {
        let (draughts, mut best) = (self.draughts, 0);
        draughts.each_jump(side, jumper, |victim, landings| {
            for to in each(landings) {
                let rest = self.best(side, kings, &draughts.land(side, jumper, victim, to));
                best = best.max(self.weights.jump(victim & kings != 0, rest));
            }
        });
        best
    }
}
