//! Adding events, and deleting games.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::Serialize;
use sqlx::{Connection, QueryBuilder};

use super::{Pool, Sharing, Store};
use crate::failure::{Failure, Result};
use crate::game::Snapshot;
use crate::secrets::{Digest, GameId};
use crate::time::{self, Millis};

/// An event on its way into the log. Version 0 brings its game's row with it.
pub(super) struct Row {
    game_id: String,
    snapshot: Arc<Snapshot>,
    request_key: Option<Digest>,
}

impl Row {
    fn is_creation(&self) -> bool {
        self.snapshot.version() == 0
    }

    fn request_key(&self) -> Option<&[u8]> {
        self.request_key.as_ref().map(|key| &key.0[..])
    }
}

impl Store {
    /// Commits a snapshot's event. The answer is false, with nothing changed, if its version or its
    /// request key is taken or its game is gone. A game has one append under way at most.
    pub async fn append(
        &self,
        snapshot: Arc<Snapshot>,
        request_key: Option<Digest>,
    ) -> Result<bool> {
        let id = snapshot.id;
        let row = Row { game_id: id.to_string(), snapshot, request_key };
        let result = match &self.sharing {
            Sharing::Alone(writer) => writer.write(row).await,
            Sharing::Shared(peers) => {
                let result = self.attempt(insert_beside_others(&self.writes, row)).await;
                peers.announce(id);
                result
            }
        };
        self.note_write(result)
    }

    /// Deletes a game if it is at `version`, and says whether it did.
    pub async fn delete(
        &self,
        id: GameId,
        version: Option<i32>,
        request_key: Option<Digest>,
    ) -> Result<bool> {
        let deletion = async {
            with_pool!(&self.writes, pool => {
                let mut transaction = pool.begin_with(self.writes.begin()).await?;
                let delete = "DELETE FROM games WHERE id = $1 AND version = coalesce($2, version)";
                let delete = sqlx::query(delete).bind(id.to_string()).bind(version);
                let deleted = delete.execute(&mut *transaction).await?.rows_affected() > 0;
                if let Some(key) = request_key.filter(|_| deleted) {
                    let remember = sqlx::query("INSERT INTO deletions VALUES ($1, $2, $3)");
                    let remember = remember.bind(id.to_string()).bind(&key.0[..]).bind(time::now());
                    remember.execute(&mut *transaction).await?;
                }
                transaction.commit().await.map(|()| deleted)
            })
        };
        let result = self.attempt(deletion).await;
        if let Some(peers) = self.peers() {
            peers.announce(id);
        }
        self.note_write(result)
    }

    pub async fn forget_deletions(&self, before: Millis) -> Result<()> {
        let sql = "DELETE FROM deletions WHERE delete_time < $1";
        self.attempt(async {
            with_pool!(&self.writes, pool => {
                sqlx::query(sql).bind(before).execute(pool).await.map(drop)
            })
        })
        .await
    }

    /// Checks that the database takes writes. An update of no rows shows a lock or a read-only
    /// database without touching the disk; after a failure, only a real one shows recovery.
    pub async fn probe(&self) -> Result<()> {
        let in_earnest = self.write_failed.load(Ordering::Relaxed);
        let sql = "UPDATE probe SET probe_time = $1 WHERE $2";
        let result = self.attempt(async {
            with_pool!(&self.writes, pool => {
                sqlx::query(sql).bind(time::now()).bind(in_earnest).execute(pool).await.map(drop)
            })
        });
        let result = result.await;
        if in_earnest { self.note_write(result) } else { result }
    }

    fn note_write<T>(&self, result: Result<T>) -> Result<T> {
        let failed = matches!(result, Err(Failure::DatabaseUnavailable));
        self.write_failed.store(failed, Ordering::Relaxed);
        result
    }
}

impl Pool {
    /// A deferred SQLite transaction could fail to get the write lock without waiting for it.
    fn begin(&self) -> &'static str {
        match self {
            Pool::Sqlite(_) => "BEGIN IMMEDIATE",
            Pool::Postgres(_) => "BEGIN",
        }
    }
}

/// Inserts one row, where another replica may be deleting its game at that very moment.
async fn insert_beside_others(pool: &Pool, row: Row) -> sqlx::Result<bool> {
    match insert(pool, &[row]).await {
        Err(sqlx::Error::Database(error)) if error.is_foreign_key_violation() => Ok(false),
        result => Ok(result?[0]),
    }
}

/// Commits rows of different games together, and says of each whether it went in.
pub(super) async fn insert(any_pool: &Pool, rows: &[Row]) -> sqlx::Result<Vec<bool>> {
    let inserted: Vec<String> = with_pool!(any_pool, pool => {
        let mut events = QueryBuilder::new(
            "INSERT INTO events (game_id, version, request_key, kind, event_time, flag_time, \
             bot_to_move, is_over, event) SELECT * FROM (",
        );
        events.push_values(rows, |mut values, row| {
            let Snapshot { event, .. } = &*row.snapshot;
            values.push_bind(&row.game_id).push_bind(event.version).push_bind(row.request_key());
            values.push_bind(event.kind.name()).push_bind(event.time);
            values.push_bind(row.snapshot.flag_time());
            values.push_bind(row.snapshot.bot_to_move().is_some());
            values.push_bind(row.snapshot.is_over()).push_bind(json(event));
        });
        events.push(
            ") AS given WHERE EXISTS (SELECT 1 FROM games WHERE id = given.column1 \
             AND version >= given.column2 - 1) ON CONFLICT DO NOTHING RETURNING game_id",
        );
        if rows.iter().any(Row::is_creation) {
            let mut games = QueryBuilder::new(
                "INSERT INTO games (id, request_key, variant, player_name_0, player_name_1, setup) ",
            );
            games.push_values(rows.iter().filter(|row| row.is_creation()), |mut values, row| {
                let setup = &*row.snapshot.setup;
                values.push_bind(&row.game_id).push_bind(row.request_key());
                values.push_bind(&setup.variant);
                values.push_bind(&setup.players[0].name).push_bind(&setup.players[1].name);
                values.push_bind(json(setup));
            });
            games.push(" ON CONFLICT DO NOTHING");
            let mut transaction = pool.begin_with(any_pool.begin()).await?;
            games.build().execute(&mut *transaction).await?;
            let inserted = events.build_query_scalar().fetch_all(&mut *transaction).await?;
            transaction.commit().await?;
            inserted
        } else {
            // A single statement is its own transaction, and has committed when its rows run out.
            events.build_query_scalar().fetch_all(pool).await?
        }
    });
    Ok(rows.iter().map(|row| inserted.contains(&row.game_id)).collect())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are strings")
}
