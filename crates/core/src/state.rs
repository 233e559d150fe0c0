#[cfg(feature = "std")]
mod growing;

use crate::{Action, List, Outcome, Progress, Random, Reason, Seat, Stepping, Turn};

/// The most repetition keys that a state in lent memory holds. Beyond so many, counting one by a
/// scan would make a long game take quadratic time, so a state that grows keeps a tally.
pub const MOST_KEYS_SCANNED: usize = 1024;

/// A position with what its history means for the rules, and its legal actions.
///
/// This is the lean heart of a [`Game`](crate::Game), a batch row or a rollout. It applies the
/// draw rules, and allocates nothing once its buffers have grown.
#[derive(Debug)]
pub struct State<R: Stepping> {
    position: R::Position,
    turn: Turn,
    actions: List<Action>,
    /// The repetition keys since the last irreversible move, the current one included.
    keys: List<u64>,
    /// How often each of them occurs. It is up to date only while there are too many to scan.
    #[cfg(feature = "std")]
    tally: std::collections::BTreeMap<u64, u8>,
    occurrences: u8,
    mid_move: bool,
}

impl<R: Stepping> State<R> {
    /// A state over these lists, which means nothing until it [jumps](State::jump) or
    /// [becomes](State::set) another.
    pub fn with_lists(position: R::Position, actions: List<Action>, keys: List<u64>) -> State<R> {
        State {
            position,
            turn: Turn::Chance,
            actions,
            keys,
            #[cfg(feature = "std")]
            tally: Default::default(),
            occurrences: 1,
            mid_move: false,
        }
    }

    /// Becomes like `other`, in its own lists.
    #[inline]
    pub fn set(&mut self, other: &State<R>) {
        (self.position, self.turn) = (other.position, other.turn);
        (self.occurrences, self.mid_move) = (other.occurrences, other.mid_move);
        self.actions.set(&other.actions);
        self.set_keys(other);
    }

    /// Whether a bound on lent memory has been passed since the last call, so that the state may
    /// be wrong.
    #[inline]
    pub fn take_overflow(&mut self) -> bool {
        let has_overflowed = self.actions.has_overflowed() | self.keys.has_overflowed();
        if has_overflowed {
            self.actions.set_overflowed(false);
            self.keys.set_overflowed(false);
        }
        has_overflowed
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

    /// Whether `action` is one of [`State::actions`].
    #[inline]
    pub fn lists(&self, action: i64) -> bool {
        let mut found = false;
        self.touch_actions(|listed| found |= i64::from(listed) == action);
        found
    }

    /// Plays one of [`State::actions`], unchecked.
    #[inline]
    pub fn advance(&mut self, rules: &R, action: Action) -> Progress {
        let progress = rules.apply(&mut self.position, action);
        self.arrive(rules, progress);
        progress
    }

    /// [`State::advance`] to a position where `seat` is known to act, without listing its actions.
    #[inline]
    pub fn pass_through(&mut self, rules: &R, action: Action, seat: Seat) {
        let progress = rules.apply(&mut self.position, action);
        self.turn = Turn::Seat(seat);
        self.actions.clear();
        self.count_repetition(rules, progress);
    }

    /// Becomes what `parent` would be after [`State::advance`], and copies only what that keeps.
    #[inline]
    pub fn follow(&mut self, rules: &R, parent: &State<R>, action: Action) -> Progress {
        self.position = parent.position;
        let progress = rules.apply(&mut self.position, action);
        if progress != Progress::Irreversible {
            self.set_keys(parent);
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

    /// Sets aside a draw rule that has just ended the game at the `unsettled` position.
    pub fn play_on(&mut self, rules: &R, unsettled: R::Position) {
        self.position = unsettled;
        self.turn = rules.expand(&self.position, &mut self.actions);
    }

    #[inline]
    fn set_keys(&mut self, other: &State<R>) {
        self.keys.set(&other.keys);
        #[cfg(feature = "std")]
        if other.keys.len() > MOST_KEYS_SCANNED {
            self.tally.clone_from(&other.tally);
        }
    }

    #[inline]
    fn count_key(&self, key: u64) -> u8 {
        #[cfg(feature = "std")]
        if self.keys.len() > MOST_KEYS_SCANNED {
            return self.tally.get(&key).copied().unwrap_or(0);
        }
        let count = self.keys.iter().filter(|&&earlier| earlier == key).count();
        u8::try_from(count).unwrap_or(u8::MAX)
    }

    #[inline]
    fn arrive(&mut self, rules: &R, progress: Progress) {
        self.turn = rules.expand(&self.position, &mut self.actions);
        self.count_repetition(rules, progress);
        // Asked second, because a mate outranks a move count.
        if !self.mid_move
            && !matches!(self.turn, Turn::Over(_))
            && let Some(outcome) = rules.adjudicate(&self.position, self.occurrences)
        {
            rules.settle(&mut self.position);
            self.end(outcome);
        }
    }

    #[inline(always)]
    fn count_repetition(&mut self, rules: &R, progress: Progress) {
        self.mid_move = progress == Progress::MidMove;
        self.occurrences = 1;
        match progress {
            Progress::MidMove => return,
            Progress::Irreversible => self.keys.clear(),
            Progress::Reversible => {}
        }
        if let Some(key) = rules.repetition_key(&self.position) {
            self.keys.push(key);
            #[cfg(feature = "std")]
            if self.keys.len() > MOST_KEYS_SCANNED {
                self.tally_last_key();
            }
            self.occurrences = self.count_key(key);
        }
    }
}
