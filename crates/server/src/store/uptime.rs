//! Whether the database takes writes, and for how long no server could commit a move.
//!
//! While any game has a deadline, every server notes in one row that it is alive. Whoever finds that
//! row stale adds the gap to the downtime.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::AssertSqlSafe;

use super::{Pool, QUERY_TIMEOUT, Store, unavailable};
use crate::failure::{Failure, Result};
use crate::secrets::fill_at_random;
use crate::time::{self, Arrival, Millis, Moment};

pub const PROBE_PERIOD: Duration = Duration::from_millis(250);
/// The longest silence that is no downtime.
const MAX_GAP: Millis = 1000;
/// More than a group of moves needs. A small write would still fit where those have failed.
const BALLAST_BYTES: usize = 512 << 10;

/// With no deadline it updates no row, which shows a lock or a read-only database without touching
/// the disk.
const NOTE_ALIVE: &str = "
    UPDATE probe SET ballast = NULL,
        downtime = downtime + CASE WHEN $1 - alive_time > $2 THEN $1 - alive_time ELSE 0 END,
        alive_time = CASE WHEN alive_time > $1 THEN alive_time ELSE $1 END
    WHERE $3 OR (SELECT min(flag_time) FROM games WHERE flag_time IS NOT NULL) IS NOT NULL
    RETURNING downtime";
/// PostgreSQL locks and grants each table apart, so this asks for what a move needs.
const AS_A_MOVE: &str = "
    WITH event AS (INSERT INTO events SELECT * FROM events WHERE FALSE),
        game AS (UPDATE games SET version = version WHERE FALSE)";

#[derive(Default)]
pub(super) struct Uptime {
    /// When this server last noted that it was alive. No downtime can begin within `MAX_GAP` of that.
    noted: Mutex<Moment>,
    probing: tokio::sync::Mutex<()>,
    /// False at the start, and after a write has failed.
    has_room: AtomicBool,
}

impl Store {
    /// Formats before 3 did not note it, and the last event is all that is known.
    pub(super) async fn estimate_alive_time(&self) {
        let sql = "UPDATE probe SET alive_time = (SELECT max(update_time) FROM games) \
                   WHERE alive_time IS NULL";
        let _ = execute!(self, sql);
    }

    /// As last seen.
    pub fn downtime(&self) -> Millis {
        self.uptime.noted.lock().downtime
    }

    pub fn arrival(&self) -> Arrival {
        Arrival { time: time::now(), reached: self.uptime.noted.lock().clock_time() }
    }

    /// The present, with all downtime until this call. It writes if the last probe is not recent.
    pub async fn now(&self) -> Result<Moment> {
        let asked = time::now();
        let is_known = || asked - self.uptime.noted.lock().time <= MAX_GAP;
        if !is_known() {
            let probing = tokio::time::timeout(QUERY_TIMEOUT, self.uptime.probing.lock());
            let _probing = probing.await.map_err(unavailable)?;
            if !is_known() {
                Box::pin(self.note_alive(true)).await?;
            }
        }
        Ok(Moment { time: time::now(), downtime: self.downtime() })
    }

    pub async fn probe(&self) -> Result<()> {
        let _probing = self.uptime.probing.lock().await;
        self.note_alive(false).await
    }

    /// It takes no turn, since no flood may pass for an outage.
    async fn note_alive(&self, even_if_idle: bool) -> Result<()> {
        let is_in_doubt = !self.uptime.has_room.swap(true, Ordering::Relaxed);
        if is_in_doubt {
            // Random, since PostgreSQL would compress anything else.
            let mut ballast = vec![0; BALLAST_BYTES];
            fill_at_random(&mut ballast)?;
            self.note_write(execute!(self, "UPDATE probe SET ballast = $1", &ballast))?;
        }
        let (first, is_restart) = match self.writes {
            Pool::Sqlite(_) => ("", self.uptime.noted.lock().time == 0),
            Pool::Postgres(_) => (AS_A_MOVE, false),
        };
        let (time, max_gap) = (time::now(), if is_restart { 0 } else { MAX_GAP });
        let noted = self.attempt_out_of_turn(async {
            with_connection!(&self.writes, connection => {
                let query = sqlx::query_scalar(AssertSqlSafe([first, NOTE_ALIVE].concat()));
                query.bind(time).bind(max_gap).bind(even_if_idle || is_in_doubt).fetch_all(connection).await
            })
        });
        if let Some(downtime) = self.note_write(noted.await)?.pop() {
            *self.uptime.noted.lock() = Moment { time, downtime };
        }
        Ok(())
    }

    pub(super) fn note_write<T>(&self, result: Result<T>) -> Result<T> {
        if matches!(result, Err(Failure::DatabaseUnavailable)) {
            self.uptime.has_room.store(false, Ordering::Relaxed);
        }
        result
    }
}
