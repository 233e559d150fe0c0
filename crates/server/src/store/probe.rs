//! Whether the database takes writes.

use std::sync::atomic::Ordering;

use super::Store;
use crate::failure::{Failure, Result};
use crate::secrets::fill_at_random;
use crate::time;

/// More than a group of moves needs. A small write would still fit where those have failed.
const BALLAST_BYTES: usize = 512 << 10;

impl Store {
    /// An update of no rows shows a lock or a read-only database without touching the disk. Only a
    /// large write shows that there is room.
    pub async fn probe(&self) -> Result<()> {
        if !self.writes_in_doubt.swap(false, Ordering::Relaxed) {
            return self.update_probe(false, None).await;
        }
        // Random, since PostgreSQL would compress anything else.
        let mut ballast = vec![0; BALLAST_BYTES];
        fill_at_random(&mut ballast)?;
        self.note_write(self.update_probe(true, Some(&ballast)).await)?;
        self.note_write(self.update_probe(true, None).await)
    }

    async fn update_probe(&self, in_earnest: bool, ballast: Option<&[u8]>) -> Result<()> {
        let sql = "UPDATE probe SET probe_time = $1, ballast = $2 WHERE $3";
        execute!(self, sql, time::now(), ballast, in_earnest)
    }

    pub(super) fn note_write<T>(&self, result: Result<T>) -> Result<T> {
        if matches!(result, Err(Failure::DatabaseUnavailable)) {
            self.writes_in_doubt.store(true, Ordering::Relaxed);
        }
        result
    }
}
