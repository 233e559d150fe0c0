//! What a [`State`] can do only where there is an allocator.

use std::collections::BTreeMap;

use super::{MOST_KEYS_SCANNED, State};
use crate::{Action, Error, List, Progress, Result, Rules, Stepping, Turn, memory};

impl<R: Stepping> State<R> {
    /// The state at a position between moves, with no history.
    pub fn new(rules: &R, position: R::Position) -> State<R> {
        let mut state = State::with_lists(position, List::new(), List::new());
        state.arrive(rules, Progress::Irreversible);
        state
    }

    /// Has the processor fetch what the next action will touch.
    #[inline]
    pub fn prefetch(&self) {
        memory::prefetch_end(&self.actions[..0]);
        memory::prefetch_end(&self.actions);
        memory::prefetch_end(&self.keys);
    }

    /// `action` as an [`Action`], if it is one of [`State::actions`].
    pub fn check_action(&self, rules: &R, action: i64) -> Result<Action> {
        if self.lists(action) { Ok(action as Action) } else { Err(self.refusal(rules, action)) }
    }

    /// Why an action that is not listed is refused.
    pub fn refusal(&self, rules: &R, action: i64) -> Error {
        const SHOWN: usize = 12;
        let last = rules.num_actions() as i64 - 1;
        if !(0..=last).contains(&action) {
            return Error::IllegalAction(format!(
                "action {action} is out of range; actions run from 0 to {last}"
            ));
        }
        let mut legal = self.actions.to_vec();
        legal.sort_unstable();
        let shown: Vec<_> = legal.iter().take(SHOWN).map(Action::to_string).collect();
        let (shown, more) = (shown.join(", "), if legal.len() > SHOWN { ", ..." } else { "" });
        Error::IllegalAction(format!(
            "action {action} is not legal here; the legal actions are {shown}{more}"
        ))
    }

    /// [`State::jump`] that leaves the turn and the actions stale until [`State::catch_up`].
    #[inline(always)]
    pub(crate) fn skip_to(&mut self, rules: &R, position: R::Position, progress: Progress) {
        self.position = position;
        self.count_repetition(rules, progress);
    }

    /// Finds the turn and the actions after [`State::skip_to`].
    pub(crate) fn catch_up(&mut self, rules: &R) {
        self.turn = rules.expand(&self.position, &mut self.actions);
        if !matches!(self.turn, Turn::Over(_)) {
            self.end_if_drawn(rules);
        }
    }

    #[inline]
    fn end_if_drawn(&mut self, rules: &R) {
        if let Some(outcome) = rules.adjudicate(&self.position, self.occurrences) {
            rules.settle(&mut self.position);
            self.end(outcome);
        }
    }

    /// Goes to the last of `positions`, which the others led to by reversible moves.
    pub(crate) fn restore(&mut self, rules: &R, positions: &[R::Position]) {
        let Some((&current, earlier)) = positions.split_last() else { return };
        self.keys.clear();
        self.tally.clear();
        let keys = earlier.iter().filter_map(|position| rules.repetition_key(position));
        keys.for_each(|key| self.keys.push(key));
        self.jump(rules, current, Progress::Reversible);
    }

    #[cold]
    pub(super) fn tally_last_key(&mut self) {
        let mut counted = self.keys.len() - 1;
        if counted == MOST_KEYS_SCANNED || self.tally.is_empty() {
            (counted, self.tally) = (0, BTreeMap::new());
        }
        for &key in &self.keys[counted..] {
            let count = self.tally.entry(key).or_default();
            *count = count.saturating_add(1);
        }
    }
}

impl<R: Rules> State<R> {
    /// [`State::follow`], which may leave the actions to [`State::list`]. An alpha-beta search
    /// needs none in most of its positions.
    #[inline]
    pub fn follow_unlisted(&mut self, rules: &R, parent: &State<R>, action: Action) -> Progress {
        self.position = parent.position;
        let progress = rules.apply(&mut self.position, action);
        if progress != Progress::Irreversible {
            self.set_keys(parent);
        }
        self.arrive_unlisted(rules, progress);
        progress
    }

    /// [`State::jump`] to a position with no history, which may leave the actions to [`State::list`].
    #[inline]
    pub fn jump_unlisted(&mut self, rules: &R, position: R::Position) {
        self.position = position;
        self.arrive_unlisted(rules, Progress::Irreversible);
    }

    #[inline]
    fn arrive_unlisted(&mut self, rules: &R, progress: Progress) {
        let Some(seat) = rules.sure_to_act(&self.position) else {
            return self.arrive(rules, progress);
        };
        self.turn = Turn::Seat(seat);
        self.actions.clear();
        self.count_repetition(rules, progress);
        if !self.mid_move {
            self.end_if_drawn(rules);
        }
    }

    /// Lists the actions, if they have been left out.
    #[inline]
    pub fn list(&mut self, rules: &R) {
        if self.actions.is_empty() && self.turn.seat().is_some() {
            rules.expand(&self.position, &mut self.actions);
        }
    }

    /// Appends the mover's observation, of `length` bytes, after each legal whole move.
    pub fn observe_moves(&self, rules: &R, length: usize, out: &mut Vec<u8>) {
        let Turn::Seat(mover) = self.turn else { return };
        rules.successors(&self.position, &mut |_, result| {
            let earlier = rules.repetition_key(result).map_or(0, |key| self.count_key(key));
            let start = out.len();
            out.resize(start + length, 0);
            rules.observe(result, mover, earlier.saturating_add(1), &mut out[start..]);
        });
    }
}

impl<R: Stepping> Clone for State<R> {
    fn clone(&self) -> State<R> {
        State {
            actions: self.actions.clone(),
            keys: self.keys.clone(),
            tally: self.tally.clone(),
            ..*self
        }
    }

    /// Reuses the buffers, which a derived `Clone` would not.
    #[inline]
    fn clone_from(&mut self, source: &State<R>) {
        self.set(source);
    }
}
