//! SQLite: one server, and one writer that commits many events at a time.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use sqlx::SqlitePool;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use tokio::sync::{mpsc, oneshot};

use super::writes::{EventRow, insert_group};
use super::{Backend, Pool, QUERY_TIMEOUT, explain_migration, migrator};
use crate::failure::{Failure, Result};
use crate::shares::Shares;

const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/sqlite/1.sql"),
    include_str!("../../migrations/sqlite/2.sql"),
    include_str!("../../migrations/sqlite/3.sql"),
];
pub(super) const READERS: u32 = 4;
const MAX_GROUP: usize = 128;
/// How long to wait while another program, such as the sqlite3 shell, holds the write lock.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) async fn open(path: &Path) -> anyhow::Result<(Pool, Pool, Backend)> {
    let opened = async {
        let locks = claim(path)?;
        let options = SqliteConnectOptions::new()
            .filename(path.canonicalize()?)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // Only macOS needs this, where plain fsync does not flush the disk's cache.
            .pragma("fullfsync", "ON")
            // Otherwise a deleted game, with its players' names, would remain in free pages.
            .pragma("secure_delete", "ON")
            // In pages. Games in play rewrite the same few, so rarer checkpoints copy far less.
            .pragma("wal_autocheckpoint", "8000")
            .busy_timeout(BUSY_TIMEOUT)
            // Each size of group is a statement of its own.
            .statement_cache_capacity(2 * MAX_GROUP + 32)
            .row_buffer_size(2 * MAX_GROUP);
        let pool =
            SqlitePoolOptions::new().acquire_timeout(QUERY_TIMEOUT).test_before_acquire(false);
        let writes = pool.clone().max_connections(1).connect_with(options.clone()).await?;
        require_durability(&writes).await?;
        migrator(MIGRATIONS).run(&writes).await.map_err(explain_migration)?;
        let reads = pool.max_connections(READERS).connect_lazy_with(options);

        let (queue, waiting) = mpsc::unbounded_channel();
        tokio::spawn(commit_in_groups(Pool::Sqlite(writes.clone()), waiting));
        let writer =
            Writer { queue, places: Shares::of_turns(4 * MAX_GROUP, 2 * MAX_GROUP), _locks: locks };
        anyhow::Ok((Pool::Sqlite(reads), Pool::Sqlite(writes), Backend::Alone(writer)))
    };
    opened.await.with_context(|| format!("cannot open the database {}", path.display()))
}

/// Creates the file if need be, and keeps other servers off it for as long as the result lives.
fn claim(path: &Path) -> anyhow::Result<[File; 2]> {
    let mut options = File::options();
    // Windows cannot lock a file that is open only for appending.
    options.create(true).truncate(false).read(true).write(true);
    // Whoever reads the file can foresee the dice.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let database = options.open(path)?;
    let mut lock_path = path.canonicalize()?.into_os_string();
    lock_path.push("-lock");
    let lock_file = options.open(lock_path)?;
    lock(&lock_file)?;
    // This one holds under any name, and without the lock file. Elsewhere it would disturb SQLite's.
    #[cfg(target_os = "linux")]
    {
        lock(&database)?;
        if std::os::unix::fs::MetadataExt::nlink(&database.metadata()?) > 1 {
            tracing::warn!(
                "the database has a hard link; under that name it lacks the latest moves"
            );
        }
    }
    Ok([database, lock_file])
}

fn lock(file: &File) -> anyhow::Result<()> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => {
            anyhow!("another server is using it; to run several, use PostgreSQL")
        }
        TryLockError::Error(cause) => cause.into(),
    })
}

/// SQLite ignores a setting that it cannot honour, and only a power cut would show it.
async fn require_durability(pool: &SqlitePool) -> anyhow::Result<()> {
    const FULL: i32 = 2;
    let journal: String = sqlx::query_scalar("PRAGMA journal_mode").fetch_one(pool).await?;
    let synchronous: i32 = sqlx::query_scalar("PRAGMA synchronous").fetch_one(pool).await?;
    ensure!(
        journal == "wal" && synchronous == FULL,
        "it needs journal_mode=wal and synchronous={FULL}, but has {journal} and {synchronous}"
    );
    tracing::info!(journal_mode = journal, synchronous, "opened SQLite");
    Ok(())
}

type PendingWrite = (EventRow, oneshot::Sender<Result<bool>>);

pub(super) struct Writer {
    queue: mpsc::UnboundedSender<PendingWrite>,
    places: Shares,
    _locks: [File; 2],
}

impl Writer {
    /// Commits the row along with whatever else is waiting, and says whether it went in.
    pub async fn write(&self, row: EventRow) -> Result<bool> {
        let (reply, result) = oneshot::channel();
        let _place = self.places.take().await;
        self.queue.send((row, reply)).map_err(|_| Failure::ShuttingDown)?;
        result.await.map_err(|_| Failure::ShuttingDown)?
    }
}

/// Whatever arrives during one commit forms the next, so one fsync serves many moves.
async fn commit_in_groups(pool: Pool, mut waiting: mpsc::UnboundedReceiver<PendingWrite>) {
    let mut group = Vec::new();
    while waiting.recv_many(&mut group, MAX_GROUP).await > 0 {
        let (rows, replies): (Vec<_>, Vec<_>) = group.drain(..).unzip();
        for (reply, result) in replies.into_iter().zip(insert_group(&pool, &rows).await) {
            let _ = reply.send(result);
        }
    }
}
