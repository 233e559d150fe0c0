//! Fair shares of anything that is limited: sockets, calls, watches, batches, threads and the database.
//!
//! A client takes first from a limit of its own, and only then from the common one. So it can neither
//! hold everything, nor have more than its own limit waiting ahead of anybody else.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::client::Client;

pub struct Shares {
    all: Limit,
    /// What all anonymous clients together may hold, if that is less.
    anonymous: Option<Limit>,
    per_operator: usize,
    per_anonymous: usize,
    /// A client's limit lives for as long as it holds or awaits anything.
    own: Mutex<HashMap<Client, Weak<Semaphore>>>,
}

struct Limit {
    holder: &'static str,
    size: usize,
    free: Arc<Semaphore>,
}

/// An amount that is held until this is dropped.
pub struct Share {
    _permits: [Option<OwnedSemaphorePermit>; 3],
}

/// The limit that an amount did not fit.
pub struct Shortage {
    pub holder: &'static str,
    pub limit: usize,
    pub free: usize,
}

impl Limit {
    fn new(holder: &'static str, size: usize) -> Limit {
        Limit { holder, size, free: Arc::new(Semaphore::new(size)) }
    }
}

impl Shares {
    /// For what clients take in turn and soon give back. Each may hold `each`, the operator too.
    pub fn of_turns(total: usize, each: usize) -> Shares {
        Shares {
            all: Limit::new("the server", total),
            anonymous: None,
            per_operator: each,
            per_anonymous: each,
            own: Mutex::default(),
        }
    }

    /// For what clients keep as long as they like. An eighth is reserved for the operator, and an
    /// address without a key may hold `per_address`, or else three quarters.
    pub fn of_holdings(total: usize, per_address: Option<usize>) -> Shares {
        let unreserved = (total - total.div_ceil(8)).max(total.min(1));
        Shares {
            anonymous: Some(Limit::new("all callers without a key", unreserved)),
            per_anonymous: per_address.unwrap_or(total - total / 4).min(unreserved),
            ..Shares::of_turns(total, total)
        }
    }

    /// Waits for the current client's turn to hold one.
    pub async fn take(&self) -> Share {
        let mut permits = [None, None, None];
        let client = Client::current();
        for (permit, limit) in permits.iter_mut().zip(self.limits(client, &self.own(client))) {
            *permit = limit.free.clone().acquire_owned().await.ok();
        }
        Share { _permits: permits }
    }

    pub fn try_take(&self, client: Client, amount: usize) -> Result<Share, Shortage> {
        let mut permits = [None, None, None];
        for (permit, limit) in permits.iter_mut().zip(self.limits(client, &self.own(client))) {
            let taken = limit.free.clone().try_acquire_many_owned(amount.try_into().unwrap_or(!0));
            *permit = Some(taken.map_err(|_| Shortage {
                holder: limit.holder,
                limit: limit.size,
                free: limit.free.available_permits(),
            })?);
        }
        Ok(Share { _permits: permits })
    }

    pub fn held_by(&self, client: Client) -> usize {
        let own = self.own(client);
        own.size - own.free.available_permits()
    }

    pub fn held_in_all(&self) -> usize {
        self.all.size - self.all.free.available_permits()
    }

    /// The narrowest first. A client's own is left out where it is no narrower than the server's.
    fn limits<'a>(&'a self, client: Client, own: &'a Limit) -> impl Iterator<Item = &'a Limit> {
        let own = Some(own).filter(|own| own.size < self.all.size);
        let anonymous = self.anonymous.as_ref().filter(|_| client.is_anonymous());
        [own, anonymous, Some(&self.all)].into_iter().flatten()
    }

    fn own(&self, client: Client) -> Limit {
        let (holder, size) = match client {
            Client::Anonymous(_) => ("an address without a key", self.per_anonymous),
            _ => ("an address", self.per_operator),
        };
        let mut own = self.own.lock();
        let free = own.get(&client).and_then(Weak::upgrade).unwrap_or_else(|| {
            if own.len() == own.capacity() {
                own.retain(|_, free| free.strong_count() > 0);
                let kept = own.len();
                own.reserve(kept);
            }
            let free = Arc::new(Semaphore::new(size));
            own.insert(client, Arc::downgrade(&free));
            free
        });
        Limit { holder, size, free }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    fn anonymous(number: u32) -> Client {
        Client::at(std::net::Ipv4Addr::from_bits(number).into(), false)
    }

    #[tokio::test]
    async fn a_flood_has_no_more_than_its_own_limit_ahead_of_another_client() {
        let (shares, order) = (Shares::of_turns(2, 1), Mutex::new(Vec::new()));
        let work = |number| {
            let (shares, order) = (&shares, &order);
            anonymous(number).scope(async move {
                let _share = shares.take().await;
                order.lock().push(number);
                tokio::task::yield_now().await;
            })
        };
        join_all([1; 10].into_iter().chain([2; 10]).chain([3]).map(work)).await;
        assert_eq!(order.lock()[..3], [1, 2, 3]);
    }

    #[test]
    fn only_clients_that_hold_something_are_remembered() {
        let shares = Shares::of_holdings(8, Some(1));
        let _held = shares.try_take(anonymous(0), 1).ok().unwrap();
        assert!((1..10_000).all(|number| shares.try_take(anonymous(number), 1).is_ok()));
        assert!(shares.own.lock().len() < 10);
        assert!(shares.try_take(anonymous(0), 1).is_err());
    }
}
