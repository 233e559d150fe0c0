use std::collections::BTreeMap;

use crate::{
    Action, Error, Observe, Outcome, Progress, Random, Reason, Result, Rules, Turn, memory,
};

/// Beyond so many keys, counting one by a scan would make a long game take quadratic time.
const MOST_KEYS_SCANNED: usize = 1024;

/// A position with what its history means for the rules, and its legal actions.
///
/// This is the lean heart of a [`Game`](crate::Game), a batch row or a rollout. It applies the
/// draw rules, and allocates nothing once its buffers have grown.
#[derive(Debug)]
pub struct State<R: Rules> {
    position: R::Position,
    turn: Turn,
    actions: Vec<Action>,
    /// The repetition keys since the last irreversible move, the current one included.
    keys: Vec<u64>,
    /// How often each of them occurs. It is up to date only while there are too many to scan.
    tally: BTreeMap<u64, u8>,
    occurrences: u8,
    mid_move: bool,
}

impl<R: Rules> State<R> {
    /// The state at a position between moves, with no history.
    pub fn new(rules: &R, position: R::Position) -> State<R> {
        let mut state = State {
            position,
            turn: Turn::Chance,
            actions: Vec::new(),
            keys: Vec::new(),
            tally: BTreeMap::new(),
            occurrences: 1,
            mid_move: false,
        };
        state.arrive(rules, Progress::Irreversible);
        state
    }

    /// The position, which may be in mid-move.
    #[inline]
    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// Who acts, with the draw rules applied.
    #[inline]
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// The legal actions or chance outcomes, in the order of generation. None at the end.
    #[inline]
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The repetition keys since the last irreversible move, oldest first.
    #[inline]
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// How often the position has stood on the board, this time included. 1 in mid-move.
    #[inline]
    pub fn occurrences(&self) -> u8 {
        self.occurrences
    }

    /// Whether a repetition has ended the game.
    pub fn is_drawn_by_repetition(&self) -> bool {
        self.turn == Turn::Over(Outcome::draw(Reason::Repetition))
    }

    /// Whether the seat to act has begun a move and must finish it.
    #[inline]
    pub fn is_mid_move(&self) -> bool {
        self.mid_move
    }

    /// Visits each of [`State::actions`] at least once. It goes in rounds of a fixed length, because
    /// a loop that stopped at the last action would be mispredicted in nearly every position.
    #[inline]
    pub fn touch_actions(&self, mut visit: impl FnMut(Action)) {
        const ROUND: usize = 8;
        for round in self.actions.chunks(ROUND) {
            (0..ROUND).for_each(|index| visit(round[index.min(round.len() - 1)]));
        }
    }

    /// Has the processor fetch what the next action will touch.
    #[inline]
    pub fn prefetch(&self) {
        memory::prefetch_end(&self.actions[..0]);
        memory::prefetch_end(&self.actions);
        memory::prefetch_end(&self.keys);
    }

    /// Whether `action` is one of [`State::actions`].
    #[inline]
    pub fn lists(&self, action: i64) -> bool {
        let mut found = false;
        self.touch_actions(|listed| found |= i64::from(listed) == action);
        found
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
        let mut legal = self.actions.clone();
        legal.sort_unstable();
        let shown: Vec<_> = legal.iter().take(SHOWN).map(Action::to_string).collect();
        let (shown, more) = (shown.join(", "), if legal.len() > SHOWN { ", ..." } else { "" });
        Error::IllegalAction(format!(
            "action {action} is not legal here; the legal actions are {shown}{more}"
        ))
    }

    /// Plays one of [`State::actions`], unchecked.
    #[inline]
    pub fn advance(&mut self, rules: &R, action: Action) -> Progress {
        let progress = rules.apply(&mut self.position, action);
        self.arrive(rules, progress);
        progress
    }

    /// Becomes what `parent` would be after [`State::advance`], and copies only what that keeps.
    #[inline]
    pub fn follow(&mut self, rules: &R, parent: &State<R>, action: Action) -> Progress {
        self.position = parent.position;
        let progress = rules.apply(&mut self.position, action);
        if progress != Progress::Irreversible {
            self.keys.clone_from(&parent.keys);
            if parent.keys.len() > MOST_KEYS_SCANNED {
                self.tally.clone_from(&parent.tally);
            }
        }
        self.arrive(rules, progress);
        progress
    }

    /// Draws one of the chance outcomes, without playing it.
    #[inline]
    pub fn draw_chance(&self, rules: &R, random: &mut Random) -> Action {
        rules.draw_chance(&self.position, &self.actions, random)
    }

    /// Goes to `position` as if by an action that made this `progress`.
    #[inline]
    pub fn jump(&mut self, rules: &R, position: R::Position, progress: Progress) {
        self.position = position;
        self.arrive(rules, progress);
    }

    /// Ends the game by something other than an action.
    pub fn end(&mut self, outcome: Outcome) {
        self.turn = Turn::Over(outcome);
        self.actions.clear();
    }

    /// Goes to the last of `positions`, which the others led to by reversible moves.
    pub(crate) fn restore(&mut self, rules: &R, positions: &[R::Position]) {
        let Some((&current, earlier)) = positions.split_last() else { return };
        self.keys.clear();
        self.tally.clear();
        self.keys.extend(earlier.iter().filter_map(|position| rules.repetition_key(position)));
        self.jump(rules, current, Progress::Reversible);
    }

    /// Sets aside a draw rule that has just ended the game at the `unsettled` position.
    pub fn play_on(&mut self, rules: &R, unsettled: R::Position) {
        self.position = unsettled;
        self.turn = rules.expand(&self.position, &mut self.actions);
    }

    #[cold]
    fn tally_last_key(&mut self) {
        let mut counted = self.keys.len() - 1;
        if counted == MOST_KEYS_SCANNED || self.tally.is_empty() {
            (counted, self.tally) = (0, BTreeMap::new());
        }
        for &key in &self.keys[counted..] {
            let count = self.tally.entry(key).or_default();
            *count = count.saturating_add(1);
        }
    }

    #[inline]
    fn count_key(&self, key: u64) -> u8 {
        if self.keys.len() > MOST_KEYS_SCANNED {
            return self.tally.get(&key).copied().unwrap_or(0);
        }
        let count = self.keys.iter().filter(|&&earlier| earlier == key).count();
        u8::try_from(count).unwrap_or(u8::MAX)
    }

    #[inline]
    fn arrive(&mut self, rules: &R, progress: Progress) {
        self.turn = rules.expand(&self.position, &mut self.actions);
        self.mid_move = progress == Progress::MidMove;
        self.occurrences = 1;
        match progress {
            Progress::MidMove => return,
            Progress::Irreversible => self.keys.clear(),
            Progress::Reversible => {}
        }
        if let Some(key) = rules.repetition_key(&self.position) {
            self.keys.push(key);
            if self.keys.len() > MOST_KEYS_SCANNED {
                self.tally_last_key();
            }
            self.occurrences = self.count_key(key);
        }
        // Asked second, because a mate outranks a move count.
        if !matches!(self.turn, Turn::Over(_))
            && let Some(outcome) = rules.adjudicate(&self.position, self.occurrences)
        {
            rules.settle(&mut self.position);
            self.end(outcome);
        }
    }
}

impl<R: Observe> State<R> {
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

impl<R: Rules> Clone for State<R> {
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
        let (mut actions, mut keys) =
            (std::mem::take(&mut self.actions), std::mem::take(&mut self.keys));
        actions.clone_from(&source.actions);
        keys.clone_from(&source.keys);
        *self = State { actions, keys, tally: source.tally.clone(), ..*source };
    }
}
