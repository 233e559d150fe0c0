//! Interrupting long work.
//!
//! A caller wraps the work in [`interruptible`], and the work calls [`check`] now and then. The
//! question is kept in the thread, so that nothing in between has to pass it along.

use crate::{Error, Result, Rules};

scoped_tls_hkt::scoped_thread_local!(
    static mut SHOULD_STOP: for<'a> &'a mut (dyn FnMut() -> bool + 'a)
);

/// Does `work`, whose long calls ask `stop` often, on this thread only. Once it has answered true,
/// they fail, and the result is [`Error::Interrupted`] whatever `work` makes of that.
///
/// An enclosing call's `stop` is still asked too.
pub fn interruptible<T>(
    mut stop: impl FnMut() -> bool,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let mut is_stopped = false;
    let run = |outer: &mut dyn FnMut() -> bool| {
        let mut ask = || {
            is_stopped = is_stopped || outer() || stop();
            is_stopped
        };
        SHOULD_STOP.set(&mut ask, work)
    };
    let result = if SHOULD_STOP.is_set() { SHOULD_STOP.with(run) } else { run(&mut || false) };
    if is_stopped { Err(Error::Interrupted) } else { result }
}

/// Does `work` to its end, even inside [`interruptible`].
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    SHOULD_STOP.set(&mut || false, work)
}

/// Fails with [`Error::Interrupted`] if the work on this thread is to stop.
pub fn check() -> Result<()> {
    if SHOULD_STOP.is_set() && SHOULD_STOP.with(|stop| stop()) {
        return Err(Error::Interrupted);
    }
    Ok(())
}

/// Calls [`check`] at the first position, and then once in so many. That may read a clock, which
/// costs as much as an ordinary position does.
pub struct Poll {
    period: usize,
    until_next: usize,
}

impl Poll {
    /// For work on positions of these rules.
    pub fn new(rules: &impl Rules) -> Poll {
        Poll { period: Poll::period(rules), until_next: 0 }
    }

    /// How many positions may pass between two checks.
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
        check()
    }
}
