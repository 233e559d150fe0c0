//! Hosting games: reading them through a cache, changing them through the log, and doing what is
//! due when no client asks.

mod changes;
mod tables;
mod upkeep;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub use changes::Change;
use tables::{Known, Table, Tables};
pub use watch::Sighting;

use crate::failure::{Failure, Result};
use crate::game::{Event, Snapshot};
use crate::metrics::Metrics;
use crate::secrets::GameId;
use crate::settings::Settings;
use crate::store::{Filter, Store, StoredGame};
use crate::workers::{self, Lane};

/// How many whole histories are read at once, which bounds their memory and their connections.
const HISTORIES: usize = 3;

pub struct House {
    store: Store,
    tables: Tables,
    bots: Lane,
    histories: Semaphore,
    metrics: Arc<Metrics>,
    max_moves: i32,
    heartbeat: Duration,
    expire_after: Option<Duration>,
    /// Cancelled when the server begins to shut down.
    closing: CancellationToken,
}

impl House {
    pub async fn open(
        settings: &Settings,
        metrics: Arc<Metrics>,
        closing: CancellationToken,
    ) -> anyhow::Result<Arc<House>> {
        let house = Arc::new(House {
            store: Store::open(&settings.database).await?,
            tables: Tables::new(),
            bots: Lane::new(),
            histories: Semaphore::new(HISTORIES),
            metrics,
            max_moves: settings.max_moves,
            heartbeat: settings.heartbeat,
            expire_after: settings.expire_after,
            closing,
        });
        house.start_upkeep();
        Ok(house)
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// A game as it stands, with every change that any replica has acknowledged.
    pub async fn read(&self, id: GameId) -> Result<Arc<Snapshot>> {
        self.current(&self.tables.get(id)).await
    }

    /// Every event up to a snapshot's.
    pub async fn history(&self, snapshot: &Snapshot) -> Result<Vec<Event>> {
        let _place = self.histories.acquire().await.map_err(Failure::internal)?;
        self.store.events(snapshot.id, 0..=snapshot.version()).await
    }

    /// Games to show, not to play on. They bypass the cache, which is for games in play.
    pub async fn list(&self, filter: &Filter, limit: i32) -> Result<Vec<Snapshot>> {
        let games = self.store.list(filter, limit).await?;
        workers::run(|| games.into_iter().map(for_show).collect()).await
    }

    async fn current(&self, table: &Arc<Table>) -> Result<Arc<Snapshot>> {
        if self.store.peers().is_some()
            && let Some(cached) = table.version()
            && self.store.versions(&[table.id]).await?.get(&table.id) != Some(&cached)
        {
            return self.reload(table).await;
        }
        self.cached(table).await
    }

    /// A game as this process last saw it. Another replica may have changed it since.
    async fn cached(&self, table: &Arc<Table>) -> Result<Arc<Snapshot>> {
        match table.known() {
            Known::Version(snapshot) => Ok(snapshot),
            Known::Gone => Err(Failure::GameNotFound),
            Known::Nothing => self.reload(table).await,
        }
    }

    async fn reload(&self, table: &Arc<Table>) -> Result<Arc<Snapshot>> {
        // Boxed, so that the many futures that seldom come here stay small.
        Box::pin(async {
            let Some(StoredGame { id, setup, event }) = self.store.game(table.id).await? else {
                table.learn(Known::Gone);
                return Err(Failure::GameNotFound);
            };
            let earlier = self.store.repetition_window(id, &event).await?;
            let restore = move || Snapshot::restore(id, setup, event, earlier);
            let snapshot = Arc::new(workers::run(restore).await?);
            table.learn(Known::Version(snapshot.clone()));
            self.tables.keep(table);
            Ok(snapshot)
        })
        .await
    }
}

/// A snapshot that lacks its repetition window, and so must never be played on.
fn for_show(stored: StoredGame) -> Result<Snapshot> {
    Snapshot::restore(stored.id, stored.setup, stored.event, Vec::new())
}
