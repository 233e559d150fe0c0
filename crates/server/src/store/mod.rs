//! The event log, in SQLite or PostgreSQL. Both run the same SQL.

/// Evaluates `$body` with a connection of the concrete kind, so one query serves both databases.
/// It must stand where `?` can return a `sqlx::Error`.
macro_rules! with_connection {
    ($pool:expr, $connection:ident => $body:expr) => {
        match $pool {
            $crate::store::Pool::Sqlite(pool) => {
                let $connection = &mut *pool.acquire().await?;
                $body
            }
            $crate::store::Pool::Postgres(pool) => {
                let $connection = &mut *pool.acquire().await?;
                $body
            }
        }
    };
}

/// All the rows of a query with these parameters, as values of the given type.
macro_rules! fetch {
    ($store:expr, $row:ty, $sql:expr $(, $parameter:expr)*) => {
        $store.attempt(async {
            with_connection!(&$store.reads, connection => {
                sqlx::query_as::<_, $row>($sql)$(.bind($parameter))*.fetch_all(connection).await
            })
        })
        .await
    };
}

/// [`fetch!`] for one game, which is `$1` and is named in the log if it is damaged.
macro_rules! fetch_of_game {
    ($store:expr, $row:ty, $sql:expr, $id:expr $(, $parameter:expr)*) => {
        fetch!($store, $row, $sql, $id.to_string() $(, $parameter)*)
            .map_err(|failure| failure.of_game($id))
    };
}

/// Commits one statement with these parameters.
macro_rules! execute {
    ($store:expr, $sql:expr $(, $parameter:expr)*) => {
        $store.attempt(async {
            with_connection!(&$store.writes, connection => {
                sqlx::query($sql)$(.bind($parameter))*.execute(connection).await.map(drop)
            })
        })
        .await
    };
}

/// All the rows of a query that ends in `IN`, for these ids. There must be at least one.
macro_rules! fetch_by_ids {
    ($store:expr, $row:ty, $sql:expr, $ids:expr) => {
        $store.attempt(async {
            with_connection!(&$store.reads, connection => {
                let mut query = sqlx::QueryBuilder::new($sql);
                let mut list = query.push("(").separated(", ");
                for id in $ids {
                    list.push_bind(id.to_string());
                }
                query.push(")").build_query_as::<$row>().fetch_all(connection).await
            })
        })
        .await
    };
}

mod deletions;
mod listings;
mod players;
mod postgres;
mod reads;
mod record_pages;
mod sqlite;
mod uptime;
mod writes;

use std::path::Path;
use std::time::Duration;

use anyhow::bail;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{SqlSafeStr, SqlitePool};

pub use listings::{Due, Filter};
pub use players::PlayerEvent;
pub use postgres::{Peers, variables};
pub use reads::StoredGame;
pub use record_pages::RecordPage;
pub use uptime::PROBE_PERIOD;
pub use writes::EventRow;

use crate::failure::{Failure, Result};
use crate::secrets::Id;
use crate::settings::Settings;
use crate::shares::Shares;

/// How long a call waits for a connection or for PostgreSQL's answer.
const QUERY_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
enum Pool {
    Sqlite(SqlitePool),
    Postgres(postgres::Connections),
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

enum Backend {
    /// SQLite: this process is the only writer.
    Alone(sqlite::Writer),
    /// PostgreSQL: other replicas may write.
    Shared(Peers),
}

pub struct Store {
    reads: Pool,
    writes: Pool,
    sharing: Backend,
    /// The right to run a query.
    turns: Shares,
    uptime: uptime::Uptime,
}

impl Store {
    /// Opens a file or PostgreSQL, and brings it to the current format.
    pub async fn open(settings: &Settings) -> anyhow::Result<Store> {
        let database = settings.database.as_str();
        let ((reads, writes, sharing), size) = if postgres::is_connection_string(database) {
            // One more listens.
            let size = settings.database_connections - 1;
            (postgres::open(database, size).await?, size as usize)
        } else if is_file_name(database) {
            (sqlite::open(database.as_ref()).await?, sqlite::READERS as usize)
        } else {
            bail!(
                "--database takes the path of a SQLite file, a postgres:// URL or key=value pairs"
            )
        };
        let turns = Shares::of_turns(size, (size - 1).max(1));
        let store = Store { reads, writes, sharing, turns, uptime: Default::default() };
        store.estimate_alive_time().await;
        Ok(store)
    }

    /// The other replicas, if there can be any. Without them, what was read once stays true until
    /// this process changes it.
    pub fn peers(&self) -> Option<&Peers> {
        match &self.sharing {
            Backend::Alone(_) => None,
            Backend::Shared(peers) => Some(peers),
        }
    }

    /// Hints to any other replicas that these games or players may have changed.
    pub fn announce(&self, ids: impl IntoIterator<Item = Id>) {
        if let Some(peers) = self.peers() {
            ids.into_iter().for_each(|id| peers.announce(id));
        }
    }

    /// Closes the connections, which leaves a SQLite database as one file.
    pub async fn close(&self) {
        for pool in [&self.reads, &self.writes] {
            match pool {
                Pool::Sqlite(pool) => pool.close().await,
                Pool::Postgres(pool) => pool.close().await,
            }
        }
    }

    /// Runs a query in the current client's turn.
    fn attempt<T>(
        &self,
        query: impl Future<Output = sqlx::Result<T>>,
    ) -> impl Future<Output = Result<T>> {
        let query = self.attempt_out_of_turn(query);
        Box::pin(async move {
            let turn = tokio::time::timeout(QUERY_TIMEOUT, self.turns.take());
            let _turn = turn.await.map_err(unavailable)?;
            query.await
        })
    }

    /// Runs a query. SQLite's is never abandoned, since a write that committed after its failure was
    /// reported would leave the cache stale; its own timeouts bound it.
    fn attempt_out_of_turn<T>(
        &self,
        query: impl Future<Output = sqlx::Result<T>>,
    ) -> impl Future<Output = Result<T>> {
        // Its kilobytes would be copied with every future that might come here.
        let query = Box::pin(query);
        async move {
            let result = match self.sharing {
                Backend::Alone(_) => query.await,
                Backend::Shared(_) => {
                    tokio::time::timeout(QUERY_TIMEOUT, query).await.map_err(unavailable)?
                }
            };
            result.map_err(failure)
        }
    }
}

/// Another program's way to name a database may hold a password, which must not become a file's
/// name or be quoted in an error.
fn is_file_name(text: &str) -> bool {
    let has_login = text.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
    let has_key = ["password=", "pwd="].iter().any(|key| text.to_lowercase().contains(key));
    let is_foreign = text.contains("://") || has_key || has_login && !Path::new(text).is_absolute();
    Path::new(text).is_file() || !is_foreign && !["", ":memory:"].contains(&text)
}

fn failure(error: sqlx::Error) -> Failure {
    if is_damage(&error) {
        tracing::error!(cause = %error, "the database is damaged");
        return Failure::Damaged;
    }
    postgres::lasting_failure(&error).unwrap_or_else(|| unavailable(error))
}

/// Whether a query has met stored bytes that make no sense, so that trying again is of no use.
fn is_damage(error: &sqlx::Error) -> bool {
    /// SQLITE_CORRUPT and its kind for an index, and PostgreSQL's data_corrupted and index_corrupted.
    const CODES: [&str; 4] = ["11", "779", "XX001", "XX002"];
    match error {
        sqlx::Error::Database(error) => error.code().is_some_and(|code| CODES.contains(&&*code)),
        error => matches!(error, sqlx::Error::ColumnDecode { .. }),
    }
}

fn unavailable(cause: impl std::fmt::Display) -> Failure {
    tracing::warn!(%cause, "the database failed");
    Failure::DatabaseUnavailable
}

/// Script `n` takes a database to format `n + 1`. The table `formats` records each.
fn migrator(scripts: &[&'static str]) -> Migrator {
    let migration = |(format, script): (i64, &&'static str)| {
        let name = format!("format {format}").into();
        Migration::new(format, name, MigrationType::Simple, script.into_sql_str(), false)
    };
    let mut migrator = Migrator::with_migrations((1..).zip(scripts).map(migration).collect());
    // The danger is in renaming it later, which would make every database look new.
    migrator.dangerous_set_table_name("formats");
    migrator
}

fn explain_migration(error: MigrateError) -> anyhow::Error {
    match error {
        MigrateError::VersionMissing(format) => {
            anyhow::anyhow!("the database has format {format}, which needs a later release")
        }
        other => anyhow::anyhow!("{other}"),
    }
}
