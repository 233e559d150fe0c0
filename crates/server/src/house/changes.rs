//! Everything that writes: creating, changing and deleting games.

use std::sync::Arc;
use std::time::Duration;

use boardhouse::Seat;
use tracing::Instrument;

use super::{CachedGame, House, LiveGame, display_only};
use crate::failure::{Failure, Result};
use crate::game::{Command, Credential, NewEvents, NewGame, Snapshot};
use crate::secrets::{Digest, GameId, Receipt, Secret};
use crate::store::StoredGame;
use crate::time::{self, Millis, millis};
use crate::workers;

const USUAL_WAIT_FOR_PLAYERS: Duration = Duration::from_secs(24 * 60 * 60);

/// A command, and the conditions on it.
pub struct GameChange {
    pub command: Command,
    pub guard: Guard,
    pub receipt: Option<Receipt>,
}

/// Where the caller takes the game to stand.
#[derive(Clone, Copy, Default)]
pub struct Guard {
    pub version: Option<i32>,
    pub move_count: Option<i32>,
}

impl Guard {
    pub fn version(version: Option<i32>) -> Guard {
        Guard { version, move_count: None }
    }

    fn check(self, snapshot: &Snapshot) -> Result<()> {
        let (version, move_count) = (snapshot.version(), snapshot.state().move_count());
        if let Some(expected) = self.version.filter(|&expected| expected != version) {
            return Err(Failure::StaleVersion { expected, current: version });
        }
        if let Some(expected) = self.move_count.filter(|&expected| expected != move_count) {
            return Err(Failure::StaleMoveCount { expected, current: move_count });
        }
        Ok(())
    }
}

impl GameChange {
    /// A change that the server decided on when it saw this version.
    pub(super) fn at(version: i32, command: Command) -> GameChange {
        GameChange { command, guard: Guard::version(Some(version)), receipt: None }
    }
}

impl House {
    /// A new game and each seat's token or invitation, or those that this request id got before.
    pub async fn create(
        self: &Arc<Self>,
        mut new: NewGame,
        request_id: &str,
    ) -> Result<(Arc<Snapshot>, [String; 2])> {
        let receipt = Receipt::new(request_id, "create", &new);
        for player in &mut new.players {
            self.fill_in_name(player).await?;
        }
        let usual = self.expire_after.unwrap_or(Duration::MAX).min(USUAL_WAIT_FOR_PLAYERS);
        let has_open_seat = new.players.iter().any(|player| player.open);
        new.join_within = has_open_seat.then(|| new.join_within.unwrap_or(millis(usual)));

        let secret = Secret::new(request_id)?;
        let tokens = |id| Seat::BOTH.map(|seat| secret.seat_token(id, seat));
        let now = time::now();
        let id = GameId::new(now)?;
        let (hashes, bots, max_moves) =
            (tokens(id).map(Digest::of), self.bots.clone(), self.max_moves);
        let creation = workers::run(move || {
            let creation = new.create(id, hashes, now, max_moves)?;
            for bot in new.players.iter().filter_map(|player| player.bot.as_ref()) {
                bots.find(bot, creation.snapshot.game.spec())?;
            }
            Ok(creation)
        })
        .await?;
        let snapshot = (self.exclusively(self.live.get(id), move |house, game| async move {
            match house.append(&game, creation, receipt).await? {
                Some(created) => Ok(created),
                None => house.first_creation(receipt).await,
            }
        }))
        .await?;
        let tokens = tokens(snapshot.id);
        Ok((snapshot, tokens))
    }

    async fn first_creation(&self, receipt: Option<Receipt>) -> Result<Arc<Snapshot>> {
        let receipt = receipt.ok_or_else(|| Failure::internal("a new game's id was taken"))?;
        let stored = self.store.game_created_by(receipt.key).await?;
        first_result(stored.ok_or(Failure::GameNotFound)?, receipt).await
    }

    /// Makes the change that `change_by` gives for the seat that `credential` stands for.
    pub async fn act(
        self: &Arc<Self>,
        id: GameId,
        credential: Credential,
        change_by: impl FnOnce(Seat) -> GameChange,
    ) -> Result<Arc<Snapshot>> {
        let game = self.live.get(id);
        let seat = match self.cached(&game).await?.seat_of(credential) {
            Ok(seat) => seat,
            // Another replica may have seated the caller, or deleted the game.
            Err(_) => self.current(&game).await?.seat_of(credential)?,
        };
        let change = change_by(seat);
        self.exclusively(game, move |house, game| async move {
            house.commit(&game, change, Some(credential)).await
        })
        .await
    }

    /// Makes a change for the operator, or for the server itself.
    pub async fn change(self: &Arc<Self>, id: GameId, change: GameChange) -> Result<Arc<Snapshot>> {
        self.exclusively(self.live.get(id), |house, game| async move {
            house.commit(&game, change, None).await
        })
        .await
    }

    /// Commits any pass, flag fall or expiry that is due.
    pub(super) async fn enforce(self: &Arc<Self>, id: GameId) -> Result<()> {
        self.exclusively(self.live.get(id), |house, game| async move {
            let current = house.current(&game).await?;
            house.commit_what_is_due(&game, current).await.map(drop)
        })
        .await
    }

    pub async fn delete(
        self: &Arc<Self>,
        id: GameId,
        expected_version: Option<i32>,
        receipt: Option<Receipt>,
    ) -> Result<()> {
        self.exclusively(self.live.get(id), move |house, game| async move {
            let (store, key) = (&house.store, receipt.map(|receipt| receipt.key));
            if let Some(players) = store.delete(id, expected_version, key).await? {
                game.learn(CachedGame::Gone);
                house.player_signals.wake(players);
                tracing::info!(game = %id, "game deleted");
                return Ok(());
            }
            if let Some(key) = key
                && store.was_deleted_by(id, key).await?
            {
                return Ok(());
            }
            Err(match (expected_version, store.versions(&[id]).await?.get(&id)) {
                (Some(expected), Some(&current)) => Failure::StaleVersion { expected, current },
                _ => Failure::GameNotFound,
            })
        })
        .await
    }

    /// Runs `write` as the game's only writer, and to its end: a caller that is cancelled between
    /// a commit and the wake-up would otherwise leave the cache stale and the watchers waiting.
    async fn exclusively<T, F>(
        self: &Arc<Self>,
        game: Arc<LiveGame>,
        write: impl FnOnce(Arc<House>, Arc<LiveGame>) -> F,
    ) -> Result<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let writing = game.writing.clone().lock_owned().await;
        let write = write(self.clone(), game);
        let task = async move {
            let _writing = writing;
            write.await
        };
        workers::join(tokio::spawn(task.in_current_span())).await
    }

    /// Tries the change on the cached version, so that a success needs one write and no read. If
    /// that fails, the database says whether it was a retry, a stale cache or a true refusal.
    async fn commit(
        self: &Arc<Self>,
        game: &Arc<LiveGame>,
        change: GameChange,
        credential: Option<Credential>,
    ) -> Result<Arc<Snapshot>> {
        // Checked at each version, since a token may have been replaced meanwhile.
        let admit =
            |snapshot: &Snapshot| credential.map(|shown| snapshot.seat_of(shown)).transpose();
        let mut base = self.cached(game).await?;
        loop {
            let now;
            (base, now) = self.commit_what_is_due(game, base).await?;
            let attempt = match admit(&base).and(change.guard.check(&base)) {
                Ok(()) => self.after(&base, change.command.clone(), now).await,
                Err(refusal) => Err(refusal),
            };
            let (refusal, latest) = match attempt {
                Ok(next) => match self.append(game, next, change.receipt).await? {
                    Some(committed) => return Ok(committed),
                    None => (None, self.reload(game).await?),
                },
                Err(refusal) => (Some(refusal), self.current(game).await?),
            };
            admit(&latest)?;
            // Asked after `latest` was read, so a first try that it reflects cannot be missed.
            if let Some(receipt) = change.receipt
                && let Some(event) = self.store.event_caused_by(base.id, receipt.key).await?
            {
                let stored = StoredGame { id: base.id, setup: base.setup.clone(), event };
                return first_result(stored, receipt).await;
            }
            if latest.version() == base.version() {
                return Err(refusal.unwrap_or_else(|| log_has_no_place(&base)));
            }
            base = latest;
        }
    }

    /// Gives the game after all that was due, and a time at which nothing more was.
    async fn commit_what_is_due(
        self: &Arc<Self>,
        game: &Arc<LiveGame>,
        mut base: Arc<Snapshot>,
    ) -> Result<(Arc<Snapshot>, Millis)> {
        loop {
            let now = base.next_time();
            let Some((command, time)) = base.due(now) else { return Ok((base, now)) };
            let next = self.after(&base, command, time).await?;
            let latest = match self.append(game, next, None).await? {
                Some(committed) => committed,
                None => self.reload(game).await?,
            };
            if latest.version() == base.version() {
                return Err(log_has_no_place(&base));
            }
            base = latest;
        }
    }

    async fn after(
        &self,
        base: &Arc<Snapshot>,
        command: Command,
        now: Millis,
    ) -> Result<NewEvents> {
        let history = if command.needs_history() { self.history(base).await? } else { Vec::new() };
        // Most moves take less time than waking a worker does.
        let is_quick = history.is_empty() && !base.game.spec().has_slow_positions();
        let (base, max_moves) = (base.clone(), self.max_moves);
        let job = move || base.after(&command, &history, now, max_moves);
        let snapshot = if is_quick { job() } else { workers::run(job).await }?;
        Ok(NewEvents { earlier: Vec::new(), snapshot })
    }

    /// Commits an addition and makes it known, unless the log has no place for it.
    async fn append(
        self: &Arc<Self>,
        game: &Arc<LiveGame>,
        NewEvents { earlier, snapshot: mut next }: NewEvents,
        receipt: Option<Receipt>,
    ) -> Result<Option<Arc<Snapshot>>> {
        next.event.fingerprint = receipt.map(|receipt| receipt.fingerprint);
        let next = Arc::new(next);
        if !self.store.append(earlier, &next, receipt.map(|receipt| receipt.key)).await? {
            return Ok(None);
        }
        game.learn(CachedGame::Version(next.clone()));
        self.live.keep(game);
        self.player_signals.wake(next.player_ids());
        self.metrics.count_event(next.event.kind);
        let (kind, version) = (next.event.kind.name(), next.version());
        tracing::debug!(game = %next.id, version, kind, "event committed");
        if next.is_servers_turn() {
            self.start_move(game.clone());
        }
        Ok(Some(next))
    }
}

fn log_has_no_place(base: &Snapshot) -> Failure {
    Failure::damaged(base.id, "its log has an event after the one that should be the latest")
}

/// What a request got the first time, if this is really the same request.
async fn first_result(stored: StoredGame, receipt: Receipt) -> Result<Arc<Snapshot>> {
    if stored.event.fingerprint != Some(receipt.fingerprint) {
        return Err(Failure::RequestIdReused);
    }
    workers::run(|| display_only(stored)).await.map(Arc::new)
}
