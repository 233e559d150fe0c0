//! How a change becomes an event: what is due comes first, and nobody is charged for the wait.

use std::sync::Arc;

use tokio::sync::OwnedMutexGuard;
use tracing::Instrument;

use super::{CachedGame, House, LiveGame, display_only};
use crate::client::Client;
use crate::failure::{Failure, Result};
use crate::game::{Command, Credential, Snapshot};
use crate::secrets::Receipt;
use crate::store::{EventRow, RecordPage, StoredGame};
use crate::time::{self, Arrival, Millis, Moment};
use crate::workers;

/// How long a fallen flag waits for what another replica may be committing: a move that came in
/// time, or a clock that started late.
const FLAG_GRACE: Millis = 500;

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

/// Until when the seat to move is charged.
#[derive(Clone, Copy)]
pub(super) enum Timing {
    Arrived(Arrival),
    /// A bot is charged for this long, however long it waited.
    Thought(Millis),
}

impl Timing {
    fn clock_time(self, base: &Snapshot, now: Moment) -> Millis {
        match self {
            Timing::Arrived(arrival) => arrival.clock_time(now),
            Timing::Thought(length) => now.clock_time().min(base.turn_start() + length),
        }
    }
}

/// Runs `write` as its game's only writer, and to its end: a caller that is cancelled between a
/// commit and the wake-up would otherwise leave the cache stale and the watchers waiting.
pub(super) async fn to_the_end<T: Send + 'static>(
    writing: OwnedMutexGuard<()>,
    write: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    let task = async move {
        let _writing = writing;
        write.await
    };
    workers::join(tokio::spawn(Client::current().scope(task).in_current_span())).await
}

impl House {
    /// The present. Only a game with a deadline needs to know the downtime, which may take a write.
    pub(super) async fn now(&self, has_deadline: bool) -> Result<Moment> {
        if has_deadline {
            self.store.now().await
        } else {
            Ok(Moment { time: time::now(), downtime: 0 })
        }
    }

    /// Tries the change on the cached version, so that a success needs one write and no read. If
    /// that fails, the database says whether it was a retry, a stale cache or a true refusal.
    pub(super) async fn commit(
        self: &Arc<Self>,
        game: &Arc<LiveGame>,
        change: GameChange,
        credential: Option<Credential>,
        timing: Timing,
    ) -> Result<Arc<Snapshot>> {
        // Checked at each version, since a token may have been replaced meanwhile.
        let admit =
            |snapshot: &Snapshot| credential.map(|shown| snapshot.seat_of(shown)).transpose();
        let mut base = self.cached(game).await?;
        loop {
            let now;
            (base, now) = self.commit_what_is_due(game, base, timing).await?;
            let arrived = timing.clock_time(&base, now);
            let has_room = credential.map_or(Ok(()), |_| self.storage.allow_change());
            let attempt = match admit(&base).and(change.guard.check(&base)).and(has_room) {
                Ok(()) => self.after(&base, change.command.clone(), arrived, now).await,
                Err(refusal) => Err(refusal),
            };
            let (refusal, latest) = match attempt {
                Ok(next) => match self.append(game, next, Vec::new(), change.receipt).await? {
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

    /// Gives the game after all that was due before a command with this timing, and the present.
    pub(super) async fn commit_what_is_due(
        self: &Arc<Self>,
        game: &Arc<LiveGame>,
        mut base: Arc<Snapshot>,
        timing: Timing,
    ) -> Result<(Arc<Snapshot>, Moment)> {
        let mut has_waited = self.store.peers().is_none();
        loop {
            let now = self.now(base.deadline().is_some()).await?;
            let Some((command, arrived)) = base.due(timing.clock_time(&base, now)) else {
                return Ok((base, now));
            };
            if let (Command::TimeOut(_), false) = (&command, has_waited) {
                let latest = self.current(game).await?;
                if latest.version() > base.version() {
                    base = latest;
                    continue;
                }
                let since =
                    if let Timing::Arrived(arrival) = timing { arrival.time } else { now.time };
                tokio::time::sleep(time::duration(since + FLAG_GRACE - now.time)).await;
                (base, has_waited) = (self.reload(game).await?, true);
                continue;
            }
            let next = self.after(&base, command, arrived, now).await?;
            let latest = match self.append(game, next, Vec::new(), None).await? {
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
        arrived: Millis,
        now: Moment,
    ) -> Result<Snapshot> {
        let history = if command.needs_history() { self.history(base).await? } else { Vec::new() };
        // Most moves take less time than waking a worker does.
        let is_quick = history.is_empty() && !base.game.spec().has_slow_positions();
        let (base, max_moves) = (base.clone(), self.max_moves);
        let job = move || base.after(&command, &history, arrived, now, max_moves);
        if is_quick { job() } else { workers::run(job).await }
    }

    /// Commits an event and makes it known, unless the log has no place for it.
    pub(super) async fn append(
        self: &Arc<Self>,
        game: &Arc<LiveGame>,
        mut next: Snapshot,
        record: Vec<RecordPage>,
        receipt: Option<Receipt>,
    ) -> Result<Option<Arc<Snapshot>>> {
        next.event.fingerprint = receipt.map(|receipt| receipt.fingerprint);
        let row = EventRow::new(&next, record, receipt.map(|receipt| receipt.key));
        let bytes = row.bytes();
        if !self.store.append(row).await? {
            return Ok(None);
        }
        self.storage.charge(bytes);
        // If this fails, the downtime will make up for the commit.
        let committed = self.now(next.flag_time().is_some()).await;
        let is_late = committed.is_ok_and(|now| next.start_clock(now.clock_time()));
        let next = Arc::new(next);
        game.learn(CachedGame::Version(next.clone()));
        self.live.keep(game);
        self.player_signals.wake(next.player_ids());
        if is_late {
            self.amend(game.clone(), next.clone());
        } else {
            self.announce(&next);
        }
        self.metrics.count_event(next.event.kind);
        let (kind, version) = (next.event.kind.name(), next.version());
        tracing::debug!(game = %next.id, version, kind, "event committed");
        if next.is_servers_turn() {
            self.start_move(game.clone());
        }
        Ok(Some(next))
    }

    /// Stores a clock that started late, before other replicas are told to read it.
    fn amend(self: &Arc<Self>, game: Arc<LiveGame>, snapshot: Arc<Snapshot>) {
        let house = self.clone();
        tokio::spawn(async move {
            let _amending = house.amending.lock().await;
            if game.version() == Some(snapshot.version()) {
                let _ = house.store.amend(&snapshot).await;
                house.announce(&snapshot);
            }
        });
    }

    fn announce(&self, snapshot: &Snapshot) {
        self.store.announce(std::iter::once(snapshot.id).chain(snapshot.player_ids()));
    }
}

fn log_has_no_place(base: &Snapshot) -> Failure {
    Failure::damaged(base.id, "its log has an event after the one that should be the latest")
}

/// What a request got the first time, if this is really the same request.
pub(super) async fn first_result(stored: StoredGame, receipt: Receipt) -> Result<Arc<Snapshot>> {
    if stored.event.fingerprint != Some(receipt.fingerprint) {
        return Err(Failure::RequestIdReused);
    }
    workers::run(|| display_only(stored)).await.map(Arc::new)
}
