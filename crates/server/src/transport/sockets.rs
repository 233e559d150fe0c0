//! Shares the process's open files among the addresses that connect.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::client::Client;
use crate::settings::Settings;
use crate::shares::{Share, Shares};

/// Where the system sets no limit.
const MAX_OPEN_FILES: usize = 1 << 20;

pub struct Sockets {
    shares: Shares,
    /// Oldest first. Some have since been used or closed.
    unused: VecDeque<Weak<SocketSlot>>,
}

/// The right to keep one connection open.
pub struct SocketSlot {
    client: Client,
    share: Mutex<Option<Share>>,
    is_used: AtomicBool,
    /// Cancelled when the connection must close, to make room.
    pub evicted: CancellationToken,
}

impl SocketSlot {
    /// A connection that has sent a request is never evicted.
    pub fn mark_used(&self) {
        self.is_used.store(true, Ordering::Relaxed);
    }
}

impl Sockets {
    /// No connection is known to be the operator's, so that reserve is left for the server's own files.
    pub fn new(settings: &Settings) -> Sockets {
        let files = raise_open_file_limit().min(MAX_OPEN_FILES);
        let total = files.saturating_sub(settings.database_connections as usize);
        Sockets { shares: Shares::of_holdings(total, None), unused: VecDeque::new() }
    }

    /// Where there is no room, it closes the oldest connection that has sent no request, of this
    /// address if it has one.
    pub fn admit(&mut self, address: IpAddr) -> Option<Arc<SocketSlot>> {
        let client = Client::at(address, false);
        let share = self.shares.try_take(client, 1).or_else(|shortage| {
            let is_own_fault = self.shares.held_by(client) == shortage.limit;
            if !self.evict(|slot| slot.client == client) && !is_own_fault {
                self.evict(|_| true);
            }
            self.shares.try_take(client, 1)
        });
        let slot = Arc::new(SocketSlot {
            client,
            share: Mutex::new(Some(share.ok()?)),
            is_used: AtomicBool::new(false),
            evicted: CancellationToken::new(),
        });
        if self.unused.len() > 2 * self.shares.held_in_all() {
            self.unused.retain(|slot| if_unused(slot).is_some());
        }
        self.unused.push_back(Arc::downgrade(&slot));
        Some(slot)
    }

    fn evict(&mut self, may_go: impl Fn(&SocketSlot) -> bool) -> bool {
        let first = self.unused.iter().position(|it| if_unused(it).is_some_and(|it| may_go(&it)));
        let Some(slot) = first.and_then(|index| self.unused.remove(index)?.upgrade()) else {
            return false;
        };
        slot.evicted.cancel();
        slot.share.lock().take().is_some()
    }
}

fn if_unused(slot: &Weak<SocketSlot>) -> Option<Arc<SocketSlot>> {
    slot.upgrade().filter(|slot| !slot.is_used.load(Ordering::Relaxed))
}

/// Gives the limit that then holds.
#[cfg(unix)]
fn raise_open_file_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    // macOS may refuse, and the lower limit is then shared.
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    getrlimit(Resource::Nofile).current.and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn raise_open_file_limit() -> usize {
    usize::MAX
}
