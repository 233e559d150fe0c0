//! PostgreSQL: any number of replicas, which wake each other by NOTIFY.

use std::time::Duration;

use anyhow::{Context, anyhow};
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor, PgPool};
use tokio::sync::mpsc;

use super::{PATIENCE, Pool, Sharing, explain_migration, migrator};
use crate::secrets::GameId;

const MIGRATIONS: &[&str] = &[include_str!("../../migrations/postgres/1.sql")];
const CONNECTIONS: u32 = 16;
/// After a failover, connections to a primary that has become read-only must not last.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(60);
const CHANNEL: &str = "boardhouse";
/// As many ids as fit in the 8,000 bytes of one notification.
const IDS_PER_NOTIFICATION: usize = 190;
const MAX_WAITING_IDS: usize = 10_000;
const RECONNECT_PAUSE: Duration = Duration::from_millis(500);

/// Whatever the cluster's defaults, a commit must be on disk, a lost race must not be an error, and
/// neither a query nor a vanished replica may hold a lock for long.
const SESSION_SETTINGS: &str = "
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed';
    SET statement_timeout = '5s';
    SET idle_in_transaction_session_timeout = '5s'";

pub(super) async fn open(url: &str) -> anyhow::Result<(Pool, Pool, Sharing)> {
    // No message quotes the URL, which may hold a password.
    let options: PgConnectOptions = url.parse().context("cannot read the PostgreSQL URL")?;
    let mut connection = (tokio::time::timeout(PATIENCE, options.connect()).await)
        .context("cannot connect to PostgreSQL")?
        .map_err(|cause| anyhow!("cannot connect to PostgreSQL: {cause}"))?;
    migrator(MIGRATIONS).run(&mut connection).await.map_err(explain_migration)?;
    connection.close().await?;
    tracing::info!(host = options.get_host(), port = options.get_port(), "opened PostgreSQL");

    let pool = PgPoolOptions::new()
        .max_connections(CONNECTIONS)
        .acquire_timeout(PATIENCE / 2)
        .max_lifetime(CONNECTION_LIFETIME)
        .after_connect(|connection, _| {
            Box::pin(async move { connection.execute(SESSION_SETTINGS).await.map(drop) })
        })
        .connect_lazy_with(options);
    let (changed, waiting) = mpsc::channel(MAX_WAITING_IDS);
    tokio::spawn(notify_in_groups(pool.clone(), waiting));
    let peers = Peers { pool: pool.clone(), changed };
    Ok((Pool::Postgres(pool.clone()), Pool::Postgres(pool), Sharing::Shared(peers)))
}

/// Hints between replicas that a game has changed. Any may be lost, so replicas also poll.
pub struct Peers {
    pool: PgPool,
    changed: mpsc::Sender<GameId>,
}

impl Peers {
    pub(super) fn announce(&self, id: GameId) {
        let _ = self.changed.try_send(id);
    }

    /// Passes on each hint, this replica's own included. It never returns.
    pub async fn listen(&self, mut hear: impl FnMut(GameId)) {
        loop {
            if let Err(cause) = self.listen_until_cut_off(&mut hear).await {
                tracing::debug!(%cause, "cannot listen to other replicas");
            }
            tokio::time::sleep(RECONNECT_PAUSE).await;
        }
    }

    async fn listen_until_cut_off(&self, hear: &mut impl FnMut(GameId)) -> sqlx::Result<()> {
        let mut listener = PgListener::connect_with(&self.pool).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        while let Some(notification) = listener.try_recv().await? {
            notification.payload().split(',').filter_map(GameId::parse).for_each(&mut *hear);
        }
        Ok(())
    }
}

/// NOTIFY holds a cluster-wide lock through its commit, so it is kept out of the games' commits.
async fn notify_in_groups(pool: PgPool, mut waiting: mpsc::Receiver<GameId>) {
    let mut ids = Vec::new();
    while waiting.recv_many(&mut ids, IDS_PER_NOTIFICATION).await > 0 {
        let payload = ids.drain(..).map(|id| id.to_string()).collect::<Vec<_>>().join(",");
        let notify = sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(payload);
        if !matches!(tokio::time::timeout(PATIENCE, notify.execute(&pool)).await, Ok(Ok(_))) {
            tracing::debug!("cannot notify other replicas");
        }
    }
}
