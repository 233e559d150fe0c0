//! The best captures of any position, however many routes they have.

use boardhouse_core::{Action, List};
use rustc_hash::FxHashMap;

use crate::geometry::{Side, Square, Squares, each};
use crate::jump::Jumper;
use crate::priority::{Rank, Weights, keep_best};
use crate::stepping::Source;
use crate::survey::Survey;
use crate::{Draughts, Position};

/// After this many jumps a search gives way to a [`Survey`], or where the rules allow none, starts
/// to remember what it finds. Games stay far below, and so allocate nothing; composed positions can
/// have billions of routes through few states.
const JUMPS_WITHOUT_MEMORY: u32 = 20_000;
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
pub(crate) struct Lookahead<'a, R: Source> {
    draughts: &'a Draughts<R>,
    weights: Weights,
    /// For the search without memory.
    jumps_left: u32,
    /// Those of the search with memory.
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
        let jumps_left = JUMPS_WITHOUT_MEMORY;
        Lookahead { draughts, weights, jumps_left, jumps: 0, known, bystanders: 0, surveys }
    }

    /// Of the jumps in `actions[first..]`, keeps those that lead on to a best capture.
    pub fn keep_best(&mut self, at: &Position, actions: &mut List<Action>, first: usize) {
        keep_best(actions, first, |action| self.rank(at, action));
    }

    /// The rank of the best capture that begins with this jump. It may be understated if the same
    /// piece has a better one.
    pub fn rank(&mut self, at: &Position, action: Action) -> Rank {
        let (draughts, weights) = (self.draughts, self.weights);
        draughts.rank(&weights, at, action, |jumper, landed| {
            (draughts.best_rank(&weights, at, landed, &mut self.jumps_left))
                .unwrap_or_else(|| self.best_rank_with_memory(at, jumper, landed))
        })
    }

    #[cold]
    fn best_rank_with_memory(&mut self, at: &Position, jumper: &Jumper, landed: &Jumper) -> Rank {
        let side = self.draughts.side(at);
        if self.can_survey(jumper) {
            return self.survey(side, at.kings, jumper).rest(landed).unwrap_or(0);
        }
        let bystanders = at.own() & !jumper.empty;
        if bystanders != self.bystanders {
            self.bystanders = bystanders;
            self.known.clear();
        }
        self.search(side, at.kings, landed)
    }

    /// Whether neither the jumps on offer nor a capture's rank depend on the order of its victims.
    #[inline]
    fn can_survey(&self, jumper: &Jumper) -> bool {
        let rules = &self.draughts.rules;
        let may_be_crowned = rules.crowned_in_passing && !jumper.is_king;
        !rules.removed_in_passing && !may_be_crowned && self.weights.fading == 0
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

    fn search(&mut self, side: &Side, kings: Squares, jumper: &Jumper) -> Rank {
        self.jumps += 1;
        let barred = if self.draughts.rules.removed_in_passing { jumper.jumped } else { 0 };
        let Jumper { prey, square, is_king, .. } = *jumper;
        let key = InTheAir { prey, square, is_king, barred: barred.trailing_zeros() as u8 };
        if let Some(&rank) = self.known.get(&key) {
            return rank;
        }
        let (draughts, jumps_before, mut best) = (self.draughts, self.jumps, 0);
        draughts.each_jump(side, jumper, |victim, landings| {
            for to in each(landings) {
                let rest = self.search(side, kings, &draughts.land(side, jumper, victim, to));
                best = best.max(self.weights.jump(victim & kings != 0, rest));
            }
        });
        if self.jumps - jumps_before >= JUMPS_WORTH_REMEMBERING {
            self.known.insert(key, best);
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use boardhouse_core::{Progress, Random, Seat, Stepping};

    use super::*;
    use crate::VARIANTS;
    use crate::geometry::bit;
    use crate::priority::Priority;
    use crate::rule_set::Goal;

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
        let crowning = "missed_capture=illegal,capture_priority=spanish,crowned_in_passing=true";
        let all = VARIANTS.iter().flat_map(|it| ["", crowning].map(|text| it.rules(text).unwrap()));
        for draughts in all.filter(|it| it.rules.goal == Goal::CaptureAll) {
            let mut jumps_ruled_out = 0;
            for _ in 0..2000 {
                let mut at = composed(&draughts, &mut random);
                let mut with_memory = Lookahead { jumps_left: 0, ..Lookahead::new(&draughts) };
                loop {
                    let (mut kept, mut expected) = (List::new(), List::new());
                    draughts.list_actions(&at, &mut kept);
                    if draughts.must_choose_among(&kept, &at) {
                        let listed = kept.len();
                        with_memory.keep_best(&at, &mut kept, 0);
                        jumps_ruled_out += listed - kept.len();
                    }
                    draughts.expand(&at, &mut expected);
                    assert_eq!(*kept, *expected, "{draughts:?} {at:?}");
                    if kept.is_empty()
                        || draughts.apply(&mut at, random.pick(&kept)) != Progress::MidMove
                    {
                        break;
                    }
                }
            }
            assert!(jumps_ruled_out > 100 || draughts.rules.priority == Priority::Free);
        }
    }
}
