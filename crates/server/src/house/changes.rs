//! Everything that writes: creating, changing and deleting games.

use std::sync::Arc;

use boardhouse::Seat;

use super::{House, Known, Table, for_show};
use crate::failure::{Failure, Result};
use crate::game::{Command, NewGame, Snapshot};
use crate::secrets::{Digest, GameId, Receipt, random_bytes, seat_token};
use crate::store::StoredGame;
use crate::{time, workers};

/// A command, and the conditions on it.
pub struct Change {
    pub command: Command,
    pub expected_version: Option<i32>,
    pub receipt: Option<Receipt>,
}

impl Change {
    /// A change that the server decided on when it saw this version.
    pub(super) fn at(version: i32, command: Command) -> Change {
        Change { command, expected_version: Some(version), receipt: None }
    }
}

impl House {
    /// A new game and its seat tokens, or those that this request id got before.
    pub async fn create(
        self: &Arc<Self>,
        new: NewGame,
        request_id: &str,
    ) -> Result<(Arc<Snapshot>, [String; 2])> {
        let receipt = Receipt::new(request_id, "create", &new);
        let secret = match receipt {
            Some(_) => request_id.as_bytes().to_vec(),
            None => random_bytes::<32>()?.to_vec(),
        };
        let tokens = |id| Seat::BOTH.map(|seat| seat_token(&secret, id, seat));
        let now = time::now();
        let id = GameId::new(now)?;
        let hashes = tokens(id).map(Digest::of);
        let first = workers::run(move || Snapshot::create(id, new, hashes, now)).await?;
        let snapshot = (self.exclusively(self.tables.get(id), move |house, table| async move {
            match house.append(&table, first, receipt).await? {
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

    /// Makes the change that `change_by` gives for the seat that holds `token`.
    pub async fn act(
        self: &Arc<Self>,
        id: GameId,
        token: &str,
        change_by: impl FnOnce(Seat) -> Change,
    ) -> Result<Arc<Snapshot>> {
        let table = self.tables.get(id);
        let seat = match self.cached(&table).await?.seat_of(token) {
            Ok(seat) => seat,
            // Another replica may have deleted the game, which is the better answer.
            Err(refusal) => return self.current(&table).await.and(Err(refusal)),
        };
        self.change(table, change_by(seat)).await
    }

    pub(super) async fn change(
        self: &Arc<Self>,
        table: Arc<Table>,
        change: Change,
    ) -> Result<Arc<Snapshot>> {
        self.exclusively(table, |house, table| async move { house.commit(&table, change).await })
            .await
    }

    /// Ends the game if the flag of the seat to move has fallen.
    pub(super) async fn check_flag(self: &Arc<Self>, table: Arc<Table>) -> Result<()> {
        self.exclusively(table, |house, table| async move {
            let current = house.current(&table).await?;
            house.call_flag(&table, current).await.map(drop)
        })
        .await
    }

    pub async fn delete(
        self: &Arc<Self>,
        id: GameId,
        expected_version: Option<i32>,
        receipt: Option<Receipt>,
    ) -> Result<()> {
        self.exclusively(self.tables.get(id), move |house, table| async move {
            let (store, key) = (&house.store, receipt.map(|receipt| receipt.key));
            if store.delete(id, expected_version, key).await? {
                table.learn(Known::Gone);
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

    /// Runs `write` as the table's only writer, and to its end: a caller that is cancelled between
    /// a commit and the wake-up would otherwise leave the cache and the watchers behind.
    async fn exclusively<T, F>(
        self: &Arc<Self>,
        table: Arc<Table>,
        write: impl FnOnce(Arc<House>, Arc<Table>) -> F,
    ) -> Result<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let writing = table.writing.clone().lock_owned().await;
        let write = write(self.clone(), table);
        workers::join(tokio::spawn(async move {
            let _writing = writing;
            write.await
        }))
        .await
    }

    /// Tries the change on the cached version, so that a success needs one write and no read. If
    /// that fails, the database says whether it was a retry, a stale cache or a true refusal.
    async fn commit(self: &Arc<Self>, table: &Arc<Table>, change: Change) -> Result<Arc<Snapshot>> {
        let mut base = self.cached(table).await?;
        loop {
            let now;
            (base, now) = self.call_flag(table, base).await?;
            let attempt = match change.expected_version {
                Some(expected) if expected != base.version() => {
                    Err(Failure::StaleVersion { expected, current: base.version() })
                }
                _ => self.after(&base, change.command.clone(), now).await,
            };
            let (refusal, latest) = match attempt {
                Ok(next) => match self.append(table, next, change.receipt).await? {
                    Some(committed) => return Ok(committed),
                    None => (None, self.reload(table).await?),
                },
                Err(refusal) => (Some(refusal), self.current(table).await?),
            };
            // Asked after `latest` was read, so a first try that it reflects cannot be missed.
            if let Some(receipt) = change.receipt
                && let Some(event) = self.store.event_caused_by(base.id, receipt.key).await?
            {
                let stored = StoredGame { id: base.id, setup: base.setup.clone(), event };
                return first_result(stored, receipt).await;
            }
            if latest.version() == base.version() {
                return Err(refusal.unwrap_or_else(|| Failure::internal("an event was refused")));
            }
            base = latest;
        }
    }

    /// Commits a flag fall if one is due. Gives the game then, and a time at which none was.
    async fn call_flag(
        self: &Arc<Self>,
        table: &Arc<Table>,
        mut base: Arc<Snapshot>,
    ) -> Result<(Arc<Snapshot>, time::Millis)> {
        loop {
            let now = base.next_time();
            let has_fallen = base.flag_time().is_some_and(|flag_time| flag_time <= now);
            let Some(seat) = base.state().seat.filter(|_| has_fallen) else {
                return Ok((base, now));
            };
            let ended = self.after(&base, Command::TimeOut(seat), now).await?;
            base = match self.append(table, ended, None).await? {
                Some(committed) => committed,
                None => self.reload(table).await?,
            };
        }
    }

    async fn after(
        &self,
        base: &Arc<Snapshot>,
        command: Command,
        now: time::Millis,
    ) -> Result<Snapshot> {
        let (base, max_moves) = (base.clone(), self.max_moves);
        workers::run(move || base.after(&command, now, max_moves)).await
    }

    /// Commits `next` and makes it known, unless the log has no place for it.
    async fn append(
        self: &Arc<Self>,
        table: &Arc<Table>,
        mut next: Snapshot,
        receipt: Option<Receipt>,
    ) -> Result<Option<Arc<Snapshot>>> {
        next.event.fingerprint = receipt.map(|receipt| receipt.fingerprint);
        let next = Arc::new(next);
        if !self.store.append(next.clone(), receipt.map(|receipt| receipt.key)).await? {
            return Ok(None);
        }
        table.learn(Known::Version(next.clone()));
        self.tables.keep(table);
        self.metrics.count_event(next.event.kind);
        let (kind, version) = (next.event.kind.name(), next.version());
        tracing::debug!(game = %next.id, version, kind, "event committed");
        if next.bot_to_move().is_some() {
            self.wake_bot(table.clone());
        }
        Ok(Some(next))
    }
}

/// What a request got the first time, if this is really the same request.
async fn first_result(stored: StoredGame, receipt: Receipt) -> Result<Arc<Snapshot>> {
    if stored.event.fingerprint != Some(receipt.fingerprint) {
        return Err(Failure::RequestIdReused);
    }
    workers::run(|| for_show(stored)).await.map(Arc::new)
}
