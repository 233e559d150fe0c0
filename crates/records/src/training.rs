//! A recorded game as rows to learn from.

use std::vec::IntoIter;

use boardhouse_core::{Action, Game, HistoryEntry, Notation, Observe, Result, Rules, Seat};

use crate::Record;

/// A game's actions, one at a time, so that a long game may span many batches.
#[derive(Clone, Debug)]
pub struct TrainingRows<R: Rules> {
    game: Game<R>,
    observation_len: usize,
    entries: IntoIter<HistoryEntry>,
    /// The rest of the current move.
    actions: IntoIter<Action>,
    moves_begun: usize,
}

impl<R: Notation + Observe> TrainingRows<R> {
    pub fn new(record: &Record<R>) -> TrainingRows<R> {
        let observation_len = record.game.rules().observation_shape().iter().product();
        let (entries, actions) = (record.history().into_iter(), IntoIter::default());
        TrainingRows { game: record.restart(), observation_len, entries, actions, moves_begun: 0 }
    }

    /// The index, among the record's moves, of the one that the last row belongs to.
    pub fn ply(&self) -> usize {
        self.moves_begun - 1
    }

    /// Appends what the next seat to act saw and might have done, and says what it did.
    pub fn next_row(&mut self, seen: &mut Vec<u8>, mask: &mut Vec<bool>) -> Option<(Seat, Action)> {
        let action = self.next_action().expect("the game has been played before")?;
        let (seat, rules, state) = (self.game.seat()?, self.game.rules(), self.game.state());
        let (seen_from, mask_from) = (seen.len(), mask.len());
        seen.resize(seen_from + self.observation_len, 0);
        rules.observe(state.position(), seat, state.occurrences(), &mut seen[seen_from..]);
        mask.resize(mask_from + rules.num_actions(), false);
        state.actions().iter().for_each(|&legal| mask[mask_from + usize::from(legal)] = true);
        self.game.play_unchecked(&[action]);
        Some((seat, action))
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
