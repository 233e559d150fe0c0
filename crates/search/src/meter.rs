//! Ends a search when its budget is spent or it is interrupted.

use std::time::{Duration, Instant};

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
#[derive(Clone)]
pub(crate) struct Meter {
    pub visited: u64,
    pub budget: Budget,
    next_poll: u64,
    period: u64,
}

/// The count and the time at which a search ends.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    nodes: u64,
    deadline: Option<Instant>,
}

impl Meter {
    pub fn start(rules: &impl Rules, limits: &Limits) -> Meter {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        let (nodes, period) = (limits.nodes.unwrap_or(u64::MAX), Poll::period(rules) as u64);
        Meter { visited: 0, budget: Budget { nodes, deadline }, next_poll: period, period }
    }

    /// A meter for each of so many threads. It polls often, since the others wait for it to stop.
    pub fn share(&self, threads: usize) -> Meter {
        let nodes = self.budget.nodes.saturating_sub(self.visited) / threads as u64;
        let period = self.period.div_ceil(8);
        Meter { visited: 0, budget: Budget { nodes, ..self.budget }, next_poll: period, period }
    }

    /// Raises the budget so that at least this much is left.
    pub fn allow(&mut self, nodes: u64, time: Duration) {
        self.budget.nodes = self.budget.nodes.max(self.visited + nodes);
        self.budget.deadline = self.budget.deadline.map(|it| it.max(Instant::now() + time));
    }

    #[inline]
    pub fn count(&mut self, positions: u64) -> Result<(), Halt> {
        self.visited += positions;
        if self.visited > self.budget.nodes {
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
        match self.budget.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Halt::Spent),
            _ => Ok(()),
        }
    }
}
