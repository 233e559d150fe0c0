//! What the server does unasked: flags, bots, expiry, and following other replicas. Every replica
//! does all of it from what the database says, and the log lets only one of them succeed.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;

use super::{Change, House, Table};
use crate::failure::{Failure, Result};
use crate::game::Command;
use crate::secrets::GameId;
use crate::store::Due;
use crate::time::{self, Millis, millis};

const FLAG_PERIOD: Duration = Duration::from_millis(100);
const PERIOD: Duration = Duration::from_secs(1);
const CLEANING_PERIOD: Duration = Duration::from_secs(600);
/// How long a bot's move is left to the replica that made it due.
const BOT_GRACE: Duration = Duration::from_secs(2);
const DELETION_MEMORY: Duration = Duration::from_secs(24 * 60 * 60);
/// How many games are attended to at once: enough to share commits, too few to crowd out calls.
const CONCURRENCY: usize = 8;
const IDS_PER_QUERY: usize = 512;
const MAX_WAITING_HINTS: usize = 10_000;

impl House {
    pub(super) fn start_upkeep(self: &Arc<Self>) {
        self.every(FLAG_PERIOD, House::call_flags);
        self.every(PERIOD, House::wake_forgotten_bots);
        self.every(PERIOD, House::expire_idle_games);
        self.every(CLEANING_PERIOD, |house| async move {
            house.store.forget_deletions(ago(DELETION_MEMORY)).await
        });
        if self.store.peers().is_some() {
            self.every(PERIOD, |house| async move { house.refresh(house.tables.ids()).await });
            self.in_background(self.clone().follow_hints());
        }
    }

    fn in_background(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.closing.clone().run_until_cancelled_owned(task));
    }

    /// Repeats a chore. A failure has been logged where it arose, and the next round tries again.
    fn every<F: Future<Output = Result<()>> + Send + 'static>(
        self: &Arc<Self>,
        period: Duration,
        chore: fn(Arc<House>) -> F,
    ) {
        let house = self.clone();
        self.in_background(async move {
            loop {
                let pause = chore(house.clone()).await.map_or(period.max(PERIOD), |()| period);
                tokio::time::sleep(pause).await;
            }
        });
    }

    async fn call_flags(self: Arc<Self>) -> Result<()> {
        let due = self.store.due(Due::Flag, time::now()).await?;
        attend_to(due, |(id, _)| self.check_flag(self.tables.get(id))).await
    }

    async fn expire_idle_games(self: Arc<Self>) -> Result<()> {
        let Some(idle) = self.expire_after else { return Ok(()) };
        let due = self.store.due(Due::Expiry, ago(idle)).await?;
        attend_to(due, |(id, version)| {
            self.change(self.tables.get(id), Change::at(version, Command::Expire))
        })
        .await
    }

    /// Takes over the moves that were due when a server stopped, or that failed.
    async fn wake_forgotten_bots(self: Arc<Self>) -> Result<()> {
        for (id, _) in self.store.due(Due::BotMove, ago(BOT_GRACE)).await? {
            let table = self.tables.get(id);
            if table.thinking.try_lock().is_ok() {
                self.wake_bot(table);
            }
        }
        Ok(())
    }

    pub(super) fn wake_bot(self: &Arc<Self>, table: Arc<Table>) {
        let house = self.clone();
        self.in_background(async move {
            if let Err(cause) = house.play_bot(&table).await {
                tracing::debug!(game = %table.id, %cause, "a bot's move was not made");
            }
        });
    }

    /// Makes one move. Whatever changes the game meanwhile wakes the bot again.
    async fn play_bot(self: &Arc<Self>, table: &Arc<Table>) -> Result<()> {
        let _thinking = table.thinking.lock().await;
        let current = self.current(table).await?;
        let Some((seat, level)) = current.bot_to_move() else { return Ok(()) };
        let (version, watched, closing) = (current.version(), table.clone(), self.closing.clone());
        let is_moot = move || closing.is_cancelled() || watched.version() != Some(version);
        let text = self.bots.run(move || level.choose(&current.game, is_moot)).await?;
        self.change(table.clone(), Change::at(version, Command::Move(seat, text))).await.map(drop)
    }

    async fn follow_hints(self: Arc<Self>) {
        let Some(peers) = self.store.peers() else { return };
        let (hint, mut hints) = mpsc::channel(MAX_WAITING_HINTS);
        // The poll makes up for a hint that finds no room, or whose refresh fails.
        let listen = peers.listen(|id| _ = hint.try_send(id));
        let follow = async {
            let mut ids = Vec::new();
            while hints.recv_many(&mut ids, IDS_PER_QUERY).await > 0 {
                let _ = self.refresh(std::mem::take(&mut ids)).await;
            }
        };
        tokio::join!(listen, follow);
    }

    /// Brings those of these games that are watched here up to date.
    async fn refresh(&self, ids: Vec<GameId>) -> Result<()> {
        let watched: Vec<_> = ids.into_iter().filter_map(|id| self.tables.watched(id)).collect();
        for tables in watched.chunks(IDS_PER_QUERY) {
            let ids: Vec<_> = tables.iter().map(|table| table.id).collect();
            let versions = self.store.versions(&ids).await?;
            let is_behind =
                |table: &&Arc<Table>| table.version() != versions.get(&table.id).copied();
            let behind = tables.iter().filter(is_behind).cloned().collect();
            attend_to(behind, |table: Arc<Table>| async move { self.reload(&table).await }).await?;
        }
        Ok(())
    }
}

fn ago(duration: Duration) -> Millis {
    time::now() - millis(duration)
}

/// Attends to each game, whatever becomes of the others. One that changed meanwhile is no failure.
async fn attend_to<G, T, F>(games: Vec<G>, attend: impl FnMut(G) -> F) -> Result<()>
where
    F: Future<Output = Result<T>>,
{
    let mut results = stream::iter(games).map(attend).buffer_unordered(CONCURRENCY);
    let mut overall = Ok(());
    while let Some(result) = results.next().await {
        match result {
            Ok(_) | Err(Failure::GameNotFound | Failure::StaleVersion { .. }) => {}
            Err(Failure::DatabaseUnavailable) => return Err(Failure::DatabaseUnavailable),
            Err(failure) => overall = Err(failure),
        }
    }
    overall
}
