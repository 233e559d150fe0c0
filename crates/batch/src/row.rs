//! What a row has on the CPU beyond its game: the last that ended, and observations in any form.

use boardhouse_core::{
    Action, Error, Notation, Observe, Outcome, Poll, Result, Rules, Seat, State, Turn, memory,
    parse_position,
};
use boardhouse_kernels::{self as kernels, Heap, RowSettings, Start};
use serde::{Deserialize, Serialize};

use crate::step::RowSize;
use crate::{Ending, Packing, Settings};

const ROWS_PER_CHECK: usize = 4096;

/// The games that a batch's settings ask for, checked and read.
#[derive(Clone, Debug)]
pub struct Schedule<R: Rules> {
    /// How they run.
    pub settings: RowSettings,
    /// Where they begin, unless that is as the variant does.
    pub starts: Vec<Start<R::Position>>,
    /// The actions and rolls of all `starts`.
    pub first_actions: Vec<Action>,
}

impl<R: Observe + Notation> Schedule<R> {
    /// Checks the settings, and reads their positions.
    pub fn new(rules: &R, settings: &Settings) -> Result<Schedule<R>> {
        settings.check()?;
        let (mut poll, mut first_actions) = (Poll::new(rules), Vec::new());
        let read = |(index, text): (usize, &String)| {
            poll.count(1)?;
            let position = parse_position(rules, text).map_err(|error| match error {
                Error::Position(cause) => Error::Position(format!("at index {index}: {cause}")),
                other => other,
            })?;
            let (mut state, first) = (State::new(rules, position), first_actions.len());
            for &action in settings.first_actions.get(index).into_iter().flatten() {
                state.advance(rules, state.check_action(rules, action.into())?);
                first_actions.push(action);
            }
            match state.turn() {
                Turn::Over(outcome) => Err(Error::Position(format!(
                    "at index {index}: the game is already over ({})",
                    outcome.reason
                ))),
                _ => Ok(Start { position, actions: [first, first_actions.len()] }),
            }
        };
        let starts = settings.positions.iter().enumerate().map(read).collect::<Result<_>>()?;
        let settings = RowSettings {
            size: settings.size,
            frame: rules.observation_shape().iter().product(),
            history: settings.history as u32,
            max_steps: settings.max_steps.unwrap_or(0),
            opening_moves: settings.opening_moves,
            openings_keep_stakes: settings.openings_keep_stakes,
        };
        Ok(Schedule { settings, starts, first_actions })
    }
}

/// What all rows share.
#[derive(Clone, Debug)]
pub(crate) struct Shared<R: Rules> {
    pub rules: R,
    pub settings: Settings,
    pub schedule: Schedule<R>,
    pub packing: Option<Packing>,
    pub size: RowSize,
}

impl<R: Observe> Shared<R> {
    #[inline]
    pub fn plan(&self) -> kernels::Plan<'_, R> {
        let Schedule { settings, starts, first_actions } = &self.schedule;
        let (rules, seed) = (&self.rules, self.settings.seed);
        kernels::Plan { rules, seed, settings, starts, first_actions }
    }

    /// The entries that show one position. An observation may stack several such frames.
    #[inline]
    pub fn frame(&self) -> usize {
        self.schedule.settings.frame
    }

    /// Every row, in its first game.
    pub fn first_rows(&self) -> Result<Vec<Row<R>>> {
        let mut rows = Vec::new();
        memory::reserve(&mut rows, self.settings.size)?;
        let mut poll = Poll::new(&self.rules);
        for index in 0..self.settings.size {
            poll.count(1)?;
            self.check_room(index)?;
            let mut row = Row::new(self);
            row.game.start(&self.plan(), index, 0);
            rows.push(row);
        }
        Ok(rows)
    }

    /// Whether the rows' small allocations could add up to all the memory that there is.
    pub fn is_large(&self) -> bool {
        self.settings.size >= 4 * ROWS_PER_CHECK
    }

    /// In work on row after row of a large batch, makes sure now and then that memory is left.
    #[inline]
    pub fn check_room(&self, row: usize) -> Result<()> {
        if row.is_multiple_of(ROWS_PER_CHECK) && self.is_large() {
            memory::check_room(0)
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Row<R: Rules> {
    pub game: kernels::Row<R>,
    /// The last game that ended here, or was cut short.
    pub finished: Option<Finished>,
}

/// A game that has left its row. Pickles hold this, so fields may be added but never changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Finished {
    pub game_number: u64,
    pub log: Vec<Action>,
    /// The log alone does not show a forfeit.
    pub outcome: Option<Outcome>,
}

impl<R: Observe> Row<R> {
    /// A row that is yet to be started.
    pub fn new(shared: &Shared<R>) -> Row<R> {
        let game = kernels::Row::new(&shared.rules, shared.schedule.settings.history, &mut Heap);
        Row { game, finished: None }
    }

    #[inline]
    pub fn state(&self) -> &State<R> {
        self.game.state()
    }

    #[inline]
    pub fn prefetch(&self) {
        self.state().prefetch();
        memory::prefetch_end(&self.game.log);
    }

    /// Reports the game that has ended, and starts the next.
    #[cold]
    pub fn finish(&mut self, shared: &Shared<R>, index: usize, scratch: &mut [u8]) -> Ending {
        let (outcome, seat): (Option<Outcome>, _) = match self.state().turn() {
            Turn::Over(outcome) => (Some(outcome), None),
            _ => (None, Some(self.game.now.seat())),
        };
        let mut observations = vec![0; 2 * shared.size.observation];
        for (seat, out) in
            Seat::BOTH.into_iter().zip(observations.chunks_mut(shared.size.observation))
        {
            self.show(shared, seat, scratch, out);
        }
        let finished = self.finished.get_or_insert_default();
        (finished.game_number, finished.outcome) = (self.game.game_number, outcome);
        self.game.log[..].clone_into(&mut finished.log);
        self.game.start(&shared.plan(), index, self.game.game_number.wrapping_add(1));
        Ending { row: index, outcome, seat, observations }
    }

    /// Writes `seat`'s observation as bytes. If it is to be packed, `scratch` has room for it.
    #[inline]
    pub fn show(&self, shared: &Shared<R>, seat: Seat, scratch: &mut [u8], out: &mut [u8]) {
        let Some(packing) = &shared.packing else { return self.observe(shared, seat, out) };
        self.observe(shared, seat, scratch);
        packing.pack(scratch, out);
    }

    /// Writes `seat`'s view of the position and of those before it.
    #[inline(always)]
    pub fn observe(&self, shared: &Shared<R>, seat: Seat, out: &mut [u8]) {
        self.game.now.observe(&shared.rules, seat, shared.frame(), out);
    }
}
