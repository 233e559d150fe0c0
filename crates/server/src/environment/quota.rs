//! How many batches, rows and bytes the server, and each address without a key, may hold.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::failure::{Failure, Result};
use crate::settings::Settings;

/// An address may hold one part in so many of what the server may.
const PARTS: usize = 8;

#[derive(Clone, Copy)]
pub enum Resource {
    Batches,
    Rows,
    Kibibytes,
}

/// A limit on each [`Resource`].
pub struct BatchQuota {
    holder: &'static str,
    limits: [usize; 3],
    free: [Arc<Semaphore>; 3],
}

impl BatchQuota {
    pub fn of_server(settings: &Settings) -> BatchQuota {
        let limits = [settings.max_batches, settings.max_batch_rows, settings.max_batch_mib << 10];
        BatchQuota::new("the server", limits.map(|limit| limit as usize))
    }

    pub fn share_of_one_address(&self) -> BatchQuota {
        BatchQuota::new("an address without a key", self.limits.map(|limit| limit.div_ceil(PARTS)))
    }

    fn new(holder: &'static str, limits: [usize; 3]) -> BatchQuota {
        BatchQuota { holder, limits, free: limits.map(|limit| Arc::new(Semaphore::new(limit))) }
    }

    fn take(&self, resource: Resource, amount: usize) -> Result<OwnedSemaphorePermit> {
        let (free, limit) = (&self.free[resource as usize], self.limits[resource as usize]);
        let unit = ["batches", "rows in batches", "KiB for batches"][resource as usize];
        let cause = || format!("{} may hold {limit} {unit}, and this takes {amount}", self.holder);
        if amount > limit {
            return Err(Failure::too_large(cause()));
        }
        free.clone().try_acquire_many_owned(amount as u32).map_err(|_| {
            let left = free.available_permits();
            Failure::TooManyBatches(format!("{} while {left} are free", cause()))
        })
    }
}

/// An amount that is taken from some quotas until this is dropped.
pub struct Claim {
    _permits: Vec<OwnedSemaphorePermit>,
}

impl Claim {
    pub fn of(quotas: &[Arc<BatchQuota>], resource: Resource, amount: usize) -> Result<Claim> {
        let permits = quotas.iter().map(|quota| quota.take(resource, amount));
        Ok(Claim { _permits: permits.collect::<Result<_>>()? })
    }
}
