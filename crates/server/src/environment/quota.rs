//! How many batches, rows and bytes a client may hold.

use crate::client::Client;
use crate::failure::{Failure, Result};
use crate::settings::Settings;
use crate::shares::{Share, Shares, Shortage};

/// An address with a rate limit may hold one part in so many of what the server may.
const PARTS: usize = 8;

#[derive(Clone, Copy)]
pub enum Resource {
    Batches,
    Rows,
    Kibibytes,
}

/// The shares of each [`Resource`].
pub struct BatchQuota([Shares; 3]);

impl BatchQuota {
    pub fn new(settings: &Settings) -> BatchQuota {
        let limits = [settings.max_batches, settings.max_batch_rows, settings.max_batch_mib << 10];
        let shares =
            |all: usize| Shares::of_holdings(all, settings.per_address(all.div_ceil(PARTS)));
        BatchQuota(limits.map(|limit| shares(limit as usize)))
    }

    pub fn take(&self, resource: Resource, amount: usize) -> Result<Share> {
        let unit = ["batches", "rows in batches", "KiB for batches"][resource as usize];
        let refuse = |Shortage { holder, limit, free }| {
            let cause = format!("{holder} may hold {limit} {unit}, and this takes {amount}");
            if amount > limit {
                return Failure::too_large(cause);
            }
            Failure::TooManyBatches(format!("{cause} while {free} are free"))
        };
        self.0[resource as usize].try_take(Client::current(), amount).map_err(refuse)
    }
}

/// Memory that is taken as the need for it grows, and given back all at once.
#[derive(Default)]
pub struct MemoryBudget {
    kibibytes: usize,
    shares: Vec<Share>,
}

impl MemoryBudget {
    pub fn grow_to(&mut self, bytes: usize, quota: &BatchQuota) -> Result<()> {
        let more = bytes.div_ceil(1024).saturating_sub(self.kibibytes);
        if more > 0 {
            self.shares.push(quota.take(Resource::Kibibytes, more)?);
            self.kibibytes += more;
        }
        Ok(())
    }
}
