//! Which captures outrank which, and the search for the best.

use boardhouse_core::Action;
use rustc_hash::FxHashMap;

use crate::compiled::Source;
use crate::geometry::{Side, Square, Squares, each};
use crate::jump::Jumper;
use crate::survey::Survey;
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

/// After this many jumps a search gives way to a [`Survey`], or where the rules allow none, starts
/// to remember what it finds. Games stay far below, and so allocate nothing; composed positions can
/// have billions of routes through few states.
const JUMPS_WITHOUT_MEMORY: u64 = 20_000;
/// Most states are dead ends or nearly so, and are quicker to search again than to store.
const JUMPS_WORTH_REMEMBERING: u64 = 4;

/// What tells one state of a given piece's capture from another. Packed, since a composed
/// position can have very many.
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
    surveys: Vec<Survey>,
}

impl<'a, R: Source> Lookahead<'a, R> {
    #[inline]
    pub fn new(draughts: &'a Draughts<R>) -> Self {
        let weights = Weights::of(draughts.rules.priority);
        let (known, surveys) = Default::default();
        Lookahead { draughts, weights, jumps: 0, known, bystanders: 0, surveys }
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

    /// The rank of the best capture that begins with this jump. It may be understated if the same
    /// piece has a better one.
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
        let landed = draughts.land(side, &jumper, victim, to);
        let mut rest = self.best(side, at.kings, &landed);
        if self.jumps >= JUMPS_WITHOUT_MEMORY && self.can_survey() {
            rest = self.survey(side, at.kings, &jumper).rest(&landed).unwrap_or(0);
        }
        by_piece + self.weights.jump(victim & at.kings != 0, rest)
    }

    /// Whether neither the jumps on offer nor a capture's rank depend on the order of its victims.
    #[inline]
    fn can_survey(&self) -> bool {
        let rules = &self.draughts.rules;
        !rules.removed_in_passing && !rules.crowned_in_passing && self.weights.fading == 0
    }

    /// A survey that knows the best ways on for this jumper.
    #[cold]
    fn survey(&mut self, side: &Side, kings: Squares, jumper: &Jumper) -> &Survey {
        let Weights { man_taken, king_taken, .. } = self.weights;
        let worth = |taken: Squares| {
            man_taken * (taken & !kings).count_ones() + king_taken * (taken & kings).count_ones()
        };
        let known = self.surveys.iter().rposition(|survey| survey.rest(jumper).is_some());
        let index = known.unwrap_or_else(|| {
            self.surveys.push(Survey::new(self.draughts, side, jumper, worth));
            self.surveys.len() - 1
        });
        &self.surveys[index]
    }

    fn best(&mut self, side: &Side, kings: Squares, jumper: &Jumper) -> Rank {
        self.jumps += 1;
        if self.jumps < JUMPS_WITHOUT_MEMORY {
            return self.search(side, kings, jumper);
        }
        if self.can_survey() {
            return 0;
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

#[cfg(test)]
mod tests {
    use boardhouse_core::{Progress, Random, Rules, Seat};

    use super::*;
    use crate::VARIANTS;
    use crate::geometry::bit;

    /// Three pieces against up to eleven, few enough for a search that remembers nothing.
    fn composed(draughts: &Draughts, random: &mut Random) -> Position {
        let squares: Vec<_> = each(draughts.geometry.squares).collect();
        let mut some = |count| (0..count).fold(0, |all, _| all | bit(random.pick(&squares)));
        let own = some(3);
        let enemy = some(11) & !own;
        let [near, far] = draughts.geometry.sides.each_ref().map(|side| side.far_row);
        Position::new([own, enemy], (own | enemy) & (some(40) | near | far), Seat::Zero)
    }

    #[test]
    fn surveys_and_memory_keep_the_jumps_that_a_plain_search_keeps() {
        let mut random = Random::new(0);
        for draughts in VARIANTS.iter().map(|variant| variant.rules("").unwrap()) {
            let mut jumps_ruled_out = 0;
            for _ in 0..2000 {
                let mut at = composed(&draughts, &mut random);
                let mut tired =
                    Lookahead { jumps: JUMPS_WITHOUT_MEMORY, ..Lookahead::new(&draughts) };
                loop {
                    let (mut kept, mut expected) = (Vec::new(), Vec::new());
                    draughts.list_actions(&at, &mut kept);
                    if draughts.must_choose_among(&kept, &at) {
                        let listed = kept.len();
                        tired.keep_best(&at, &mut kept, 0);
                        jumps_ruled_out += listed - kept.len();
                    }
                    draughts.expand(&at, &mut expected);
                    assert_eq!(kept, expected, "{draughts:?} {at:?}");
                    if kept.is_empty()
                        || draughts.apply(&mut at, random.pick(&kept)) != Progress::MidMove
                    {
                        break;
                    }
                }
            }
            assert!(jumps_ruled_out > 100 || draughts.rules.priority.is_empty());
        }
    }
}
