//! The event log, in SQLite or PostgreSQL. Both run the same SQL.

/// Evaluates `$body` with a connection of the concrete kind, so one query serves both databases.
/// It must stand where `?` can return a `sqlx::Error`.
macro_rules! with_pool {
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

mod postgres;
mod reads;
mod sqlite;
mod writes;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::bail;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{SqlSafeStr, SqlitePool};

pub use postgres::{Peers, has_own_roots};
pub use reads::{Due, Filter, StoredGame};

use crate::failure::{Failure, Result};

/// How long a call waits for a connection or for PostgreSQL's answer.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone)]
enum Pool {
    Sqlite(SqlitePool),
    Postgres(postgres::Connections),
}

enum Sharing {
    /// SQLite: this process is the only writer.
    Alone(sqlite::Writer),
    /// PostgreSQL: other replicas may write.
    Shared(Peers),
}

pub struct Store {
    reads: Pool,
    writes: Pool,
    sharing: Sharing,
    /// Whether the latest write failed, so that the health check must try a real one.
    write_failed: AtomicBool,
}

impl Store {
    /// Opens a file or a PostgreSQL URL, and brings it to the current format.
    pub async fn open(database: &str) -> anyhow::Result<Store> {
        let (reads, writes, sharing) = match database.split_once("://") {
            _ if postgres::is_url(database) => postgres::open(database).await?,
            None if !["", ":memory:"].contains(&database) => {
                sqlite::open(database.as_ref()).await?
            }
            _ => bail!("--database takes the path of a SQLite file, or a postgres:// URL"),
        };
        Ok(Store { reads, writes, sharing, write_failed: AtomicBool::new(false) })
    }

    /// The other replicas, if there can be any. Without them, what was read once stays true until
    /// this process changes it.
    pub fn peers(&self) -> Option<&Peers> {
        match &self.sharing {
            Sharing::Alone(_) => None,
            Sharing::Shared(peers) => Some(peers),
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

    /// Runs a query. SQLite's is never abandoned, since a write that landed after its failure was
    /// reported would leave the cache behind; its own timeouts bound it.
    async fn attempt<T>(&self, query: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
        let result = match self.sharing {
            Sharing::Alone(_) => query.await,
            Sharing::Shared(_) => {
                tokio::time::timeout(PATIENCE, query).await.map_err(unavailable)?
            }
        };
        result.map_err(|error| {
            postgres::lasting_failure(&error).unwrap_or_else(|| unavailable(error))
        })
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
