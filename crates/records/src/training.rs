//! A recorded game as rows to learn from.

use std::vec::IntoIter;

use boardhouse_core::{Action, Game, HistoryEntry, Notation, Observe, Result, Rules, Seat};

use crate::Record;

/// A game's actions, one at a time, so that a long game may span many batches.
#[derive(Clone, Debug)]
pub struct TrainingRows<R: Rules> {
    game: Game<R>,
    entries: IntoIter<HistoryEntry>,
    /// The rest of the current move.
    actions: IntoIter<Action>,
    moves_begun: usize,
}

/// What a seat did, and in which of the record's moves.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub seat: Seat,
    pub action: Action,
    pub ply: usize,
}

impl<R: Notation> Record<R> {
    /// How many rows [`TrainingRows`] gives.
    pub fn count_rows(&self) -> usize {
        let mut rows = 0;
        self.game.each_played(|_, _, actions| rows += actions.len());
        rows
    }
}

impl<R: Notation + Observe> TrainingRows<R> {
    pub fn new(record: &Record<R>) -> TrainingRows<R> {
        let (entries, actions) = (record.history().into_iter(), IntoIter::default());
        TrainingRows { game: record.restart(), entries, actions, moves_begun: 0 }
    }

    /// Writes what the next seat to act saw, marks what it might have done, and says what it did.
    pub fn next_row(&mut self, seen: &mut [u8], mask: &mut [bool]) -> Option<Choice> {
        let action = self.next_action().expect("the game has been played before")?;
        let (seat, rules, state) = (self.game.seat()?, self.game.rules(), self.game.state());
        rules.observe(state.position(), seat, state.occurrences(), seen);
        state.actions().iter().for_each(|&legal| mask[usize::from(legal)] = true);
        self.game.play_unchecked(&[action]);
        Some(Choice { seat, action, ply: self.moves_begun - 1 })
    }

    /// Plays all that comes before the next action of a seat.
    fn next_action(&mut self) -> Result<Option<Action>> {
        while self.actions.len() == 0 {
            let Some(entry) = self.entries.next() else { break };
            if self.game.outcome().is_some() {
                self.game.play_on()?;
            }
            self.moves_begun += usize::from(matches!(entry, HistoryEntry::Move { .. }));
            match entry {
                HistoryEntry::Move { actions, .. } if actions.is_empty() => {
                    self.game.play_null_move()?;
                }
                HistoryEntry::Move { actions, .. } => self.actions = actions.into_iter(),
                HistoryEntry::Roll { dice } => self.game.roll(&dice)?,
                HistoryEntry::Resignation { seat, value } => self.game.resign(seat, value)?,
            }
        }
        Ok(self.actions.next())
    }
}
