//! A batch of two-player games as single-player episodes.

mod episodes;

use std::mem::take;

use boardhouse_batch::{Change, Ending, Step};
use boardhouse_catalog::{Batch, by_family};
use boardhouse_core::{Result, Seat};
pub use episodes::{Changed, Contest, Episodes};

use crate::Agent;

/// A batch in which a learner holds one seat of each game, and an agent the other.
///
/// In every [`Step`] the learner is to act in all rows. Its rewards and endings tell of the games
/// that ended since the learner last acted. After an error that is no refusal of the learner's
/// actions, call [`Versus::reset`].
#[derive(Clone, Debug)]
pub struct Versus {
    batch: Batch,
    episodes: Episodes,
    has_opponent_failed: bool,
    /// Who plays the other seat. It may be replaced at any time.
    pub opponent: Agent,
}

impl Versus {
    /// In each game the learner holds one of `seats`, drawn by the batch's seed, or with none seat 0.
    pub fn new(batch: Batch, opponent: Agent, seats: &[Seat]) -> Result<Versus> {
        let mut versus = Versus::midway(batch, opponent, seats);
        versus.episodes.deal(0..versus.batch.size());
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
}

/// For the service.
#[doc(hidden)]
impl Versus {
    /// The learner keeps each seat that is to act, if it is among `seats`. Nobody moves yet.
    pub fn midway(batch: Batch, opponent: Agent, seats: &[Seat]) -> Versus {
        let mut episodes = Episodes::new(batch.size(), seats, batch.settings().seed);
        by_family!(batch.inner(), batch => {
            episodes.take_seats(batch.states().map(|state| state.turn().seat()));
        });
        Versus { batch, episodes, has_opponent_failed: false, opponent }
    }

    /// Makes the learner's change, and then the opponent's replies. A new seed is the opponent's too.
    pub fn change(&mut self, change: Change<'_>) -> Result<&Step> {
        let Versus { batch, episodes, has_opponent_failed, opponent } = self;
        if let Change::Reseed { seed } = change {
            *opponent = opponent.clone().with_seed(seed);
        }
        *has_opponent_failed = false;
        let endings = Vec::new();
        episodes
            .play(&mut AgentContest { batch, opponent, has_opponent_failed, endings }, change)?;
        Ok(batch.last_step())
    }

    /// Whether the last error was the opponent's own.
    pub fn has_opponent_failed(&self) -> bool {
        self.has_opponent_failed
    }
}

struct AgentContest<'a> {
    batch: &'a mut Batch,
    opponent: &'a mut Agent,
    has_opponent_failed: &'a mut bool,
    endings: Vec<Ending>,
}

impl Contest for AgentContest<'_> {
    fn change(&mut self, change: Change<'_>, in_episode: &[bool]) -> Result<Changed> {
        Changed::locally(self.batch, change, in_episode, &mut self.endings)
    }

    fn replies(&mut self, waiting: &[bool]) -> Result<Vec<i64>> {
        let actions = self.opponent.actions(self.batch, Some(waiting));
        actions.inspect_err(|_| *self.has_opponent_failed = true)
    }

    fn finish(&mut self) -> Result<()> {
        self.batch.observe_after(take(&mut self.endings)).map(drop)
    }
}
