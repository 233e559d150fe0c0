//! Ends a search when its budget is spent or its caller asks.

use std::time::{Duration, Instant};

/// Asked often during a long computation, which it interrupts by answering true.
pub type Stop<'a> = &'a mut dyn FnMut() -> bool;

/// Why a search must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The best move so far is wanted.
    Spent,
    /// No move is wanted.
    Stopped,
}

/// Reading the clock costs about as much as a position does, so it is read only this often.
const POSITIONS_PER_POLL: u64 = 512;

/// Counts the positions that a search visits.
pub(crate) struct Meter<'a> {
    visited: u64,
    limit: u64,
    next_poll: u64,
    deadline: Option<Instant>,
    stop: Stop<'a>,
}

impl<'a> Meter<'a> {
    pub fn start(positions: Option<u64>, time: Option<Duration>, stop: Stop<'a>) -> Meter<'a> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let limit = positions.unwrap_or(u64::MAX);
        Meter { visited: 0, limit, next_poll: POSITIONS_PER_POLL, deadline, stop }
    }

    #[inline]
    pub fn count(&mut self, positions: u64) -> Result<(), Halt> {
        self.visited += positions;
        if self.visited > self.limit {
            return Err(Halt::Spent);
        }
        if self.visited < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        self.next_poll = self.visited + POSITIONS_PER_POLL;
        if (self.stop)() {
            return Err(Halt::Stopped);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Halt::Spent),
            _ => Ok(()),
        }
    }
}
