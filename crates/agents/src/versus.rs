//! A batch of two-player games as single-player episodes.

use boardhouse_batch::{Change, Ending, Step};
use boardhouse_catalog::{Batch, by_family};
use boardhouse_core::{Error, Random, Result, Seat};

use crate::Agent;

const MOST_UNPLAYED_GAMES: u32 = 1000;
/// The branch of a batch's seed that deals the seats, far from those of its games.
const SEATS: u64 = u64::MAX - 1;

/// A batch in which a learner holds one seat of each game, and an agent the other.
///
/// In every [`Step`] the learner is to act in all rows. Its rewards and endings tell of the games
/// that ended since the learner last acted. After an error that is no refusal of the learner's
/// actions, call [`Versus::reset`].
#[derive(Clone, Debug)]
pub struct Versus {
    batch: Batch,
    choices: Vec<Seat>,
    dealer: Random,
    seats: Vec<i64>,
    phase: Phase,
    /// Who plays the other seat. It may be replaced at any time.
    pub opponent: Agent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    LearnersTurn,
    Unsettled,
    OpponentFailed,
}

impl Versus {
    /// In each game the learner holds one of `seats`, drawn by the batch's seed, or with none seat 0.
    pub fn new(batch: Batch, opponent: Agent, seats: &[Seat]) -> Result<Versus> {
        let mut versus = Versus::midway(batch, opponent, seats);
        versus.deal(0..versus.seats.len());
        versus.observe()?;
        Ok(versus)
    }

    /// The games.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// The arrays for the games as they stand.
    pub fn observe(&mut self) -> Result<&Step> {
        self.change(Change::Nothing)
    }

    /// Starts new games in `rows`, or in all.
    pub fn reset(&mut self, rows: Option<&[bool]>) -> Result<&Step> {
        self.change(Change::Reset { rows })
    }

    /// Takes the learner's actions in `rows`, or in all, and then the opponent's replies.
    pub fn step(&mut self, actions: &[i64], rows: Option<&[bool]>) -> Result<&Step> {
        self.change(Change::Step { actions, rows })
    }

    fn deal(&mut self, rows: impl Iterator<Item = usize>) {
        rows.for_each(|row| self.seats[row] = self.dealer.pick(&self.choices) as i64);
    }
}

/// For the service.
#[doc(hidden)]
impl Versus {
    /// The learner keeps each seat that is to act, if it is among `seats`. Nobody moves yet.
    pub fn midway(batch: Batch, opponent: Agent, seats: &[Seat]) -> Versus {
        let choices = if seats.is_empty() { vec![Seat::Zero] } else { seats.to_vec() };
        let kept =
            |seat: Option<Seat>| seat.filter(|it| choices.contains(it)).unwrap_or(choices[0]);
        let seats = by_family!(batch.inner(), batch => {
            batch.states().map(|state| kept(state.turn().seat()) as i64).collect()
        });
        let dealer = Random::branch(batch.settings().seed, SEATS);
        Versus { batch, choices, dealer, seats, phase: Phase::Unsettled, opponent }
    }

    /// Makes the learner's change, and then the opponent's replies. A new seed is the opponent's too.
    pub fn change(&mut self, change: Change<'_>) -> Result<&Step> {
        let is_move = matches!(change, Change::Step { .. } | Change::PlayListed { .. });
        if is_move && self.phase != Phase::LearnersTurn {
            return Err(Error::State("the opponent's last turn was cut short; reset first".into()));
        }
        let begun = Round::begin(&mut self.batch, change);
        if matches!(begun, Ok(_) | Err(Error::Interrupted)) {
            self.phase = Phase::Unsettled;
        }
        let (mut round, all) = (begun?, 0..self.seats.len());
        match change {
            Change::Reset { rows } => self.deal(all.filter(|&row| rows.is_none_or(|it| it[row]))),
            Change::Reseed { seed } => {
                self.opponent = self.opponent.clone().with_seed(seed);
                self.dealer = Random::branch(seed, SEATS);
                self.deal(all);
            }
            _ => {}
        }
        loop {
            self.deal(round.last.endings.iter().map(|ending| ending.row));
            let Some(waiting) = round.waiting(&self.seats) else { break };
            let actions = self.opponent.actions(&self.batch, Some(&waiting));
            let actions = actions.inspect_err(|_| self.phase = Phase::OpponentFailed)?;
            round.reply(&mut self.batch, &actions, &waiting)?;
        }
        round.finish(&mut self.batch).inspect(|_| self.phase = Phase::LearnersTurn)
    }

    /// Whether the last error was the opponent's own.
    pub fn has_opponent_failed(&self) -> bool {
        self.phase == Phase::OpponentFailed
    }
}

/// The learner's change, and the opponent's replies until the learner is to act in every row. A
/// game in which the learner never acted is no episode, and its end is not reported.
pub struct Round {
    /// What the last change led to, without observations or masks.
    pub last: Step,
    is_playing: Vec<bool>,
    endings: Vec<Ending>,
    games_ended: Vec<u32>,
}

impl Round {
    /// Makes the learner's change.
    pub fn begin(batch: &mut Batch, change: Change<'_>) -> Result<Round> {
        let last = by_family!(batch.inner_mut(), batch => batch.change_without_arrays(change))?;
        let is_playing = match change {
            Change::Step { rows: Some(rows), .. } => rows.to_vec(),
            Change::Step { .. } | Change::PlayListed { .. } => vec![true; batch.size()],
            _ => vec![false; batch.size()],
        };
        Ok(Round { last, is_playing, endings: Vec::new(), games_ended: vec![0; batch.size()] })
    }

    /// The rows in which the opponent is to act, given the learner's `seats`, unless there are none.
    pub fn waiting(&self, seats: &[i64]) -> Option<Vec<bool>> {
        let waits = self.last.seat.iter().zip(seats).map(|(&actor, &own)| i64::from(actor) != own);
        Some(waits.collect::<Vec<_>>()).filter(|rows| rows.contains(&true))
    }

    /// Takes the opponent's actions in these `rows`.
    pub fn reply(&mut self, batch: &mut Batch, actions: &[i64], rows: &[bool]) -> Result<()> {
        self.collect_endings()?;
        let change = Change::Step { actions, rows: Some(rows) };
        self.last = by_family!(batch.inner_mut(), batch => batch.change_without_arrays(change))?;
        Ok(())
    }

    /// What the learner sees, with the episodes that have ended.
    pub fn finish(mut self, batch: &mut Batch) -> Result<&Step> {
        self.collect_endings()?;
        by_family!(batch.inner_mut(), batch => batch.observe_after(self.endings))
    }

    fn collect_endings(&mut self) -> Result<()> {
        for ending in self.last.endings.drain(..) {
            self.games_ended[ending.row] += 1;
            if self.games_ended[ending.row] > MOST_UNPLAYED_GAMES {
                let cause = "the games keep ending before the learner's first turn";
                return Err(Error::State(cause.into()));
            }
            if std::mem::take(&mut self.is_playing[ending.row]) {
                self.endings.push(ending);
            }
        }
        Ok(())
    }
}
