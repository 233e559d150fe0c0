//! Following all of one player's games. Like a game's watch, it pulls at its reader's pace.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use boardhouse::Seat;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::Instant;

use super::{CachedGame, House, display_only};
use crate::failure::{Failure, Result};
use crate::game::{Credential, Snapshot};
use crate::secrets::{Digest, GameId, PlayerId};
use crate::store::PlayerEvent;
use crate::workers;

/// How many events' places a watch reads at a time.
const PAGE: usize = 64;

pub enum PlayerUpdate {
    Game {
        /// `None` in a snapshot.
        cursor: Option<i64>,
        snapshot: Arc<Snapshot>,
        seat: Seat,
        /// Whether the game waits for the player to move from here.
        is_to_move: bool,
    },
    Deleted {
        cursor: i64,
        game_id: GameId,
        version: i32,
    },
    Heartbeat {
        cursor: i64,
    },
}

/// Wakes the watches of each player. The value is the player's latest number when last polled.
#[derive(Default)]
pub struct PlayerSignals(Mutex<HashMap<PlayerId, watch::Sender<i64>>>);

impl PlayerSignals {
    pub fn wake(&self, ids: impl IntoIterator<Item = PlayerId>) {
        for id in ids {
            self.0.lock().get(&id).inspect(|signal| signal.send_modify(|_| {}));
        }
    }

    pub fn wake_if_behind(&self, latest_numbers: HashMap<PlayerId, i64>) {
        let signals = self.0.lock();
        for (id, latest) in latest_numbers {
            if let Some(signal) = signals.get(&id) {
                signal.send_if_modified(|polled| std::mem::replace(polled, latest) != latest);
            }
        }
    }

    /// Forgets the players whom nobody watches any more, and gives the others.
    pub fn keep_watched(&self) -> Vec<PlayerId> {
        let mut signals = self.0.lock();
        signals.retain(|_, signal| !signal.is_closed());
        signals.keys().copied().collect()
    }

    fn subscribe(&self, id: PlayerId) -> watch::Receiver<i64> {
        self.0.lock().entry(id).or_default().subscribe()
    }
}

pub struct PlayerWatch {
    house: Arc<House>,
    player: PlayerId,
    key_hash: Digest,
    signal: watch::Receiver<i64>,
    backlog: VecDeque<PlayerEvent>,
    /// The number of the last event that was sent or is in the backlog.
    reached: i64,
    heartbeat_time: Instant,
    /// Whether the first heartbeat, which follows the snapshots, has been sent.
    has_begun: bool,
}

impl House {
    pub async fn watch_player(
        self: &Arc<Self>,
        key: &str,
        after: Option<i64>,
    ) -> Result<PlayerWatch> {
        let key_hash = Digest::of(key.trim());
        let player = self.store.player_with_key(key_hash).await?;
        let mut signal = self.player_signals.subscribe(player);
        signal.mark_changed();
        let (reached, snapshots) = match after {
            None => self.store.unfinished_games(player).await?,
            Some(after) => {
                let latest = self.store.latest_numbers(&[player]).await?.remove(&player);
                if !(0..=latest.unwrap_or(0)).contains(&after) {
                    return Err(Failure::bad_cursor());
                }
                (after, Vec::new())
            }
        };
        Ok(PlayerWatch {
            house: self.clone(),
            player,
            key_hash,
            signal,
            backlog: snapshots.into(),
            reached,
            heartbeat_time: Instant::now(),
            has_begun: false,
        })
    }

    /// A version that is known to have been committed.
    async fn version_to_show(&self, id: GameId, version: i32) -> Result<Arc<Snapshot>> {
        if let CachedGame::Version(cached) = self.live.get(id).known()
            && cached.version() == version
        {
            return Ok(cached);
        }
        let stored = self.store.game(id, Some(version)).await?.ok_or(Failure::GameNotFound)?;
        workers::run(|| display_only(stored)).await.map(Arc::new)
    }
}

impl PlayerWatch {
    /// The next thing to tell the client.
    pub async fn next(&mut self) -> Result<PlayerUpdate> {
        let update = loop {
            if let Some(event) = self.backlog.pop_front() {
                // Boxed, to keep an idle watch small.
                match Box::pin(self.show(event)).await {
                    // A deletion comes in its turn, and a damaged game must not stop the others.
                    Err(Failure::GameNotFound | Failure::Damaged) => continue,
                    result => break result?,
                }
            }
            if !std::mem::replace(&mut self.has_begun, true) {
                break PlayerUpdate::Heartbeat { cursor: self.reached };
            }
            tokio::select! {
                biased;
                () = self.house.closing.cancelled() => return Err(Failure::ShuttingDown),
                _ = self.signal.changed() => {}
                () = tokio::time::sleep_until(self.heartbeat_time) => {
                    break PlayerUpdate::Heartbeat { cursor: self.reached };
                }
            }
            Box::pin(self.read_page()).await?;
        };
        self.heartbeat_time = Instant::now() + self.house.heartbeat;
        Ok(update)
    }

    async fn read_page(&mut self) -> Result<()> {
        let store = &self.house.store;
        let page = store.player_events(self.player, self.key_hash, self.reached, PAGE).await?;
        match page.last().and_then(|last| last.number) {
            Some(number) => self.reached = number,
            None => _ = store.player_with_key(self.key_hash).await?,
        }
        if page.len() == PAGE {
            self.signal.mark_changed();
        }
        self.backlog = page.into();
        Ok(())
    }

    async fn show(&self, event: PlayerEvent) -> Result<PlayerUpdate> {
        let PlayerEvent { number: cursor, game_id, version, is_deletion, is_latest } = event;
        if let Some(cursor) = cursor.filter(|_| is_deletion) {
            return Ok(PlayerUpdate::Deleted { cursor, game_id, version });
        }
        let snapshot = self.house.version_to_show(game_id, version).await?;
        let seat = (snapshot.seat_of(Credential::Player(self.player)))
            .map_err(|_| Failure::damaged(game_id, "it has lost one of its players"))?;
        let state = snapshot.state();
        let is_to_move = is_latest && state.seat == Some(seat) && state.due_pass.is_none();
        Ok(PlayerUpdate::Game { cursor, snapshot, seat, is_to_move })
    }
}
