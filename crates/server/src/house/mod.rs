//! Hosting games: reading them through a cache, changing them through the log, and doing what is
//! due when no client asks.

mod bot_moves;
mod changes;
mod commits;
mod live;
mod player_watch;
mod players;
mod set_aside;
mod storage;
mod upkeep;
mod watch;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use boardhouse::search::Agent;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use bot_moves::BotQueues;
pub use commits::{GameChange, Guard};
use live::{CachedGame, LiveGame, LiveGames};
use player_watch::PlayerSignals;
pub use player_watch::PlayerUpdate;
use set_aside::SetAside;
use storage::StorageQuota;
pub use watch::Update;

use crate::bots::Bots;
use crate::failure::{Failure, Result};
use crate::game::{Event, Snapshot};
use crate::metrics::Metrics;
use crate::secrets::GameId;
use crate::settings::Settings;
use crate::shares::Shares;
use crate::store::{Filter, Store, StoredGame};
use crate::workers::{self, JobQueue};

/// How many whole histories are read at once, which bounds their memory and their connections.
const HISTORIES: usize = 3;

pub struct House {
    store: Store,
    live: LiveGames,
    player_signals: PlayerSignals,
    set_aside: SetAside,
    bots: Arc<Bots>,
    /// Named bots' agents between moves, so that a move need not start a program or load a model.
    idle_agents: Mutex<HashMap<String, Vec<Agent>>>,
    bot_queues: BotQueues,
    /// For replaying the records of new games.
    records: JobQueue,
    histories: Shares,
    storage: StorageQuota,
    /// Held while a late clock is stored, so that a slow database gets little more to do.
    amending: tokio::sync::Mutex<()>,
    metrics: Arc<Metrics>,
    max_moves: i32,
    heartbeat: Duration,
    expire_after: Option<Duration>,
    delete_after: Option<Duration>,
    /// Cancelled when the server begins to shut down.
    closing: CancellationToken,
}

/// One page of a list of games.
#[derive(Default)]
pub struct Page {
    /// To show, not to play on.
    pub games: Vec<Snapshot>,
    pub damaged: Vec<GameId>,
    /// The last game's id, if there are more.
    pub continues_after: Option<GameId>,
}

impl House {
    pub async fn open(
        settings: &Settings,
        metrics: Arc<Metrics>,
        closing: CancellationToken,
    ) -> anyhow::Result<Arc<House>> {
        let bots = Arc::new(Bots::new(&settings.bots)?);
        let house = Arc::new(House {
            store: Store::open(settings).await?,
            live: LiveGames::new(),
            player_signals: PlayerSignals::default(),
            set_aside: SetAside::default(),
            bots,
            idle_agents: Mutex::default(),
            bot_queues: BotQueues::new(),
            records: JobQueue::new(),
            histories: Shares::of_turns(HISTORIES, HISTORIES - 1),
            storage: StorageQuota::new(settings.max_stored_mib),
            amending: Default::default(),
            metrics,
            max_moves: settings.max_moves,
            heartbeat: settings.heartbeat,
            expire_after: settings.expire_after,
            delete_after: settings.delete_after,
            closing,
        });
        house.start_upkeep();
        Ok(house)
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn bots(&self) -> &Arc<Bots> {
        &self.bots
    }

    /// A game as it stands, with every change that any replica has acknowledged.
    pub async fn read(&self, id: GameId) -> Result<Arc<Snapshot>> {
        self.current(&self.live.get(id)).await
    }

    /// Every event up to a snapshot's.
    pub async fn history(&self, snapshot: &Snapshot) -> Result<Vec<Event>> {
        let _place = self.histories.take().await;
        self.store.events(snapshot.id, 0..=snapshot.version()).await
    }

    /// It bypasses the cache, which is for games in play.
    pub async fn list(&self, filter: &Filter, size: i32) -> Result<Page> {
        // One more than is asked for shows whether there is another page.
        let mut ids = self.store.list(filter, size + 1).await?;
        let has_more = ids.len() > size as usize;
        ids.truncate(size as usize);
        let Some(&last) = ids.last() else { return Ok(Page::default()) };
        let (mut stored, is_over) = (self.store.games(&ids).await?, filter.is_over);
        workers::run(move || {
            let mut page = Page { continues_after: has_more.then_some(last), ..Page::default() };
            for id in ids {
                match stored.remove(&id).map(|game| game.and_then(display_only)).transpose() {
                    // It may have ended, or been deleted, since its id was read.
                    Ok(game) => {
                        page.games.extend(game.filter(|game| is_over != Some(!game.is_over())))
                    }
                    Err(Failure::Damaged) => page.damaged.push(id),
                    Err(failure) => return Err(failure),
                }
            }
            Ok(page)
        })
        .await
    }

    async fn current(&self, game: &Arc<LiveGame>) -> Result<Arc<Snapshot>> {
        if self.store.peers().is_some()
            && let Some(cached) = game.version()
            && self.store.versions(&[game.id]).await?.get(&game.id) != Some(&cached)
        {
            return self.reload(game).await;
        }
        self.cached(game).await
    }

    /// A game as this process last saw it. Another replica may have changed it since.
    async fn cached(&self, game: &Arc<LiveGame>) -> Result<Arc<Snapshot>> {
        match game.known() {
            CachedGame::Version(snapshot) => Ok(snapshot),
            CachedGame::Gone => Err(Failure::GameNotFound),
            CachedGame::Nothing => self.reload(game).await,
        }
    }

    async fn reload(&self, game: &Arc<LiveGame>) -> Result<Arc<Snapshot>> {
        // Boxed, so that the many futures that seldom come here stay small.
        Box::pin(async {
            let Some(stored) = self.store.game(game.id, None).await? else {
                game.learn(CachedGame::Gone);
                return Err(Failure::GameNotFound);
            };
            let earlier = self.store.repetition_window(&stored).await?;
            let restore = move || Snapshot::restore(stored.id, stored.setup, stored.event, earlier);
            let snapshot = Arc::new(workers::run(restore).await?);
            game.learn(CachedGame::Version(snapshot.clone()));
            self.live.keep(game);
            Ok(snapshot)
        })
        .await
    }
}

/// A snapshot that lacks its repetition window, and so must never be played on.
fn display_only(stored: StoredGame) -> Result<Snapshot> {
    Snapshot::restore(stored.id, stored.setup, stored.event, Vec::new())
}
