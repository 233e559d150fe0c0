//! Long work without the interpreter's lock, which Ctrl-C can still stop.

use std::mem::replace;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::{Bound, PyAny, PyErr, PyResult, Python};

use crate::errors::OrRaise;

/// Taking the lock can mean waiting for another thread, so it is done seldom.
const INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` detached from the interpreter. It is interrupted once a signal handler has raised;
/// that exception is then the result.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> boardhouse::Result<T> + Send,
) -> PyResult<T> {
    interruptible_after(INTERVAL, py, work)
}

/// [`interruptible`], where no signal handler runs before `grace` has passed.
pub fn interruptible_after<T: Send>(
    grace: Duration,
    py: Python<'_>,
    work: impl FnOnce() -> boardhouse::Result<T> + Send,
) -> PyResult<T> {
    let mut raised = None;
    let result = py.detach(|| {
        let mut due = Instant::now() + grace;
        let is_signalled = || {
            if raised.is_none() && Instant::now() >= due {
                raised = Python::attach(|py| py.check_signals()).err();
                due = Instant::now() + INTERVAL;
            }
            raised.is_some()
        };
        boardhouse::interruptible(is_signalled, work)
    });
    raised.map_or_else(|| result.or_raise(), Err)
}

/// [`interruptible`] for `work` that tells how many things it has finished. `report` is told how
/// many more that is, and now and then even if it is none, so that it can raise on any thread.
pub fn reporting<T: Send>(
    report: &Bound<'_, PyAny>,
    work: impl FnOnce(&mut dyn FnMut(u32)) -> boardhouse::Result<T> + Send,
) -> PyResult<T> {
    let (py, report, raised) = (report.py(), report.as_unbound(), &Raised::default());
    let result = interruptible(py, || {
        let (mut reported, mut due) = (0, Instant::now() + INTERVAL);
        let mut progress = |finished| {
            let more = finished - replace(&mut reported, finished);
            if more > 0 || Instant::now() >= due {
                raised.catch(|py| report.call1(py, (more,)));
                due = Instant::now() + INTERVAL;
            }
        };
        boardhouse::interruptible(|| raised.is_set(), || work(&mut progress))
    });
    raised.rethrow().and(result)
}

/// Carries the first exception of a callback or a signal handler past Rust code that knows only
/// that something has failed, so that it is raised as itself.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// What `call` gives, unless it raises.
    pub fn catch<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        let keep = |error| {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        };
        Python::attach(call).map_err(keep).ok()
    }

    pub fn is_set(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    pub fn rethrow(&self) -> PyResult<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}
