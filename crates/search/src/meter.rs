//! Ends a search when its budget is spent or it is interrupted.

use std::time::Instant;

use boardhouse_core::{Error, Poll, Result, Rules, interrupt};

use crate::Limits;

/// Why a search must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The best move so far is wanted.
    Spent,
    /// No move is wanted.
    Interrupted,
}

/// Fails if a search that has `ended` so was interrupted.
pub(crate) fn unless_interrupted(ended: Result<(), Halt>) -> Result<()> {
    if ended == Err(Halt::Interrupted) { Err(Error::Interrupted) } else { Ok(()) }
}

/// Counts the positions that a search visits.
pub(crate) struct Meter {
    pub visited: u64,
    limit: u64,
    next_poll: u64,
    period: u64,
    deadline: Option<Instant>,
}

impl Meter {
    pub fn start(rules: &impl Rules, limits: &Limits) -> Meter {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        let (limit, period) = (limits.nodes.unwrap_or(u64::MAX), Poll::period(rules) as u64);
        Meter { visited: 0, limit, next_poll: period, period, deadline }
    }

    #[inline]
    pub fn count(&mut self, positions: u64) -> Result<(), Halt> {
        self.visited += positions;
        if self.visited > self.limit {
            return Err(Halt::Spent);
        }
        if self.visited < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// Asks the caller and the clock now.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Halt> {
        self.next_poll = self.visited + self.period;
        if interrupt::check().is_err() {
            return Err(Halt::Interrupted);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Halt::Spent),
            _ => Ok(()),
        }
    }
}
