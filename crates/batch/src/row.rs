//! One place in a batch, in which game follows game.

use std::collections::VecDeque;

use boardhouse_core::{
    Action, Game, Observe, Outcome, Poll, Progress, Random, Result, Rules, Seat, State, Turn,
    memory,
};
use serde::{Deserialize, Serialize};

use crate::step::RowSize;
use crate::{Ending, Packing, Settings};

/// The branches of a seed, kept apart so that no stream tells anything of another.
pub(crate) mod stream {
    pub const GAMES: u64 = 0;
    pub const RANDOM_ACTIONS: u64 = 1;
    /// Branch 0 of a game's seed picks its opening position.
    pub const OPENING_MOVES: u64 = 1;
}

const ROWS_PER_CHECK: usize = 4096;

/// What all rows share.
#[derive(Clone, Debug)]
pub(crate) struct Plan<R: Rules> {
    pub rules: R,
    pub settings: Settings,
    pub starts: Vec<R::Position>,
    /// The entries that show one position. An observation may stack several such frames.
    pub frame: usize,
    pub packing: Option<Packing>,
    pub size: RowSize,
}

impl<R: Observe> Plan<R> {
    /// Every row, in its first game.
    pub fn first_rows(&self) -> Result<Vec<Row<R>>> {
        let mut rows = Vec::new();
        memory::reserve(&mut rows, self.settings.size)?;
        let mut poll = Poll::new(&self.rules);
        for index in 0..self.settings.size {
            poll.count(1)?;
            self.check_room(index)?;
            let mut row = Row::unopened(self, index, 0);
            row.start(self, index, 0);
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

    /// Which of the `starts` a row's game has, if there are any.
    fn start_of(&self, row: usize, game_number: u64) -> Option<usize> {
        let turn = game_number.wrapping_mul(self.settings.size as u64).wrapping_add(row as u64);
        turn.checked_rem(self.starts.len() as u64).map(|index| index as usize)
    }

    /// The seed and starting position of a row's game. They depend on no other row, so results are
    /// the same on any number of threads.
    pub fn origin(&self, row: usize, game_number: u64) -> (u64, R::Position) {
        let games = Random::branch(self.settings.seed, stream::GAMES).next_u64();
        let of_row = Random::branch(games, row as u64).next_u64();
        let seed = Random::branch(of_row, game_number).next_u64();
        match self.start_of(row, game_number) {
            Some(index) => (seed, self.starts[index]),
            None => (seed, Game::opening(&self.rules, seed)),
        }
    }
}

/// A game in progress. Between steps a seat is always to act.
#[derive(Clone, Debug)]
pub(crate) struct Row<R: Rules> {
    pub state: State<R>,
    /// How many games this row has had before.
    pub game_number: u64,
    /// Every action and chance outcome since the starting position.
    pub log: Vec<Action>,
    /// The actions taken since the opening moves.
    pub steps: u32,
    /// The last game that ended here, or was cut short.
    pub finished: Option<Finished>,
    dice: Random,
    /// The positions before the last few actions, newest first, with their occurrences.
    pub past: VecDeque<(R::Position, u8)>,
}

/// A game that has left its row. Pickles hold this, so fields may be added but never changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finished {
    pub game_number: u64,
    pub log: Vec<Action>,
    /// The log alone does not show a forfeit.
    pub outcome: Option<Outcome>,
}

impl<R: Observe> Row<R> {
    /// A row at the start of a game, before any roll or opening move.
    pub fn unopened(plan: &Plan<R>, index: usize, game_number: u64) -> Row<R> {
        let (seed, start) = plan.origin(index, game_number);
        let (state, dice) = (State::new(&plan.rules, start), Random::new(seed));
        let (log, past) = (Vec::new(), VecDeque::new());
        Row { state, game_number, log, steps: 0, finished: None, dice, past }
    }

    /// Starts the row's game with this number.
    pub fn start(&mut self, plan: &Plan<R>, index: usize, game_number: u64) {
        let (seed, start) = plan.origin(index, game_number);
        self.game_number = game_number;
        let mut random = Random::branch(seed, stream::OPENING_MOVES);
        let first_actions = (plan.start_of(index, game_number))
            .and_then(|start| plan.settings.first_actions.get(start));
        // An opening that ends the game is tried again, shorter.
        let mut moves = plan.settings.opening_moves;
        loop {
            self.state.jump(&plan.rules, start, Progress::Irreversible);
            self.log.clear();
            self.past.clear();
            self.dice = Random::new(seed);
            for &action in first_actions.into_iter().flatten() {
                self.record(plan, action);
            }
            self.roll_if_due(&plan.rules);
            match self.open(plan, moves, &mut random) {
                Ok(()) => break,
                Err(survived) => moves = survived.min(moves - 1),
            }
        }
        self.steps = 0;
    }

    /// Plays random moves. If one ends the game, says how many came before it.
    fn open(&mut self, plan: &Plan<R>, moves: u32, random: &mut Random) -> Result<(), u32> {
        let mut pick = |state: &State<R>| {
            (plan.rules.stakes_keeping_action(state.position()))
                .filter(|_| plan.settings.openings_keep_stakes)
                .unwrap_or_else(|| random.pick(state.actions()))
        };
        for played in 0..moves {
            while self.act(plan, pick(&self.state)) == Progress::MidMove {}
            if let Turn::Over(_) = self.state.turn() {
                return Err(played);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn prefetch(&self) {
        self.state.prefetch();
        memory::prefetch_end(&self.log);
    }

    /// The seat to act.
    #[inline]
    pub fn seat(&self) -> Seat {
        if self.state.turn() == Turn::Seat(Seat::One) { Seat::One } else { Seat::Zero }
    }

    /// Takes a legal action, and rolls any dice that follow it.
    #[inline]
    pub fn act(&mut self, plan: &Plan<R>, action: Action) -> Progress {
        let progress = self.record(plan, action);
        self.steps = self.steps.saturating_add(1);
        self.roll_if_due(&plan.rules);
        progress
    }

    /// Applies a listed action or chance outcome, and nothing after it.
    #[inline(always)]
    pub fn record(&mut self, plan: &Plan<R>, action: Action) -> Progress {
        if self.state.turn() == Turn::Chance {
            self.dice.next_u64();
        } else if plan.settings.history > 1 {
            self.past.truncate(plan.settings.history - 2);
            self.past.push_front((*self.state.position(), self.state.occurrences()));
        }
        self.log.push(action);
        self.state.advance(&plan.rules, action)
    }

    #[inline]
    fn roll_if_due(&mut self, rules: &R) {
        while rules.has_chance() && self.state.turn() == Turn::Chance {
            let outcome = self.state.draw_chance(rules, &mut self.dice);
            self.log.push(outcome);
            self.state.advance(rules, outcome);
        }
    }

    /// Whether the game is over or has reached the step cap.
    #[inline]
    pub fn has_ended(&self, plan: &Plan<R>) -> bool {
        matches!(self.state.turn(), Turn::Over(_))
            || plan.settings.max_steps.is_some_and(|cap| self.steps >= cap)
    }

    /// Reports the game that has ended, and starts the next.
    #[cold]
    pub fn finish(&mut self, plan: &Plan<R>, index: usize, scratch: &mut [u8]) -> Ending {
        let (outcome, seat): (Option<Outcome>, _) = match self.state.turn() {
            Turn::Over(outcome) => (Some(outcome), None),
            _ => (None, Some(self.seat())),
        };
        let mut observations = vec![0; 2 * plan.size.observation];
        for (seat, out) in
            Seat::BOTH.into_iter().zip(observations.chunks_mut(plan.size.observation))
        {
            self.show(plan, seat, scratch, out);
        }
        let spare_log = self.finished.take().map(|older| older.log).unwrap_or_default();
        let log = std::mem::replace(&mut self.log, spare_log);
        self.finished = Some(Finished { game_number: self.game_number, log, outcome });
        self.start(plan, index, self.game_number.wrapping_add(1));
        Ending { row: index, outcome, seat, observations }
    }

    /// Writes `seat`'s observation as bytes. If it is to be packed, `scratch` has room for it.
    #[inline]
    pub fn show(&self, plan: &Plan<R>, seat: Seat, scratch: &mut [u8], out: &mut [u8]) {
        let Some(packing) = &plan.packing else { return self.observe(plan, seat, out) };
        self.observe(plan, seat, scratch);
        packing.pack(scratch, out);
    }

    /// Writes `seat`'s view of the position and of those before it.
    #[inline(always)]
    pub fn observe(&self, plan: &Plan<R>, seat: Seat, out: &mut [u8]) {
        let &Plan { ref rules, frame, .. } = plan;
        let (newest, older) = out.split_at_mut(frame);
        rules.observe(self.state.position(), seat, self.state.occurrences(), newest);
        if !older.is_empty() {
            let (known, before_the_start) = older.split_at_mut(self.past.len() * frame);
            for ((position, occurrences), out) in self.past.iter().zip(known.chunks_mut(frame)) {
                rules.observe(position, seat, *occurrences, out);
            }
            before_the_start.fill(0);
        }
    }
}
