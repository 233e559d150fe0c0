//! Games whose upkeep has failed. They are tried again ever more rarely, so that they neither hold
//! up the others nor flood the log.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::failure::{Failure, Result};
use crate::secrets::GameId;
use crate::store::Due;

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

struct Backoff {
    since: Instant,
    length: Duration,
}

#[derive(Default)]
pub struct SetAside(Mutex<HashMap<(Due, GameId), Backoff>>);

impl SetAside {
    /// Runs a task, and sets its game aside if the fault lies with that game.
    pub async fn if_it_fails<T>(
        &self,
        due: Due,
        id: GameId,
        task: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let result = task.await;
        if let Err(
            cause @ (Failure::Damaged
            | Failure::Internal
            | Failure::UnknownBot(_)
            | Failure::BotUnavailable),
        ) = &result
        {
            let mut pauses = self.0.lock();
            let length = pauses.get(&(due, id)).map_or(FIRST_PAUSE, |last| 2 * last.length);
            let length = length.min(LONGEST_PAUSE);
            pauses.insert((due, id), Backoff { since: Instant::now(), length });
            tracing::warn!(game = %id, %cause, seconds = length.as_secs(), "a game is set aside");
        }
        result
    }

    /// The games that are not to be tried now.
    pub fn games(&self, due: Due) -> HashSet<GameId> {
        let mut pauses = self.0.lock();
        // One that has not failed again is repaired or deleted.
        pauses.retain(|_, pause| pause.since.elapsed() < pause.length + LONGEST_PAUSE);
        let paused = pauses.iter().filter(|(_, pause)| pause.since.elapsed() < pause.length);
        paused.filter(|((kind, _), _)| *kind == due).map(|(&(_, id), _)| id).collect()
    }
}
