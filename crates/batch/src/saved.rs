//! A batch as data, for pickles.

use boardhouse_core::{Action, Error, Notation, Observe, Poll, Result, Turn, memory};
use serde::{Deserialize, Serialize};

use crate::row::{Finished, Row};
use crate::{Batch, Settings};

/// All of a [`Batch`] but its rules. Users store this, so fields may be added but never changed.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedBatch {
    settings: Settings,
    random_actions: u64,
    fresh: bool,
    rows: Vec<SavedRow>,
}

/// The seed and starting position follow from the game's number.
#[derive(Debug, Serialize, Deserialize)]
struct SavedRow {
    game_number: u64,
    steps: u32,
    log: Vec<Action>,
    finished: Option<Finished>,
}

impl SavedBatch {
    /// How the batch runs.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}

impl<R: Observe + Notation> Batch<R> {
    /// The batch as data.
    pub fn save(&self) -> Result<SavedBatch> {
        // Collecting doubles its room as it goes.
        memory::check_room(2 * self.rows.len() * size_of::<SavedRow>())?;
        let mut poll = Poll::new(&self.shared.rules);
        let save = |(index, Row { game, finished }): (_, &Row<R>)| {
            poll.count(1)?;
            self.shared.check_room(index)?;
            let (game_number, steps) = (game.game_number, game.steps);
            Ok(SavedRow { game_number, steps, log: game.log.to_vec(), finished: finished.clone() })
        };
        Ok(SavedBatch {
            settings: self.shared.settings.clone(),
            random_actions: self.random_actions,
            fresh: self.fresh,
            rows: self.rows.iter().enumerate().map(save).collect::<Result<_>>()?,
        })
    }

    /// Replays saved data, checking every action.
    pub fn restore(rules: R, saved: &SavedBatch) -> Result<Batch<R>> {
        if saved.rows.len() != saved.settings.size {
            return Err(Error::Restore("the batch has the wrong number of rows".into()));
        }
        let mut batch =
            Batch::without_rows(rules, saved.settings.clone()).map_err(Error::while_restoring)?;
        (batch.random_actions, batch.fresh) = (saved.random_actions, saved.fresh);
        let mut poll = Poll::new(&batch.shared.rules);
        memory::reserve(&mut batch.rows, saved.rows.len())?;
        for (index, saved) in saved.rows.iter().enumerate() {
            batch.shared.check_room(index)?;
            poll.count(1)?;
            let damaged = || Error::Restore(format!("row {index} is not a game in progress"));
            let (mut row, plan) = (Row::new(&batch.shared), batch.shared.plan());
            let (seed, start, _) = plan.origin(index, saved.game_number);
            row.game.rewind(plan.rules, seed, start);
            for &action in &saved.log {
                poll.count(1)?;
                if !row.state().lists(action.into()) {
                    return Err(damaged());
                }
                row.game.record(&plan, action);
                // A stored Turkish game may go on past a repetition by men.
                if row.state().is_drawn_by_repetition() {
                    let position = *row.state().position();
                    row.game.now.state.play_on(plan.rules, position);
                }
            }
            (row.game.game_number, row.game.steps) = (saved.game_number, saved.steps);
            row.finished.clone_from(&saved.finished);
            if row.state().turn() == Turn::Chance || row.game.has_ended(&plan) {
                return Err(damaged());
            }
            batch.rows.push(row);
        }
        Ok(batch)
    }
}
