//! Making a batch, and looking at its games.

use boardhouse_core::{Action, Error, Game, Notation, Observe, Poll, Result, State, memory};
use boardhouse_kernels::{Timeline, random_action_stream};

use crate::limits::check_bytes;
use crate::row::{Row, Schedule, Shared};
use crate::step::RowSize;
use crate::{Packing, Settings, Step, Workers};

/// Many games of one variant, stepped together.
#[derive(Clone, Debug)]
pub struct Batch<R: Observe> {
    pub(crate) shared: Shared<R>,
    pub(crate) rows: Vec<Row<R>>,
    /// How many random actions have been drawn.
    pub(crate) random_actions: u64,
    /// Whether the first games are still untouched, so that a reset keeps them.
    pub(crate) fresh: bool,
    pub(crate) workers: Workers,
    pub(crate) output: Step,
    /// How much of each row `output` shows.
    pub(crate) output_size: RowSize,
    /// Whether `output` shows the rows as they stand, so that only changes need writing.
    pub(crate) output_is_current: bool,
}

impl<R: Observe + Notation> Batch<R> {
    /// Checks the settings and starts the games.
    pub fn new(rules: R, settings: Settings) -> Result<Batch<R>> {
        let mut batch = Batch::without_rows(rules, settings)?;
        batch.rows = batch.shared.first_rows()?;
        Ok(batch)
    }

    /// The arrays are made by the first call that shows them, so damaged data costs no memory.
    pub(crate) fn without_rows(rules: R, settings: Settings) -> Result<Batch<R>> {
        let schedule = Schedule::new(&rules, &settings)?;
        let frame = schedule.settings.frame;
        let packing = (settings.packed)
            .then(|| Packing::new(&rules.observation_high().repeat(settings.history)));
        let actions = rules.num_actions();
        let (observation, action_mask, packed_mask) = match &packing {
            Some(packing) => (packing.bytes(), 0, actions.div_ceil(8)),
            None => (frame * settings.history, actions, 0),
        };
        let size = RowSize { observation, action_mask, packed_mask };
        let row_bytes = observation * settings.dtype.bytes() + action_mask + packed_mask;
        check_bytes("the observations and masks", settings.size, row_bytes)?;
        Ok(Batch {
            workers: Workers::new(settings.threads)?,
            output: Step::empty(),
            output_size: size,
            output_is_current: false,
            rows: Vec::new(),
            shared: Shared { rules, settings, schedule, packing, size },
            random_actions: 0,
            fresh: true,
        })
    }
}

impl<R: Observe> Batch<R> {
    /// The rules.
    pub fn rules(&self) -> &R {
        &self.shared.rules
    }

    /// How it runs.
    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    /// How its observations are packed, if they are.
    pub fn packing(&self) -> Option<&Packing> {
        self.shared.packing.as_ref()
    }

    /// Its threads, for other work on its rows.
    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Each row's position and legal actions. A seat is to act in all, and none tells of future dice.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &State<R>> + Clone + Send {
        self.rows.iter().map(Row::state)
    }

    /// Where a row stands, with the earlier positions that its observation stacks.
    pub fn timeline(&self, row: usize) -> &Timeline<R> {
        &self.rows[row].game.now
    }

    /// How many actions and rolls each row's game has had.
    pub fn log_lengths(&self) -> Vec<usize> {
        self.rows.iter().map(|row| row.game.log.len()).collect()
    }

    /// What the last change wrote.
    pub fn last_step(&self) -> &Step {
        &self.output
    }

    /// The number of legal moves in all rows. Counting stops once it is above `most`.
    pub fn count_moves(&self, most: usize) -> Result<usize> {
        let (mut count, mut poll) = (0, Poll::new(&self.shared.rules));
        for state in self.states() {
            poll.count(1)?;
            self.shared.rules.successors(state.position(), &mut |_, _| count += 1);
            if count > most {
                break;
            }
        }
        Ok(count)
    }

    /// A copy of one row's game, with its history and its future dice.
    pub fn game(&self, index: usize) -> Result<Game<R>> {
        let row = self.row(index)?;
        self.replay(index, row.game.game_number, &row.game.log)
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
        let (seed, start, _) = self.shared.plan().origin(index, game_number);
        Game::replay(self.shared.rules.clone(), start, seed, log)
    }

    /// A uniformly random legal action for each row.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let (seed, drawn) = (self.shared.settings.seed, self.random_actions);
        self.random_actions = drawn.wrapping_add(self.rows.len() as u64);
        let (mut actions, per_task) = (vec![0; self.rows.len()], self.rows_per_glance());
        let tasks = actions.chunks_mut(per_task).zip(self.rows.chunks(per_task)).enumerate();
        self.workers.for_each_by_shares(tasks, |(task, (actions, rows))| {
            let mut random =
                random_action_stream(seed, drawn.wrapping_add((task * per_task) as u64));
            for (action, row) in actions.iter_mut().zip(rows) {
                *action = random.pick(row.state().actions()).into();
            }
        });
        actions
    }

    /// Replaces `observations` by the mover's after each legal move of each row, end to end. It gives
    /// the index of each row's first move, followed by the total.
    pub fn observe_moves<T: From<u8>>(&self, observations: &mut Vec<T>) -> Result<Vec<usize>> {
        let (mut offsets, mut of_row) = (vec![0], Vec::new());
        memory::reserve(&mut offsets, self.rows.len())?;
        observations.clear();
        let mut poll = Poll::new(&self.shared.rules);
        for state in self.states() {
            poll.count(1)?;
            of_row.clear();
            state.observe_moves(&self.shared.rules, self.shared.frame(), &mut of_row);
            let entries = observations.len() + of_row.len();
            check_bytes("the observations of all moves", entries, size_of::<T>())?;
            memory::reserve(observations, of_row.len())?;
            observations.extend(of_row.iter().map(|&entry| T::from(entry)));
            offsets.push(entries / self.shared.frame());
        }
        if self.shared.is_large() {
            memory::check_room(0)?;
        }
        Ok(offsets)
    }

    /// Says of a row whether `rows` includes it. `None` includes all.
    pub fn chooser<'a>(
        &self,
        rows: Option<&'a [bool]>,
    ) -> Result<impl Fn(usize) -> bool + Copy + Sync + use<'a, R>> {
        self.check_length("entries in rows", rows.map_or(self.rows.len(), <[bool]>::len))?;
        Ok(move |index: usize| rows.is_none_or(|rows| rows[index]))
    }

    pub(crate) fn check_length(&self, what: &str, length: usize) -> Result<()> {
        if length == self.rows.len() {
            return Ok(());
        }
        let size = self.rows.len();
        Err(Error::Argument(format!("a batch of {size} needs {size} {what}, not {length}")))
    }
}
