//! What the readers and writers of files need of a game, without work that they would not use.

use super::{Event, Frame, Game};
use crate::{Action, Notation, Seat, Turn};

impl<R: Notation> Game<R> {
    /// The position from which the game began.
    pub fn start(&self) -> &R::Position {
        &self.start
    }

    /// Plays moves for as long as [`Notation::find_action`] finds them and no draw rule applies,
    /// and gives their number. The legal actions are listed only after the last.
    pub fn play_run<'a>(&mut self, mut texts: impl Iterator<Item = &'a str>) -> usize {
        let mut find = |at: &R::Position| self.rules.find_action(at, texts.next()?);
        let (mut after, mut played) = (*self.state.position(), 0);
        let Some(mut found) = self.state.turn().seat().and_then(|_| find(&after)) else { return 0 };
        self.frames.reserve();
        loop {
            let (turn, event) = (Turn::Seat(found.0), Event::Action(found.1));
            let progress = self.rules.apply(&mut after, found.1);
            // Found first, because a position that has just been written is slow to copy.
            let following = find(&after);
            let occurrences = self.state.occurrences();
            self.state.skip_to(&self.rules, after, progress);
            self.frames.push(Frame {
                event,
                turn,
                occurrences,
                progress,
                after,
                begins_call: true,
            });
            played += 1;
            match (following, self.rules.adjudicate(&after, self.state.occurrences())) {
                (Some(following), None) => found = following,
                _ => break,
            }
        }
        self.state.catch_up(&self.rules);
        self.roll_if_due();
        played
    }

    /// Visits each finished move, with the position before it. A null move has no actions.
    #[inline]
    pub fn each_played(&self, mut visit: impl FnMut(&R::Position, Seat, &[Action])) {
        self.each_entry(|before, event, turn, actions| {
            if let (Event::Action(_) | Event::NullMove, Turn::Seat(seat)) = (event, turn) {
                visit(before, seat, actions);
            }
        });
    }
}
