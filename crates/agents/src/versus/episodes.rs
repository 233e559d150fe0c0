//! Who holds which seat, and the opponent's replies, wherever the games are kept.

use boardhouse_batch::{Change, Ending};
use boardhouse_catalog::{Batch, by_family};
use boardhouse_core::{Error, Random, Result, Seat};
use serde::{Deserialize, Serialize};

const MOST_UNPLAYED_GAMES: u32 = 1000;
/// The branch of a batch's seed that deals the seats, far from those of its games.
const SEATS: u64 = u64::MAX - 1;

/// A batch of games, here or on a server, and an opponent.
pub trait Contest {
    /// Makes a change, and keeps the endings in the rows that are `in_episode`.
    fn change(&mut self, change: Change<'_>, in_episode: &[bool]) -> Result<Changed>;

    /// The opponent's actions. Only those of the `waiting` rows count.
    fn replies(&mut self, waiting: &[bool]) -> Result<Vec<i64>>;

    /// Writes what the learner sees, with the endings that were kept.
    fn finish(&mut self) -> Result<()>;
}

/// What a change has led to.
pub struct Changed {
    /// The seat to act in each row, or none at all if the opponent has already replied.
    pub to_act: Vec<i8>,
    /// The rows whose games have ended.
    pub ended: Vec<usize>,
}

impl Changed {
    /// [`Contest::change`] for a local batch. It writes no observations, which nobody might read.
    pub fn locally(
        batch: &mut Batch,
        change: Change<'_>,
        in_episode: &[bool],
        kept: &mut Vec<Ending>,
    ) -> Result<Changed> {
        let step = by_family!(batch.inner_mut(), batch => batch.change_without_arrays(change))?;
        let ended = step.endings.iter().map(|ending| ending.row).collect();
        kept.extend(step.endings.into_iter().filter(|ending| in_episode[ending.row]));
        Ok(Changed { to_act: step.seat, ended })
    }
}

/// The learner's seats in a batch. A game in which it never acted is no episode.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Episodes {
    choices: Vec<Seat>,
    dealer: Random,
    seats: Vec<Seat>,
    is_learners_turn: bool,
}

impl Episodes {
    /// In each game the learner holds one of `choices`, drawn by `seed`, or with none seat 0.
    pub fn new(size: usize, choices: &[Seat], seed: u64) -> Episodes {
        let choices = if choices.is_empty() { vec![Seat::Zero] } else { choices.to_vec() };
        let (seats, dealer) = (vec![choices[0]; size], Random::branch(seed, SEATS));
        Episodes { choices, dealer, seats, is_learners_turn: false }
    }

    /// Gives the learner these seats, where they are among its choices.
    pub fn take_seats(&mut self, seats: impl Iterator<Item = Option<Seat>>) {
        for (own, seat) in self.seats.iter_mut().zip(seats) {
            *own = seat.filter(|seat| self.choices.contains(seat)).unwrap_or(*own);
        }
    }

    /// Makes the learner's change, and then the opponent's replies until the learner is to act in
    /// every row. After any error but a refusal of that change, a step is refused until a reset.
    pub fn play(&mut self, contest: &mut impl Contest, change: Change<'_>) -> Result<()> {
        let size = self.seats.len();
        let mut in_episode = match change {
            Change::Step { .. } | Change::PlayListed { .. } if !self.is_learners_turn => {
                let cause = "reset first, and again after an interruption or an opponent's error";
                return Err(Error::State(cause.into()));
            }
            Change::Step { rows: Some(rows), .. } => rows.to_vec(),
            Change::Step { .. } | Change::PlayListed { .. } => vec![true; size],
            _ => vec![false; size],
        };
        let changed = contest.change(change, &in_episode);
        if !matches!(changed, Err(Error::Argument(_) | Error::IllegalAction(_))) {
            self.is_learners_turn = false;
        }
        let (mut changed, mut games_ended) = (changed?, vec![0; size]);
        match change {
            Change::Reset { rows } => {
                self.deal((0..size).filter(|&row| rows.is_none_or(|rows| rows[row])));
            }
            Change::Reseed { seed } => {
                self.dealer = Random::branch(seed, SEATS);
                self.deal(0..size);
            }
            _ => {}
        }
        loop {
            for &row in &changed.ended {
                (in_episode[row], games_ended[row]) = (false, games_ended[row] + 1);
                if games_ended[row] > MOST_UNPLAYED_GAMES {
                    let cause = "the games keep ending before the learner's first turn";
                    return Err(Error::State(cause.into()));
                }
            }
            self.deal(changed.ended.into_iter());
            let seats = changed.to_act.iter().zip(&self.seats);
            let waiting: Vec<_> = seats.map(|(&to_act, &own)| to_act != own as i8).collect();
            if !waiting.contains(&true) {
                return contest.finish().inspect(|()| self.is_learners_turn = true);
            }
            let actions = &contest.replies(&waiting)?;
            changed =
                contest.change(Change::Step { actions, rows: Some(&waiting) }, &in_episode)?;
        }
    }

    /// Whether the last change was completed, or refused.
    pub fn is_learners_turn(&self) -> bool {
        self.is_learners_turn
    }

    pub(super) fn deal(&mut self, rows: impl Iterator<Item = usize>) {
        rows.for_each(|row| self.seats[row] = self.dealer.pick(&self.choices));
    }
}
