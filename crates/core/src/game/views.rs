//! A game as a network or a batch takes it.

use super::{Event, Game};
use crate::{Action, Observe, Random, Rules, Seat};

impl<R: Rules> Game<R> {
    /// The positions before the seats' last `count` actions, newest first, with their occurrences.
    pub fn past(&self, count: usize) -> Vec<(R::Position, u8)> {
        let frames = self.frames.iter().rev();
        let before = frames.clone().skip(1).map(|frame| frame.after).chain([self.start]);
        (frames.zip(before))
            .filter(|(frame, _)| matches!(frame.event, Event::Action(_)) && !frame.is_roll())
            .map(|(frame, position)| (position, frame.occurrences))
            .take(count)
            .collect()
    }

    /// The earliest position from which actions and rolls alone lead here, and those.
    pub fn as_actions(&self) -> (R::Position, Vec<Action>) {
        let (mut start, mut actions) = (self.start, Vec::new());
        for frame in self.frames.iter() {
            match frame.event {
                Event::Action(action) => actions.push(action),
                _ => (start, actions) = (frame.after, Vec::new()),
            }
        }
        (start, actions)
    }
}

impl<R: Observe> Game<R> {
    /// Writes `seat`'s view of the position and of those before it into zeros, `frame` entries each.
    pub fn observe(&self, seat: Seat, frame: usize, out: &mut [u8]) {
        let now = (*self.state.position(), self.state.occurrences());
        let positions = std::iter::once(now).chain(self.past(out.len() / frame - 1));
        for ((position, occurrences), out) in positions.zip(out.chunks_mut(frame)) {
            self.rules.observe(&position, seat, occurrences, out);
        }
    }

    /// A hash of the observation without its draw counters. It is as stable as the encoding.
    pub fn key(&self, frame: usize) -> u64 {
        let mut entries = vec![0; frame.next_multiple_of(8)];
        self.rules.observe(self.state.position(), Seat::Zero, 1, &mut entries[..frame]);
        entries[self.rules.draw_counters()].fill(0);
        let words = entries.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        words.fold(0, |key, word| Random::new(key ^ word).next_u64())
    }
}
