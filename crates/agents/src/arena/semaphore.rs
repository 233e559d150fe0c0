//! A semaphore whose wait can be interrupted.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use boardhouse_core::{Result, interrupt};

const POLL: Duration = Duration::from_millis(50);

pub(super) struct Semaphore {
    free: Mutex<usize>,
    released: Condvar,
}

pub(super) struct Permit<'a>(&'a Semaphore);

impl Semaphore {
    pub fn new(permits: usize) -> Semaphore {
        Semaphore { free: Mutex::new(permits), released: Condvar::new() }
    }

    pub fn acquire(&self) -> Result<Permit<'_>> {
        loop {
            interrupt::check()?;
            let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
            let waited = self.released.wait_timeout_while(free, POLL, |free| *free == 0);
            let (mut free, _) = waited.unwrap_or_else(PoisonError::into_inner);
            if *free > 0 {
                *free -= 1;
                return Ok(Permit(self));
            }
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.released.notify_one();
    }
}
