//! The order in which actions are tried. The sooner a refutation comes, the less is searched.

use boardhouse_core::{Action, Seat};

/// The bands of rank, from the top: the table's action, tactical ones, killers, then history.
const HASH_ACTION: i32 = i32::MAX;
const TACTICAL: i32 = 1 << 30;
const KILLER: i32 = 1 << 20;
const HISTORY_LIMIT: i32 = 1 << 14;
/// How much history one step of the evaluator's score for a quiet action is worth.
const QUIET_STEP: i32 = HISTORY_LIMIT / 8;

/// An action waiting to be tried.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    pub action: Action,
    is_tactical: bool,
    rank: i32,
}

impl Ranked {
    /// Whether it is neither the table's action, nor tactical, nor a killer.
    pub fn is_quiet(self) -> bool {
        self.rank < KILLER
    }
}

/// Swaps the best of `pending` to its front. Most nodes end before a full sort would pay.
#[inline]
pub(super) fn take_best(pending: &mut [Ranked]) -> Ranked {
    // One number holds the rank and the place, so that the loop has no branch to mispredict.
    let keys =
        (0_u32..).zip(&*pending).map(|(index, it)| i64::from(it.rank) << 32 | i64::from(!index));
    pending.swap(0, !(keys.fold(i64::MIN, i64::max) as u32) as usize);
    pending[0]
}

/// The killer and history heuristics.
#[derive(Default)]
pub(super) struct Ordering {
    /// For each ply, the last two quiet actions that caused a cutoff.
    killers: Vec<[Option<Action>; 2]>,
    /// For each seat and action, how well it has done.
    history: [Vec<i32>; 2],
}

impl Ordering {
    /// Gets ready for a search. The history stays, but killers belong to the plies of another root.
    pub fn begin(&mut self, num_actions: usize, plies: usize) {
        self.killers = vec![[None; 2]; plies];
        self.history.iter_mut().for_each(|of_seat| of_seat.resize(num_actions, 0));
    }

    #[inline]
    pub fn rank(
        &self,
        (seat, ply): (Seat, usize),
        action: Action,
        tactical_score: i32,
        quiet_scores: impl Fn(Action) -> i32,
        hash_action: Option<Action>,
    ) -> Ranked {
        let rank = match self.killers[ply] {
            _ if hash_action == Some(action) => HASH_ACTION,
            _ if tactical_score > 0 => TACTICAL + tactical_score.min(TACTICAL / 2),
            [latest, _] if latest == Some(action) => KILLER + 1,
            [_, earlier] if earlier == Some(action) => KILLER,
            _ => (self.history[seat][usize::from(action)] + QUIET_STEP * quiet_scores(action))
                .saturating_add(tactical_score),
        };
        Ranked { action, is_tactical: tactical_score > 0, rank }
    }

    /// Notes that the last of `tried` caused a cutoff, and that the others did not.
    pub fn reward(&mut self, (seat, ply): (Seat, usize), tried: &[Ranked], depth: i32) {
        let Some((refutation, others)) = tried.split_last() else { return };
        if refutation.is_tactical {
            return;
        }
        let killers = &mut self.killers[ply];
        if killers[0] != Some(refutation.action) {
            *killers = [Some(refutation.action), killers[0]];
        }
        let bonus = (16 * depth * depth).min(HISTORY_LIMIT / 8);
        let mut adjust = |action: Action, change: i32| {
            // The pull toward zero keeps the score within its limit, and lets it forget.
            let score = &mut self.history[seat][usize::from(action)];
            *score += change - *score * bonus / HISTORY_LIMIT;
        };
        adjust(refutation.action, bonus);
        for failure in others.iter().filter(|failure| failure.is_quiet()) {
            adjust(failure.action, -bonus);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_action_becomes_a_killer_only_if_it_is_quiet() {
        for (tactical_score, is_rewarded) in [(0, true), (100, false)] {
            let (mut ordering, place) = (Ordering::default(), (Seat::Zero, 0));
            ordering.begin(2, 1);
            ordering.reward(place, &[ordering.rank(place, 1, tactical_score, |_| 0, Some(1))], 3);
            assert_eq!(ordering.killers[0][0] == Some(1), is_rewarded);
            assert_eq!(ordering.history[0][1] > 0, is_rewarded);
        }
    }
}
