//! Which captures outrank which, and the search for the best.

use boardhouse_core::Action;
use rustc_hash::FxHashMap;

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
const JUMPS_WITHOUT_MEMORY: u32 = 20_000;

/// Finds the best captures of one position, and of the positions on the way through them.
pub(crate) struct Lookahead<'a> {
    draughts: &'a Draughts,
    jumps: u32,
    /// The best that a piece can still do, by its prey, its square, whether it is a king, and the
    /// jumped piece that bars its way back where the prey does not tell.
    known: FxHashMap<(Squares, Square, bool, u8), Rank>,
    /// The mover's other pieces, for which `known` holds.
    bystanders: Squares,
}

impl<'a> Lookahead<'a> {
    #[inline]
    pub fn new(draughts: &'a Draughts) -> Lookahead<'a> {
        Lookahead { draughts, jumps: 0, known: FxHashMap::default(), bystanders: 0 }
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
        let by_piece = draughts.weights.piece(jumper.is_king);
        if draughts.weights.king_taken == 0 {
            return by_piece;
        }
        let bystanders = at.own() & !jumper.empty;
        if bystanders != self.bystanders {
            self.bystanders = bystanders;
            self.known.clear();
        }
        let rest = self.best(side, at.kings, &draughts.land(side, &jumper, victim, to));
        by_piece + draughts.weights.jump(victim & at.kings != 0, rest)
    }

    fn best(&mut self, side: &Side, kings: Squares, jumper: &Jumper) -> Rank {
        if self.jumps < JUMPS_WITHOUT_MEMORY {
            self.jumps += 1;
            return self.search(side, kings, jumper);
        }
        let barred = if self.draughts.rules.removed_in_passing { jumper.jumped } else { 0 };
        let key = (jumper.prey, jumper.square, jumper.is_king, barred.trailing_zeros() as u8);
        if let Some(&rank) = self.known.get(&key) {
            return rank;
        }
        let rank = self.search(side, kings, jumper);
        self.known.insert(key, rank);
        rank
    }

    fn search(&mut self, side: &Side, kings: Squares, jumper: &Jumper) -> Rank {
        let (draughts, mut best) = (self.draughts, 0);
        draughts.each_jump(side, jumper, |victim, landings| {
            for to in each(landings) {
                let rest = self.best(side, kings, &draughts.land(side, jumper, victim, to));
                best = best.max(draughts.weights.jump(victim & kings != 0, rest));
            }
        });
        best
    }
}
