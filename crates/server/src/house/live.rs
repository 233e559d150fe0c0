//! The games that this process has in memory: those in use, and a bounded number of recent ones.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use quick_cache::sync::Cache;
use tokio::sync::watch;

use crate::game::Snapshot;
use crate::secrets::GameId;

const RECENT_GAMES: usize = 10_000;

/// What this process knows of a game. It only ever moves forward.
#[derive(Clone)]
pub enum CachedGame {
    Nothing,
    Version(Arc<Snapshot>),
    Gone,
}

/// The one place in this process that a game's writers and watchers share.
pub struct LiveGame {
    pub id: GameId,
    /// Held through a change, and given in the order of arrival, so that no flag falls ahead of a move.
    pub writing: Arc<tokio::sync::Mutex<()>>,
    /// Held while a bot thinks.
    pub thinking: tokio::sync::Mutex<()>,
    known: watch::Sender<CachedGame>,
    in_use: Arc<InUse>,
}

impl LiveGame {
    pub fn known(&self) -> CachedGame {
        self.known.borrow().clone()
    }

    pub fn version(&self) -> Option<i32> {
        match &*self.known.borrow() {
            CachedGame::Version(snapshot) => Some(snapshot.version()),
            _ => None,
        }
    }

    pub fn subscribe(&self) -> watch::Receiver<CachedGame> {
        self.known.subscribe()
    }

    /// Stores what the database has said, unless something later is known.
    pub fn learn(&self, news: CachedGame) {
        self.known.send_if_modified(|known| {
            let is_new = match (&*known, &news) {
                (CachedGame::Gone, _) => false,
                (CachedGame::Version(old), CachedGame::Version(new)) => {
                    // A clock may have been found to start later.
                    (new.version(), new.deadline()) > (old.version(), old.deadline())
                }
                _ => true,
            };
            if is_new {
                *known = news;
            }
            is_new
        });
    }
}

impl Drop for LiveGame {
    fn drop(&mut self) {
        let mut games = self.in_use.lock();
        // A successor may have taken the place already.
        if games.get(&self.id).is_some_and(|game| game.strong_count() == 0) {
            games.remove(&self.id);
        }
    }
}

/// Dropping a live game takes this lock, so none may be dropped while it is held.
type InUse = Mutex<HashMap<GameId, Weak<LiveGame>>>;

pub struct LiveGames {
    in_use: Arc<InUse>,
    recent: Cache<GameId, Arc<LiveGame>>,
}

impl LiveGames {
    pub fn new() -> LiveGames {
        LiveGames { in_use: Arc::default(), recent: Cache::new(RECENT_GAMES) }
    }

    /// The place for an id, whether or not there is such a game. Take it before asking the
    /// database, so that no commit is missed between the answer and its being stored.
    pub fn get(&self, id: GameId) -> Arc<LiveGame> {
        self.recent.get(&id).unwrap_or_else(|| self.get_in_use(id))
    }

    fn get_in_use(&self, id: GameId) -> Arc<LiveGame> {
        let mut games = self.in_use.lock();
        games.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let game = Arc::new(LiveGame {
                id,
                writing: Arc::default(),
                thinking: tokio::sync::Mutex::default(),
                known: watch::Sender::new(CachedGame::Nothing),
                in_use: self.in_use.clone(),
            });
            games.insert(id, Arc::downgrade(&game));
            game
        })
    }

    /// Keeps a game for a while after its last user has left.
    pub fn keep(&self, game: &Arc<LiveGame>) {
        self.recent.insert(game.id, game.clone());
    }

    /// The game, if somebody here watches it.
    pub fn watched(&self, id: GameId) -> Option<Arc<LiveGame>> {
        let game = self.in_use.lock().get(&id).and_then(Weak::upgrade);
        game.filter(|game| game.known.receiver_count() > 0)
    }

    pub fn ids(&self) -> Vec<GameId> {
        self.in_use.lock().keys().copied().collect()
    }
}
