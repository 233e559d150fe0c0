//! How much each address without a key may add to the database.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use quick_cache::sync::Cache;

use crate::client::Client;
use crate::failure::{Failure, Result};

const REMEMBERED_ADDRESSES: usize = 50_000;
const SECONDS_PER_DAY: f64 = 86_400.0;
const BYTES_PER_MIB: f64 = 1_048_576.0;

/// A leaky bucket for each address. It may overflow, since a write's size is known only afterwards.
pub struct StorageQuota {
    mib_per_day: f64,
    buckets: Cache<Client, Arc<Mutex<Bucket>>>,
}

struct Bucket {
    mib: f64,
    as_of: Instant,
}

impl StorageQuota {
    pub fn new(mib_per_day: f64) -> StorageQuota {
        StorageQuota { mib_per_day, buckets: Cache::new(REMEMBERED_ADDRESSES) }
    }

    pub fn charge(&self, bytes: usize) {
        self.mib_after(bytes);
    }

    /// For a new game or player.
    pub fn allow_creation(&self) -> Result<()> {
        self.allow_up_to(self.mib_per_day)
    }

    /// Games under way get as much again, so that they can be finished.
    pub fn allow_change(&self) -> Result<()> {
        self.allow_up_to(2.0 * self.mib_per_day)
    }

    fn allow_up_to(&self, mib: f64) -> Result<()> {
        (self.mib_after(0) <= mib).then_some(()).ok_or(Failure::StorageQuota(self.mib_per_day))
    }

    /// Adds to the current client's bucket, and gives what is then in it.
    fn mib_after(&self, bytes: usize) -> f64 {
        let client = Client::current();
        if self.mib_per_day == 0.0 || !client.is_anonymous() {
            return 0.0;
        }
        let empty = || Arc::new(Mutex::new(Bucket { mib: 0.0, as_of: Instant::now() }));
        let Ok(bucket) = self.buckets.get_or_insert_with(&client, || Ok::<_, Infallible>(empty()));
        let mut bucket = bucket.lock();
        let leaked = self.mib_per_day * bucket.as_of.elapsed().as_secs_f64() / SECONDS_PER_DAY;
        let mib = (bucket.mib - leaked).max(0.0) + bytes as f64 / BYTES_PER_MIB;
        *bucket = Bucket { mib, as_of: Instant::now() };
        mib
    }
}
