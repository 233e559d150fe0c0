//! Changing a batch's games, and writing its arrays.

use std::mem::{replace, take};
use std::sync::atomic::{AtomicUsize, Ordering};

use boardhouse_core::{Action, Error, Observe, Poll, Result};

use crate::row::{Row, Shared};
use crate::step::RowSize;
use crate::writer::Writer;
use crate::{Batch, Ending, Illegal, Step};

/// How early a row's buffers are fetched from memory.
const ROWS_AHEAD: usize = 4;

/// What can be done to a batch's games. `rows` says which take part; `None` is all.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Change<'a> {
    /// Leaves the games as they stand.
    Nothing,
    /// Starts new games.
    Reset { rows: Option<&'a [bool]> },
    /// Starts over, as a new batch with this seed would.
    Reseed { seed: u64 },
    /// Takes one action in each row.
    Step { actions: &'a [i64], rows: Option<&'a [bool]> },
    /// Plays a whole move in each row, given by its place in the row's list of legal moves.
    PlayListed { places: &'a [i64] },
}

impl<R: Observe> Batch<R> {
    /// Makes a change and gives the arrays. A refused change leaves every game as it was. An
    /// interrupted one has been made in some rows and not in the others, since the means to take
    /// it back would slow every step.
    pub fn change(&mut self, change: Change<'_>) -> Result<&Step> {
        match change {
            Change::Nothing => self.write(),
            Change::Reset { rows } => self.reset(rows),
            Change::Reseed { seed } => self.reseed(seed),
            Change::Step { actions, rows } => self.step(actions, rows),
            Change::PlayListed { places } => self.play_listed(places),
        }?;
        Ok(&self.output)
    }

    /// [`Batch::change`], for players that read no observations or masks. The batch's own arrays
    /// are set aside meanwhile, and keep their memory.
    pub fn change_without_arrays(&mut self, change: Change<'_>) -> Result<Step> {
        let own = self.replace_step(Step::empty());
        self.output_size = RowSize::default();
        let changed = self.change(change).map(drop);
        self.output_size = self.shared.size;
        let written = self.replace_step(own);
        changed.map(|()| written)
    }

    /// The arrays for the games as they stand, which tell of these `endings`.
    pub fn observe_after(&mut self, endings: Vec<Ending>) -> Result<&Step> {
        self.write()?;
        self.output.report(endings);
        Ok(&self.output)
    }

    /// Puts other arrays in the place of those that changes write, and gives those away.
    pub fn replace_step(&mut self, step: Step) -> Step {
        self.output_is_current = false;
        replace(&mut self.output, step)
    }

    fn write(&mut self) -> Result<()> {
        self.update(|_| false, |_, _, _| {})
    }

    fn reset(&mut self, rows: Option<&[bool]>) -> Result<()> {
        let chosen = self.chooser(rows)?;
        let games_on = u64::from(!take(&mut self.fresh));
        let start = |shared: &Shared<R>, index, row: &mut Row<R>| {
            row.game.start(&shared.plan(), index, row.game.game_number.wrapping_add(games_on));
        };
        self.update(chosen, start)
    }

    /// The rows are made aside, because a batch with rows of two seeds could not be saved.
    fn reseed(&mut self, seed: u64) -> Result<()> {
        let old_seed = replace(&mut self.shared.settings.seed, seed);
        self.rows =
            self.shared.first_rows().inspect_err(|_| self.shared.settings.seed = old_seed)?;
        (self.random_actions, self.fresh, self.output_is_current) = (0, false, false);
        self.write()
    }

    fn step(&mut self, actions: &[i64], rows: Option<&[bool]>) -> Result<()> {
        self.check_length("actions", actions.len())?;
        let chosen = self.chooser(rows)?;
        let checked = self.shared.settings.illegal == Illegal::Raise;
        if checked {
            self.check_actions(actions, chosen)?;
        }
        self.fresh = false;
        let act = |shared: &Shared<R>, index: usize, row: &mut Row<R>| {
            if checked || row.state().lists(actions[index]) {
                row.game.act(&shared.plan(), actions[index] as Action);
            } else {
                row.game.forfeit(&shared.rules);
            }
        };
        self.update(chosen, act)
    }

    /// Refuses the first illegal action of the chosen rows.
    fn check_actions(&self, actions: &[i64], chosen: impl Fn(usize) -> bool + Sync) -> Result<()> {
        let (first_illegal, per_task) = (AtomicUsize::new(usize::MAX), self.rows_per_glance());
        let tasks = self.rows.chunks(per_task).zip(actions.chunks(per_task)).enumerate();
        self.workers.for_each_by_shares(tasks, |(task, (rows, actions))| {
            let illegal = (task * per_task..)
                .zip(rows.iter().zip(actions))
                .find(|&(index, (row, &action))| chosen(index) && !row.state().lists(action));
            if let Some((index, _)) = illegal {
                first_illegal.fetch_min(index, Ordering::Relaxed);
            }
        });
        let index = first_illegal.into_inner();
        let Some(row) = self.rows.get(index) else { return Ok(()) };
        let cause = row.state().refusal(&self.shared.rules, actions[index]);
        Err(Error::IllegalAction(format!("at index {index}: {cause}")))
    }

    fn play_listed(&mut self, places: &[i64]) -> Result<()> {
        self.check_length("moves", places.len())?;
        let (mut actions, mut offsets) = (Vec::new(), vec![0]);
        let mut poll = Poll::new(&self.shared.rules);
        for (index, (state, &place)) in self.states().zip(places).enumerate() {
            poll.count(1)?;
            let mut count = 0;
            self.shared.rules.successors(state.position(), &mut |path, _| {
                if count == place {
                    actions.extend_from_slice(path);
                }
                count += 1;
            });
            if !(0..count).contains(&place) {
                return Err(Error::IllegalAction(format!(
                    "at index {index}: there is no move {place} among the {count} listed"
                )));
            }
            offsets.push(actions.len());
        }
        self.fresh = false;
        let play = |shared: &Shared<R>, index: usize, row: &mut Row<R>| {
            for &action in &actions[offsets[index]..offsets[index + 1]] {
                row.game.act(&shared.plan(), action);
            }
        };
        self.update(|_| true, play)
    }

    /// Changes the chosen rows, restarts those that end, and writes the output.
    fn update(
        &mut self,
        chosen: impl Fn(usize) -> bool + Sync,
        change: impl Fn(&Shared<R>, usize, &mut Row<R>) + Sync,
    ) -> Result<()> {
        let is_current = take(&mut self.output_is_current);
        self.output.fit(self.rows.len(), self.output_size, self.shared.settings.dtype)?;
        let (shared, rows_per_task) = (&self.shared, self.rows_per_task());
        let fits_cache = rows_per_task == self.rows.len();
        let mut endings = vec![Vec::new(); self.rows.len().div_ceil(rows_per_task)];
        let mut writer = Writer::new(&mut self.output, self.output_size);
        let tasks = (self.rows.chunks_mut(rows_per_task).zip(&mut endings).enumerate()).map(
            |(task, (rows, ended))| (task * rows_per_task, writer.take(rows.len()), rows, ended),
        );
        self.workers.try_for_each_by_shares(tasks, |(first, mut writer, rows, ended)| {
            writer.clear_endings();
            let rewrites_all = !is_current || (first..first + rows.len()).all(&chosen);
            let cleared = rewrites_all && writer.try_clear_masks();
            let mut scratch = vec![0; shared.frame() * shared.settings.history];
            let mut poll = Poll::new(&shared.rules);
            for offset in 0..rows.len() {
                if !fits_cache && let Some(row) = rows.get(offset + ROWS_AHEAD) {
                    row.prefetch();
                }
                let (index, row) = (first + offset, &mut rows[offset]);
                if !rewrites_all && !chosen(index) {
                    continue;
                }
                poll.count(1)?;
                shared.check_room(index)?;
                if !cleared {
                    writer.clear_mask(offset, row, is_current);
                }
                if chosen(index) {
                    change(shared, index, row);
                    if row.game.has_ended(&shared.plan()) {
                        let ending = row.finish(shared, index, &mut scratch);
                        writer.report(offset, &ending);
                        ended.push(ending);
                    }
                }
                writer.write(shared, offset, row, &mut scratch);
            }
            Ok(())
        })?;
        self.output.endings.clear();
        endings.iter_mut().for_each(|ended| self.output.endings.append(ended));
        self.output_is_current = true;
        Ok(())
    }

    /// Enough rows that a task outweighs the cost of waking a thread.
    fn rows_per_task(&self) -> usize {
        // Measured in bytes written; the rules' own work counts as a kilobyte.
        const TASK: usize = 1 << 17;
        const SMALLEST_SHARED_STEP: usize = 9 * TASK;
        let row = 1024
            + self.shared.frame() * self.shared.settings.history
            + self.shared.size.action_mask;
        if row * self.rows.len() < SMALLEST_SHARED_STEP {
            self.rows.len()
        } else {
            self.workers.items_per_task(self.rows.len(), TASK.div_ceil(row))
        }
    }

    /// The same for work that only looks at each row's legal actions. It is shared in the same way
    /// as a step, so that each thread finds its rows in its cache.
    pub(crate) fn rows_per_glance(&self) -> usize {
        const FEWEST: usize = 256;
        self.rows_per_task().max(FEWEST)
    }
}
