//! Following one game. A watch pulls from the log at its reader's pace, so nothing queues for it.

use std::collections::VecDeque;
use std::sync::Arc;

use tokio::sync::watch;

use super::{CachedGame, House, LiveGame, display_only};
use crate::failure::{Failure, Result};
use crate::game::Snapshot;
use crate::secrets::GameId;
use crate::store::StoredGame;
use crate::workers;

/// How many events a watch that has fallen behind reads, and holds, at a time.
const PAGE: i32 = 16;

pub enum Update {
    Snapshot(Arc<Snapshot>),
    Event(Arc<Snapshot>),
    Heartbeat { version: i32 },
    Deleted { version: i32 },
}

pub struct Watch {
    house: Arc<House>,
    game: Arc<LiveGame>,
    news: watch::Receiver<CachedGame>,
    backlog: VecDeque<Update>,
    /// The last version that was sent or is in the backlog.
    reached: i32,
    has_ended: bool,
}

impl House {
    pub async fn watch(self: &Arc<Self>, id: GameId, after_version: Option<i32>) -> Result<Watch> {
        let game = self.live.get(id);
        // First, so that a hint from another replica counts from before the game is read.
        let news = game.subscribe();
        let current = self.current(&game).await?;
        let version = current.version();
        let reached = after_version.unwrap_or(version);
        if !(0..=version).contains(&reached) {
            return Err(Failure::bad_argument(format!(
                "after_version must be from 0 to the game's version, {version}, not {reached}"
            )));
        }
        let first = match after_version {
            _ if reached < version => None,
            Some(_) if !current.is_over() => Some(Update::Heartbeat { version }),
            _ => Some(Update::Snapshot(current)),
        };
        let backlog = first.into_iter().collect();
        Ok(Watch { house: self.clone(), game, news, backlog, reached, has_ended: false })
    }
}

impl Watch {
    /// The next thing to tell the client, or `None` after the end.
    pub async fn next(&mut self) -> Result<Option<Update>> {
        while self.backlog.is_empty() && !self.has_ended {
            let known = self.news.borrow_and_update().clone();
            match known {
                CachedGame::Gone => self.end_in_deletion(),
                CachedGame::Version(latest) if latest.version() == self.reached + 1 => {
                    self.push(latest)
                }
                CachedGame::Version(latest) if latest.version() > self.reached => {
                    // Boxed, to keep an idle watch small.
                    Box::pin(self.catch_up(&latest)).await?;
                }
                CachedGame::Version(latest) if latest.is_over() => self.has_ended = true,
                _ => self.wait().await?,
            }
        }
        Ok(self.backlog.pop_front())
    }

    fn push(&mut self, snapshot: Arc<Snapshot>) {
        self.reached = snapshot.version();
        self.has_ended = snapshot.is_over();
        self.backlog.push_back(Update::Event(snapshot));
    }

    fn end_in_deletion(&mut self) {
        self.has_ended = true;
        self.backlog.push_back(Update::Deleted { version: self.reached + 1 });
    }

    async fn catch_up(&mut self, latest: &Snapshot) -> Result<()> {
        let (id, setup) = (self.game.id, latest.setup.clone());
        let versions = self.reached + 1..=latest.version().min(self.reached + PAGE);
        match self.house.store.events(id, versions).await {
            Ok(events) => {
                let restore =
                    move |event| display_only(StoredGame { id, setup: setup.clone(), event });
                let page: Vec<_> =
                    workers::run(|| events.into_iter().map(restore).collect()).await?;
                page.into_iter().for_each(|snapshot| self.push(Arc::new(snapshot)));
            }
            Err(Failure::GameNotFound) => self.end_in_deletion(),
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    async fn wait(&mut self) -> Result<()> {
        tokio::select! {
            () = self.house.closing.cancelled() => return Err(Failure::ShuttingDown),
            _ = self.news.changed() => {}
            () = tokio::time::sleep(self.house.heartbeat) => {
                self.backlog.push_back(Update::Heartbeat { version: self.reached });
            }
        }
        Ok(())
    }
}
