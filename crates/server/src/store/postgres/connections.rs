//! Connections to the primary, wherever it is now.
//!
//! A server that has gone silent never closes its sockets, and sqlx waits on them without limit. So
//! every wait here has one.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail, ensure};
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor, PgConnection, PgPool, Postgres, Row};
use tokio::sync::watch;
use tokio::time::timeout;

use super::url::{DatabaseUrl, Host};
use crate::store::QUERY_TIMEOUT;

/// A connection that a name or a proxy would now lead elsewhere must not last.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(60);
/// How long a server may take over a trivial question before it counts as gone.
pub const MAX_SILENCE: Duration = Duration::from_secs(2);
/// What rustls calls a certificate before version 3.
const OLD_CERTIFICATE: &str = "UnsupportedCertVersion";

/// Whatever the cluster's defaults, a commit must be on disk, a lost race must not be an error, and
/// neither a query nor a vanished replica may hold a lock for long.
const SESSION_SETTINGS: &str = "
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed';
    SET statement_timeout = '5s';
    SET idle_in_transaction_session_timeout = '5s'";

#[derive(Clone)]
pub struct Connections {
    pub(super) url: Arc<DatabaseUrl>,
    pool: PgPool,
    /// When the primary was last found. Older connections may lead to one that is gone.
    found_at: watch::Sender<Instant>,
}

impl Connections {
    pub(super) fn new(url: DatabaseUrl, primary: PgConnectOptions, size: u32) -> Connections {
        let (found_at, found) = watch::channel(Instant::now());
        let must_be_writable = url.must_be_writable;
        let pool = PgPoolOptions::new()
            .max_connections(size)
            .acquire_timeout(QUERY_TIMEOUT / 2)
            .max_lifetime(CONNECTION_LIFETIME)
            .after_connect(move |connection, _| {
                Box::pin(async move {
                    connection.execute(SESSION_SETTINGS).await?;
                    require_primary(connection, must_be_writable).await
                })
            })
            // Its ping would come before the check of the age.
            .test_before_acquire(false)
            .before_acquire(move |connection, facts| {
                let is_current = facts.age < found.borrow().elapsed();
                Box::pin(async move { Ok(is_current && connection.ping().await.is_ok()) })
            })
            .connect_lazy_with(primary);
        Connections { url: Arc::new(url), pool, found_at }
    }

    pub async fn acquire(&self) -> sqlx::Result<PooledConnection> {
        self.pool.acquire().await.map(PooledConnection)
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    pub(super) fn primary(&self) -> PgConnectOptions {
        PgConnectOptions::clone(&self.pool.connect_options())
    }

    /// Makes all later queries use new connections to this host.
    pub(super) fn move_to(&self, primary: PgConnectOptions) {
        self.pool.set_connect_options(primary);
        self.found_at.send_replace(Instant::now());
    }
}

/// The first of the hosts that answers and is a primary, and a connection to it.
pub async fn find_primary(url: &DatabaseUrl) -> anyhow::Result<(PgConnectOptions, PgConnection)> {
    let mut causes = Vec::new();
    for host in &url.hosts {
        let connect = async {
            let (options, mut connection) = connect(host).await?;
            require_primary(&mut connection, url.must_be_writable).await?;
            anyhow::Ok((options, connection))
        };
        let cause = match timeout(url.connect_timeout, connect).await {
            Ok(Ok(primary)) => return Ok(primary),
            Ok(Err(cause)) => cause.to_string(),
            Err(_) => format!("no answer within {:?}", url.connect_timeout),
        };
        causes.push(format!("{}: {cause}", place(&host.options)));
    }
    bail!("cannot connect to PostgreSQL at {}", causes.join("; nor at "))
}

async fn connect(host: &Host) -> anyhow::Result<(PgConnectOptions, PgConnection)> {
    let cause = match host.options.connect().await {
        Ok(connection) => return Ok((host.options.clone(), connection)),
        Err(cause) => cause.to_string(),
    };
    if let Some(tunnel) = host.tunnel.as_ref().filter(|_| cause.contains(OLD_CERTIFICATE)) {
        let options = tunnel.open().await?;
        return Ok((options.clone(), options.connect().await?));
    }
    if [OLD_CERTIFICATE, "CaUsedAsEndEntity"].iter().any(|fault| cause.contains(fault)) {
        bail!(
            "{cause}; to be verified, a certificate needs X.509 version 3, the host's name in \
             subjectAltName, and basicConstraints=CA:FALSE"
        );
    }
    Err(anyhow!(cause))
}

/// LISTEN, the session's settings and prepared statements all need a process of their own, which a
/// pooler in transaction mode lends only for a moment.
pub async fn require_sessions(
    primary: &PgConnectOptions,
    first: &mut PgConnection,
) -> anyhow::Result<()> {
    let compare = async {
        let mut second = primary.connect().await?;
        let mut processes = [Vec::<i32>::new(), Vec::new()];
        for _ in 0..2 {
            for (connection, seen) in [&mut *first, &mut second].into_iter().zip(&mut processes) {
                for _ in 0..2 {
                    seen.push(connection.fetch_one("SELECT pg_backend_pid()").await?.try_get(0)?);
                }
            }
        }
        processes.iter_mut().for_each(Vec::dedup);
        ensure!(
            matches!(processes.each_ref().map(Vec::as_slice), [[one], [other]] if one != other),
            "PostgreSQL is behind a pooler in transaction mode, where replicas cannot LISTEN; \
             connect directly (at Neon, to the host without -pooler), or in session mode"
        );
        Ok(second.close().await?)
    };
    let late = |_| anyhow!("PostgreSQL does not answer on a second connection");
    timeout(4 * QUERY_TIMEOUT, compare).await.map_err(late)?
}

pub fn place(host: &PgConnectOptions) -> String {
    let name = host.get_socket().and_then(|folder| folder.to_str()).unwrap_or(host.get_host());
    format!("{name}:{}", host.get_port())
}

/// A standby is of no use even for reading, since it may lack what has been acknowledged.
pub async fn require_primary(
    connection: impl Executor<'_, Database = Postgres>,
    must_be_writable: bool,
) -> sqlx::Result<()> {
    let sql = "SELECT pg_is_in_recovery(), current_setting('transaction_read_only') = 'on'";
    // Not prepared, which would fail in another way behind a pooler that is yet to be refused.
    let row = connection.fetch_one(sql).await?;
    match (row.try_get(0)?, row.try_get(1)?) {
        (true, _) => Err(sqlx::Error::InvalidArgument("it is a standby".into())),
        (_, true) if must_be_writable => {
            Err(sqlx::Error::InvalidArgument("it is read-only".into()))
        }
        _ => Ok(()),
    }
}

/// A connection from the pool, which frees its place in a bounded time once it is dropped.
pub struct PooledConnection(PoolConnection<Postgres>);

impl Drop for PooledConnection {
    fn drop(&mut self) {
        // It pings the server first. Giving up on that closes the connection.
        tokio::spawn(timeout(MAX_SILENCE, self.0.return_to_pool()));
    }
}

impl Deref for PooledConnection {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.0
    }
}

impl DerefMut for PooledConnection {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.0
    }
}
