//! The games that this process has in memory: those in use, and a bounded number of recent ones.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use quick_cache::sync::Cache;
use tokio::sync::watch;

use crate::game::Snapshot;
use crate::secrets::GameId;

const RECENT_GAMES: usize = 10_000;

/// What this process knows of a game. It only ever moves forward.
#[derive(Clone)]
pub enum Known {
    Nothing,
    Version(Arc<Snapshot>),
    Gone,
}

/// The one place in this process where a game's writers and watchers meet.
pub struct Table {
    pub id: GameId,
    /// Held through a change, so that local writers queue instead of racing in the database.
    pub writing: Arc<tokio::sync::Mutex<()>>,
    /// Held while a bot thinks.
    pub thinking: tokio::sync::Mutex<()>,
    known: watch::Sender<Known>,
    in_use: Arc<InUse>,
}

impl Table {
    pub fn known(&self) -> Known {
        self.known.borrow().clone()
    }

    pub fn version(&self) -> Option<i32> {
        match &*self.known.borrow() {
            Known::Version(snapshot) => Some(snapshot.version()),
            _ => None,
        }
    }

    pub fn subscribe(&self) -> watch::Receiver<Known> {
        self.known.subscribe()
    }

    /// Takes in what the database has said, unless it is old news.
    pub fn learn(&self, news: Known) {
        self.known.send_if_modified(|known| {
            let is_new = match (&*known, &news) {
                (Known::Gone, _) => false,
                (Known::Version(old), Known::Version(new)) => new.version() > old.version(),
                _ => true,
            };
            if is_new {
                *known = news;
            }
            is_new
        });
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let mut tables = self.in_use.lock();
        // A successor may have taken the place already.
        if tables.get(&self.id).is_some_and(|table| table.strong_count() == 0) {
            tables.remove(&self.id);
        }
    }
}

/// Dropping a table takes this lock, so none may be dropped while it is held.
#[derive(Default)]
struct InUse(Mutex<HashMap<GameId, Weak<Table>>>);

impl InUse {
    fn lock(&self) -> MutexGuard<'_, HashMap<GameId, Weak<Table>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Tables {
    in_use: Arc<InUse>,
    recent: Cache<GameId, Arc<Table>>,
}

impl Tables {
    pub fn new() -> Tables {
        Tables { in_use: Arc::default(), recent: Cache::new(RECENT_GAMES) }
    }

    /// The table for an id, whether or not there is such a game. Take it before asking the
    /// database, so that no commit can slip by between the answer and the table's learning it.
    pub fn get(&self, id: GameId) -> Arc<Table> {
        self.recent.get(&id).unwrap_or_else(|| self.get_in_use(id))
    }

    fn get_in_use(&self, id: GameId) -> Arc<Table> {
        let mut tables = self.in_use.lock();
        tables.get(&id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let table = Arc::new(Table {
                id,
                writing: Arc::default(),
                thinking: tokio::sync::Mutex::default(),
                known: watch::Sender::new(Known::Nothing),
                in_use: self.in_use.clone(),
            });
            tables.insert(id, Arc::downgrade(&table));
            table
        })
    }

    /// Keeps a table for a while after its last user has left.
    pub fn keep(&self, table: &Arc<Table>) {
        self.recent.insert(table.id, table.clone());
    }

    /// The game's table, if somebody here watches it.
    pub fn watched(&self, id: GameId) -> Option<Arc<Table>> {
        let table = self.in_use.lock().get(&id).and_then(Weak::upgrade);
        table.filter(|table| table.known.receiver_count() > 0)
    }

    pub fn ids(&self) -> Vec<GameId> {
        self.in_use.lock().keys().copied().collect()
    }
}
