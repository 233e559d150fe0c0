//! What the server does unasked: flags, bots, expiry, deletion and following other replicas. Every replica
//! does all of it from what the database says, and the log lets only one of them succeed.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;

use super::{GameChange, House, LiveGame};
use crate::client::Client;
use crate::failure::{Failure, Result};
use crate::game::Command;
use crate::secrets::{GameId, Id};
use crate::store::Due;
use crate::time::{self, Millis, millis};

const FLAG_PERIOD: Duration = Duration::from_millis(100);
const PERIOD: Duration = Duration::from_secs(1);
const CLEANING_PERIOD: Duration = Duration::from_secs(600);
/// How long a bot's move is left to the replica that made it due.
const BOT_GRACE: Duration = Duration::from_secs(2);
const DELETION_MEMORY: Duration = Duration::from_secs(24 * 60 * 60);
/// How many games are attended to at once: enough to share commits, too few to delay calls.
const CONCURRENCY: usize = 8;
const GAMES_PER_ROUND: usize = 1000;
const IDS_PER_QUERY: usize = 512;
const MAX_WAITING_HINTS: usize = 10_000;

impl House {
    pub(super) fn start_upkeep(self: &Arc<Self>) {
        self.every(FLAG_PERIOD, House::enforce_deadlines);
        self.every(PERIOD, House::start_forgotten_moves);
        self.every(PERIOD, House::expire_idle_games);
        self.every(CLEANING_PERIOD, |house| async move {
            house.store.forget_deletions(ago(DELETION_MEMORY)).await
        });
        if let Some(age) = self.delete_after {
            self.every(age.clamp(PERIOD, CLEANING_PERIOD), House::delete_old_games);
        }
        self.every(PERIOD, House::follow_players);
        if self.store.peers().is_some() {
            self.every(PERIOD, |house| async move { house.refresh(house.live.ids()).await });
            self.in_background(self.clone().follow_hints());
        }
    }

    pub(super) fn in_background(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.closing.clone().run_until_cancelled_owned(Client::current().scope(task)));
    }

    /// Repeats a task. A failure has been logged where it arose, and the next round tries again.
    fn every<F: Future<Output = Result<()>> + Send + 'static>(
        self: &Arc<Self>,
        period: Duration,
        task: fn(Arc<House>) -> F,
    ) {
        let house = self.clone();
        self.in_background(async move {
            loop {
                let pause = task(house.clone()).await.map_or(period.max(PERIOD), |()| period);
                tokio::time::sleep(pause).await;
            }
        });
    }

    async fn enforce_deadlines(self: Arc<Self>) -> Result<()> {
        let due = self.due(Due::Deadline, time::now() - self.store.downtime()).await?;
        let now = self.store.arrival();
        attend_to(due, |(id, _)| {
            self.set_aside.if_it_fails(Due::Deadline, id, self.enforce(id, now))
        })
        .await
    }

    /// One at a time, so that moves go in between.
    async fn delete_old_games(self: Arc<Self>) -> Result<()> {
        let Some(cutoff) = self.delete_after.map(ago) else { return Ok(()) };
        loop {
            let mut has_deleted = false;
            for (id, _) in self.due(Due::Deletion, cutoff).await? {
                match self
                    .set_aside
                    .if_it_fails(Due::Deletion, id, self.delete(id, None, None))
                    .await
                {
                    Err(Failure::DatabaseUnavailable) => return Err(Failure::DatabaseUnavailable),
                    result => has_deleted |= result.is_ok(),
                }
            }
            if !has_deleted {
                return Ok(());
            }
        }
    }

    async fn expire_idle_games(self: Arc<Self>) -> Result<()> {
        let Some(idle) = self.expire_after else { return Ok(()) };
        attend_to(self.due(Due::Expiry, ago(idle)).await?, |(id, version)| {
            let expire = self.change(id, GameChange::at(version, Command::Expire));
            self.set_aside.if_it_fails(Due::Expiry, id, expire)
        })
        .await
    }

    /// Takes over the moves that were due when a server stopped, or that failed.
    async fn start_forgotten_moves(self: Arc<Self>) -> Result<()> {
        for (id, _) in self.due(Due::Move, ago(BOT_GRACE)).await? {
            let game = self.live.get(id);
            if game.thinking.try_lock().is_ok() {
                self.start_move(game);
            }
        }
        Ok(())
    }

    /// Games that are set aside stay first in the query's order, so a round reads past them.
    async fn due(&self, due: Due, cutoff: Millis) -> Result<Vec<(GameId, i32)>> {
        let set_aside = self.set_aside.games(due);
        let mut games = self.store.due(due, cutoff, GAMES_PER_ROUND + set_aside.len()).await?;
        games.retain(|(id, _)| !set_aside.contains(id));
        Ok(games)
    }

    async fn follow_hints(self: Arc<Self>) {
        let Some(peers) = self.store.peers() else { return };
        let (hint, mut hints) = mpsc::channel(MAX_WAITING_HINTS);
        // The poll makes up for a hint that is dropped from a full queue, or whose refresh fails.
        let listen = peers.listen(|id| _ = hint.try_send(id));
        let follow = async {
            let mut ids = Vec::new();
            while hints.recv_many(&mut ids, IDS_PER_QUERY).await > 0 {
                self.player_signals.wake(ids.iter().copied());
                let _ = self.refresh(std::mem::take(&mut ids)).await;
            }
        };
        tokio::join!(listen, follow);
    }

    /// Makes up for lost hints about the players who are watched here.
    async fn follow_players(self: Arc<Self>) -> Result<()> {
        let watched = self.player_signals.keep_watched();
        for ids in watched.chunks(IDS_PER_QUERY).filter(|_| self.store.peers().is_some()) {
            self.player_signals.wake_if_behind(self.store.latest_numbers(ids).await?);
        }
        Ok(())
    }

    /// Brings those of these games that are watched here up to date.
    async fn refresh(&self, ids: Vec<Id>) -> Result<()> {
        let watched: Vec<_> = ids.into_iter().filter_map(|id| self.live.watched(id)).collect();
        for games in watched.chunks(IDS_PER_QUERY) {
            let ids: Vec<_> = games.iter().map(|game| game.id).collect();
            let versions = self.store.versions(&ids).await?;
            let is_behind =
                |game: &&Arc<LiveGame>| game.version() != versions.get(&game.id).copied();
            let behind = games.iter().filter(is_behind).cloned().collect();
            attend_to(behind, |game: Arc<LiveGame>| async move { self.reload(&game).await })
                .await?;
        }
        Ok(())
    }
}

fn ago(duration: Duration) -> Millis {
    time::now() - millis(duration)
}

/// Attends to each game, whatever becomes of the others, for as long as the database answers.
async fn attend_to<G, T, F>(games: Vec<G>, attend: impl FnMut(G) -> F) -> Result<()>
where
    F: Future<Output = Result<T>>,
{
    let mut results = stream::iter(games).map(attend).buffer_unordered(CONCURRENCY);
    while let Some(result) = results.next().await {
        if let Err(Failure::DatabaseUnavailable) = result {
            return Err(Failure::DatabaseUnavailable);
        }
    }
    Ok(())
}
