//! Interrupting long work.

use crate::{Error, Result, Rules};

/// Asked often during long work, which it interrupts by answering true.
pub type Stop<'a> = &'a mut dyn FnMut() -> bool;

/// Fails with [`Error::Interrupted`] if `stop` says so.
pub fn go_on(stop: Stop<'_>) -> Result<()> {
    if stop() { Err(Error::Interrupted) } else { Ok(()) }
}

/// What `work` gives, unless `stop` has answered true. This is for work whose own errors cannot
/// tell of an interruption, or that might try something else after one.
pub fn unless_stopped<T>(stop: Stop<'_>, work: impl FnOnce(Stop<'_>) -> T) -> Result<T> {
    let mut is_stopped = false;
    let result = work(&mut || {
        is_stopped = is_stopped || stop();
        is_stopped
    });
    if is_stopped { Err(Error::Interrupted) } else { Ok(result) }
}

/// Asks a [`Stop`] at the first position, and then once in so many. Asking may read a clock, which
/// costs as much as an ordinary position does.
pub struct Poll<'a> {
    stop: Stop<'a>,
    period: usize,
    until_next: usize,
}

impl<'a> Poll<'a> {
    /// For work on positions of these rules.
    pub fn new(rules: &impl Rules, stop: Stop<'a>) -> Poll<'a> {
        Poll { stop, period: Poll::period(rules), until_next: 0 }
    }

    /// How many positions may pass between two questions.
    pub fn period(rules: &impl Rules) -> usize {
        if rules.has_slow_positions() { 4 } else { 512 }
    }

    /// Counts positions, and fails with [`Error::Interrupted`] if it is time to stop.
    #[inline]
    pub fn count(&mut self, positions: usize) -> Result<()> {
        if self.until_next > positions {
            self.until_next -= positions;
            return Ok(());
        }
        self.until_next = self.period;
        go_on(self.stop)
    }
}
