use std::sync::{Mutex, PoisonError};

use boardhouse_core::{
    Action, Error, Game, Notation, Observe, Random, Result, State, Turn, parse_position,
};

use crate::limits::{Stop, check_bytes, go_on};
use crate::row::{Plan, Row, stream};
use crate::step::RowSize;
use crate::writer::Writer;
use crate::{Illegal, Settings, Step, Workers};

/// Many games of one variant, stepped together.
#[derive(Clone, Debug)]
pub struct Batch<R: Observe> {
    pub(crate) plan: Plan<R>,
    pub(crate) rows: Vec<Row<R>>,
    /// How many random actions have been drawn.
    pub(crate) random_actions: u64,
    /// Whether the first games are still untouched, so that a reset keeps them.
    pub(crate) fresh: bool,
    workers: Workers,
    output: Step,
    /// How much of each row `output` shows.
    output_size: RowSize,
    /// Whether `output` shows the rows as they stand, so that only changes need writing.
    output_is_current: bool,
}

impl<R: Observe + Notation> Batch<R> {
    /// Checks the settings and starts the games. `stop` interrupts by answering true.
    pub fn new(rules: R, settings: Settings, stop: Stop<'_>) -> Result<Batch<R>> {
        let mut batch = Batch::without_rows(rules, settings, stop)?;
        for index in 0..batch.plan.settings.size {
            go_on(stop)?;
            let mut row = Row::unopened(&batch.plan, index, 0);
            row.start(&batch.plan, index, 0);
            batch.rows.push(row);
        }
        Ok(batch)
    }

    /// The arrays are made by the first call that shows them, so damaged data costs no memory.
    pub(crate) fn without_rows(rules: R, settings: Settings, stop: Stop<'_>) -> Result<Batch<R>> {
        settings.check()?;
        let read = |(index, text): (usize, &String)| {
            go_on(stop)?;
            let position = parse_position(&rules, text).map_err(|error| match error {
                Error::Position(cause) => Error::Position(format!("at index {index}: {cause}")),
                other => other,
            })?;
            match State::new(&rules, position).turn() {
                Turn::Over(outcome) => Err(Error::Position(format!(
                    "at index {index}: the game is already over ({})",
                    outcome.reason
                ))),
                _ => Ok(position),
            }
        };
        let starts = settings.positions.iter().enumerate().map(read).collect::<Result<_>>()?;
        let frame: usize = rules.observation_shape().iter().product();
        let size =
            RowSize { frame, observation: frame * settings.history, actions: rules.num_actions() };
        let row_bytes = size.observation * settings.dtype.bytes() + size.actions;
        check_bytes("the observations and masks", settings.size, row_bytes)?;
        Ok(Batch {
            workers: Workers::new(settings.threads)?,
            output: Step::empty(),
            output_size: size,
            output_is_current: false,
            rows: Vec::with_capacity(settings.size),
            plan: Plan { rules, settings, starts, size },
            random_actions: 0,
            fresh: true,
        })
    }
}

impl<R: Observe> Batch<R> {
    /// The rules.
    pub fn rules(&self) -> &R {
        &self.plan.rules
    }

    /// How it runs.
    pub fn settings(&self) -> &Settings {
        &self.plan.settings
    }

    /// Its threads, for other work on its rows.
    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Each row's position and legal actions. A seat is to act in all, and none tells of future dice.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &State<R>> + Clone + Send {
        self.rows.iter().map(|row| &row.state)
    }

    /// The earlier positions that a row's observation stacks, newest first, with their occurrences.
    pub fn past(&self, row: usize) -> Vec<(R::Position, u8)> {
        self.rows[row].past.iter().copied().collect()
    }

    /// A copy of one row's game, with its history and its future dice.
    pub fn game(&self, index: usize) -> Result<Game<R>> {
        let row = self.row(index)?;
        self.replay(index, row.game_number, &row.log)
    }

    /// The last game that ended in a row, or was cut short there.
    pub fn final_game(&self, index: usize) -> Result<Option<Game<R>>> {
        let Some(finished) = &self.row(index)?.finished else { return Ok(None) };
        let mut game = self.replay(index, finished.game_number, &finished.log)?;
        if let (None, Some(forfeit)) = (game.outcome(), finished.outcome) {
            game.end(forfeit)?;
        }
        Ok(Some(game))
    }

    fn row(&self, index: usize) -> Result<&Row<R>> {
        self.rows.get(index).ok_or_else(|| {
            Error::Argument(format!("there is no row {index} in a batch of {}", self.rows.len()))
        })
    }

    fn replay(&self, index: usize, game_number: u64, log: &[Action]) -> Result<Game<R>> {
        let (seed, start) = self.plan.origin(index, game_number);
        Game::replay(self.plan.rules.clone(), start, seed, log)
    }

    /// A uniformly random legal action for each row.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let seed = Random::branch(self.plan.settings.seed, stream::RANDOM_ACTIONS).next_u64();
        let mut random = Random::after(seed, self.random_actions);
        self.random_actions = self.random_actions.wrapping_add(self.rows.len() as u64);
        self.states().map(|state| random.pick(state.actions()).into()).collect()
    }

    /// The arrays for the games as they stand.
    pub fn observe(&mut self) -> Result<&Step> {
        self.update(|_| false, |_, _, _| {})
    }

    /// Starts new games in the chosen `rows`, or in all.
    pub fn reset(&mut self, rows: Option<&[bool]>) -> Result<&Step> {
        let chosen = self.chooser(rows)?;
        let games_on = u64::from(!std::mem::take(&mut self.fresh));
        self.update(chosen, |plan, index, row| {
            row.start(plan, index, row.game_number.wrapping_add(games_on));
        })
    }

    /// Starts over, as a new batch with this seed would.
    pub fn reseed(&mut self, seed: u64) -> Result<&Step> {
        (self.plan.settings.seed, self.random_actions, self.fresh) = (seed, 0, false);
        self.rows.iter_mut().for_each(|row| row.finished = None);
        self.update(|_| true, |plan, index, row| row.start(plan, index, 0))
    }

    /// Takes one action in each of the chosen `rows`, or in all. Other rows' actions are ignored.
    pub fn step(&mut self, actions: &[i64], rows: Option<&[bool]>) -> Result<&Step> {
        self.check_length("actions", actions.len())?;
        let chosen = self.chooser(rows)?;
        let checked = self.plan.settings.illegal == Illegal::Raise;
        if checked {
            let mut rows = self.states().zip(actions).enumerate();
            if let Some((index, (state, &action))) =
                rows.find(|&(index, (state, &action))| chosen(index) && !state.lists(action))
            {
                let cause = state.refusal(&self.plan.rules, action);
                return Err(Error::IllegalAction(format!("at index {index}: {cause}")));
            }
        }
        self.fresh = false;
        self.update(chosen, |plan, index, row| {
            if checked || row.state.lists(actions[index]) {
                row.act(plan, actions[index] as Action);
            } else {
                row.state.end(plan.rules.forfeit(row.state.position(), row.seat()));
            }
        })
    }

    /// [`Batch::step`] without the observations and masks, for players that do not read them.
    pub fn step_unseen(&mut self, actions: &[i64], rows: Option<&[bool]>) -> Result<Step> {
        let shown = std::mem::replace(&mut self.output, Step::empty());
        (self.output_size, self.output_is_current) = (RowSize::NOTHING, false);
        let stepped = self.step(actions, rows).map(drop);
        (self.output_size, self.output_is_current) = (self.plan.size, false);
        let unseen = std::mem::replace(&mut self.output, shown);
        stepped.map(|()| unseen)
    }

    /// The mover's observation after each legal move of each row, end to end, and the index of
    /// each row's first move, followed by the total.
    pub fn move_observations(&self) -> Result<(Vec<u8>, Vec<usize>)> {
        let (mut observations, mut offsets) = (Vec::new(), vec![0]);
        let entry_bytes = self.plan.settings.dtype.bytes();
        for state in self.states() {
            state.observe_moves(&self.plan.rules, self.plan.size.frame, &mut observations);
            check_bytes("the observations of all moves", observations.len(), entry_bytes)?;
            offsets.push(observations.len() / self.plan.size.frame);
        }
        Ok((observations, offsets))
    }

    /// Plays a whole move in each row, given by its place in the row's list of legal moves.
    pub fn play_listed(&mut self, places: &[i64]) -> Result<&Step> {
        self.check_length("moves", places.len())?;
        let (mut actions, mut offsets) = (Vec::new(), vec![0]);
        for (index, (state, &place)) in self.states().zip(places).enumerate() {
            let mut count = 0;
            self.plan.rules.successors(state.position(), &mut |path, _| {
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
        let play = |plan: &Plan<R>, index: usize, row: &mut Row<R>| {
            for &action in &actions[offsets[index]..offsets[index + 1]] {
                row.act(plan, action);
            }
        };
        self.update(|_| true, play)
    }

    /// Gives away the arrays of the last step.
    pub fn take_step(&mut self) -> Result<Step> {
        if !self.output_is_current {
            self.observe()?;
        }
        self.output_is_current = false;
        Ok(std::mem::replace(&mut self.output, Step::empty()))
    }

    /// Has the next step written into these arrays.
    pub fn reuse_step(&mut self, step: Step) {
        (self.output, self.output_is_current) = (step, false);
    }

    fn check_length(&self, what: &str, length: usize) -> Result<()> {
        if length == self.rows.len() {
            return Ok(());
        }
        let size = self.rows.len();
        Err(Error::Argument(format!("a batch of {size} needs {size} {what}, not {length}")))
    }

    fn chooser<'a>(
        &self,
        rows: Option<&'a [bool]>,
    ) -> Result<impl Fn(usize) -> bool + Copy + Sync + use<'a, R>> {
        self.check_length("entries in rows", rows.map_or(self.rows.len(), <[bool]>::len))?;
        Ok(move |index: usize| rows.is_none_or(|rows| rows[index]))
    }

    /// Changes the chosen rows, restarts those that end, and writes the output.
    fn update(
        &mut self,
        chosen: impl Fn(usize) -> bool + Sync,
        change: impl Fn(&Plan<R>, usize, &mut Row<R>) + Sync,
    ) -> Result<&Step> {
        self.output.fit(self.rows.len(), self.output_size, self.plan.settings.dtype)?;
        let (plan, is_current, rows_per_task) =
            (&self.plan, self.output_is_current, self.rows_per_task());
        let endings = Mutex::new(Vec::new());
        let mut writer = Writer::new(&mut self.output, self.output_size);
        let tasks = (self.rows.chunks_mut(rows_per_task).enumerate())
            .map(|(task, rows)| (task * rows_per_task, writer.take(rows.len()), rows));
        self.workers.for_each(tasks, |(first, mut writer, rows)| {
            let rewrites_all = !is_current || (first..first + rows.len()).all(&chosen);
            let cleared = rewrites_all && writer.try_clear_masks();
            let mut ended = Vec::new();
            for (offset, row) in rows.iter_mut().enumerate() {
                let index = first + offset;
                if !rewrites_all && !chosen(index) {
                    continue;
                }
                if !cleared {
                    writer.clear_mask(offset, row, is_current);
                }
                if chosen(index) {
                    change(plan, index, row);
                    if row.has_ended(plan) {
                        ended.push(row.finish(plan, index));
                    }
                }
                writer.write(&plan.rules, offset, row);
            }
            endings.lock().unwrap_or_else(PoisonError::into_inner).append(&mut ended);
        });
        self.output.report(endings.into_inner().unwrap_or_else(PoisonError::into_inner));
        self.output_is_current = true;
        Ok(&self.output)
    }

    /// Enough rows that a task outweighs the cost of waking a thread.
    fn rows_per_task(&self) -> usize {
        // Measured in bytes written; the rules' own work counts as a kilobyte.
        const TASK: usize = 1 << 19;
        const SMALLEST_SHARED_STEP: usize = 4 * TASK;
        let row = 1024 + self.plan.size.observation + self.plan.size.actions;
        if row * self.rows.len() < SMALLEST_SHARED_STEP {
            self.rows.len()
        } else {
            TASK.div_ceil(row)
        }
    }
}
