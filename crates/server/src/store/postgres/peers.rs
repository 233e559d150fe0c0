//! Replicas wake each other by NOTIFY. The connection that listens also notices a failover.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::Context;
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use sqlx::{Connection, Executor};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout, timeout_at};

use super::connections::{Connections, MAX_SILENCE, find_primary, place, require_primary};
use crate::secrets::GameId;
use crate::store::QUERY_TIMEOUT;

const LISTEN: &str = "LISTEN boardhouse";
const NOTIFY: &str = "SELECT pg_notify('boardhouse', $1)";
/// As many ids as fit in the 8,000 bytes of one notification.
const IDS_PER_NOTIFICATION: usize = 190;
const MAX_WAITING_IDS: usize = 10_000;
const HEARTBEAT_PERIOD: Duration = Duration::from_secs(1);
const RECONNECT_PAUSE: Duration = Duration::from_millis(500);

/// Hints between replicas that a game has changed. Any may be lost, so replicas also poll.
pub struct Peers {
    connections: Connections,
    changed: mpsc::Sender<GameId>,
}

impl Peers {
    pub(super) fn new(connections: Connections) -> Peers {
        let (changed, waiting) = mpsc::channel(MAX_WAITING_IDS);
        tokio::spawn(notify_in_groups(connections.clone(), waiting));
        Peers { connections, changed }
    }

    pub(in crate::store) fn announce(&self, id: GameId) {
        let _ = self.changed.try_send(id);
    }

    /// Passes on each hint, this replica's own included, and follows the primary when it moves. It
    /// never returns.
    pub async fn listen(&self, mut hear: impl FnMut(GameId)) {
        let mut primary = self.connections.primary();
        loop {
            let Err(cause) = self.listen_at(primary, &mut hear).await;
            tracing::warn!(%cause, "lost PostgreSQL's primary");
            primary = self.wait_for_primary().await;
            self.connections.move_to(primary.clone());
            tracing::warn!(at = place(&primary), "found PostgreSQL's primary");
        }
    }

    async fn listen_at(
        &self,
        primary: PgConnectOptions,
        hear: &mut impl FnMut(GameId),
    ) -> anyhow::Result<Infallible> {
        let url = &self.connections.url;
        // A pool of its own, because a dropped listener keeps its place until the server answers.
        let pool = PgPoolOptions::new().max_connections(1).acquire_timeout(url.connect_timeout);
        let mut listener = PgListener::connect_with(&pool.connect_lazy_with(primary)).await?;
        listener.eager_reconnect(false);
        loop {
            let heartbeat = async {
                require_primary(&mut listener, url.must_be_writable).await?;
                listener.execute(LISTEN).await
            };
            timeout(MAX_SILENCE, heartbeat).await.context("it has gone silent")??;
            let next_heartbeat = Instant::now() + HEARTBEAT_PERIOD;
            while let Ok(received) = timeout_at(next_heartbeat, listener.try_recv()).await {
                let notification = received?.context("it closed the connection")?;
                notification.payload().split(',').filter_map(GameId::parse).for_each(&mut *hear);
            }
        }
    }

    async fn wait_for_primary(&self) -> PgConnectOptions {
        loop {
            tokio::time::sleep(RECONNECT_PAUSE).await;
            match find_primary(&self.connections.url).await {
                Ok((primary, connection)) => {
                    let _ = timeout(MAX_SILENCE, connection.close()).await;
                    return primary;
                }
                Err(cause) => tracing::warn!(%cause, "looking for PostgreSQL's primary"),
            }
        }
    }
}

/// NOTIFY holds a cluster-wide lock through its commit, so it is kept out of the games' commits.
async fn notify_in_groups(connections: Connections, mut waiting: mpsc::Receiver<GameId>) {
    let mut ids = Vec::new();
    while waiting.recv_many(&mut ids, IDS_PER_NOTIFICATION).await > 0 {
        let payload = ids.drain(..).map(|id| id.to_string()).collect::<Vec<_>>().join(",");
        let notify = async {
            sqlx::query(NOTIFY).bind(payload).execute(&mut *connections.acquire().await?).await
        };
        if !matches!(timeout(QUERY_TIMEOUT, notify).await, Ok(Ok(_))) {
            tracing::debug!("cannot notify other replicas");
        }
    }
}
