//! A state, with the earlier positions that its observation stacks.

use boardhouse_core::{Action, List, Progress, Seat, State, Stepping, Turn};

use crate::Room;

/// A state, with the earlier positions that its observation stacks.
#[derive(Debug)]
#[cfg_attr(feature = "std", derive(Clone))]
pub struct Timeline<R: Stepping> {
    /// The position, with the history that counts for repetition.
    pub state: State<R>,
    /// The positions before the last few actions of seats, newest first, with their occurrences.
    pub past: List<(R::Position, u8)>,
}

impl<R: Stepping> Timeline<R> {
    /// One that means nothing yet, for observations that stack `history` positions.
    pub fn new(rules: &R, history: u32, room: &mut impl Room) -> Timeline<R> {
        let (actions, keys) = (room.list(rules.most_actions()), room.list(rules.most_keys()));
        let state = State::with_lists(rules.start(0), actions, keys);
        Timeline { state, past: room.list(history as usize - 1) }
    }

    /// A copy of a `state`, with the positions before it, that grows.
    #[cfg(feature = "std")]
    pub fn of(state: &State<R>, earlier: &[(R::Position, u8)]) -> Timeline<R> {
        let mut past = List::new();
        past.set(earlier);
        Timeline { state: state.clone(), past }
    }

    /// Becomes like `other`, in its own lists.
    #[inline]
    pub fn set(&mut self, other: &Timeline<R>) {
        self.state.set(&other.state);
        self.past.set(&other.past);
    }

    /// The seat to act, where there is one.
    #[inline]
    pub fn seat(&self) -> Seat {
        if self.state.turn() == Turn::Seat(Seat::One) { Seat::One } else { Seat::Zero }
    }

    /// Plays a listed action or chance outcome.
    #[inline(always)]
    pub fn advance(&mut self, rules: &R, history: u32, action: Action) -> Progress {
        self.remember(history);
        self.state.advance(rules, action)
    }

    /// Makes the position the newest of the past, if a seat is to act there.
    #[inline(always)]
    pub(crate) fn remember(&mut self, history: u32) {
        if history > 1 && self.state.turn() != Turn::Chance {
            self.shift_past(history);
        }
    }

    fn shift_past(&mut self, history: u32) {
        let mut newer = (*self.state.position(), self.state.occurrences());
        self.past.iter_mut().for_each(|place| newer = core::mem::replace(place, newer));
        if self.past.len() + 1 < history as usize {
            self.past.push(newer);
        }
    }

    /// The position that frame number `index` of an observation shows, with its occurrences. There
    /// is none before the start of the game.
    #[inline]
    pub fn frame(&self, index: usize) -> Option<(&R::Position, u8)> {
        match index.checked_sub(1) {
            None => Some((self.state.position(), self.state.occurrences())),
            Some(earlier) => self.past.get(earlier).map(|(position, times)| (position, *times)),
        }
    }

    /// Writes `seat`'s observation, in frames of so many entries.
    #[inline(always)]
    pub fn observe(&self, rules: &R, seat: Seat, frame: usize, out: &mut [u8]) {
        let (newest, older) = out.split_at_mut(frame);
        rules.observe(self.state.position(), seat, self.state.occurrences(), newest);
        if !older.is_empty() {
            for (index, out) in older.chunks_mut(frame).enumerate() {
                match self.frame(index + 1) {
                    Some((position, occurrences)) => {
                        rules.observe(position, seat, occurrences, out)
                    }
                    None => out.fill(0),
                }
            }
        }
    }
}
