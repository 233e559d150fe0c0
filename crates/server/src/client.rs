//! For whom work is done. It is kept in the task, so that nothing in between has to pass it along.

use std::net::{IpAddr, Ipv6Addr};

tokio::task_local!(static CURRENT: Client);

/// The unit among which the server shares what it has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Client {
    /// What the server does unasked.
    Server,
    Operator(IpAddr),
    /// One that is held to the limits on callers without a key.
    Anonymous(IpAddr),
}

impl Client {
    pub fn at(address: IpAddr, is_operator: bool) -> Client {
        let address = match address.to_canonical() {
            // One IPv6 customer has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        if is_operator { Client::Operator(address) } else { Client::Anonymous(address) }
    }

    pub fn current() -> Client {
        CURRENT.try_get().unwrap_or(Client::Server)
    }

    /// Makes this the current client during `work`.
    pub fn scope<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(self, work)
    }

    pub fn is_anonymous(self) -> bool {
        matches!(self, Client::Anonymous(_))
    }
}
