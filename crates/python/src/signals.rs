//! Long work without the interpreter's lock, which Ctrl-C can still stop.

use std::time::{Duration, Instant};

use pyo3::{PyResult, Python};

use crate::errors::OrRaise;

/// Runs `work` detached from the interpreter. The function that it is given answers true once a
/// signal handler has raised; that exception is then the result.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> boardhouse::Result<T> + Send,
) -> PyResult<T> {
    // Taking the lock can mean waiting for another thread, so it is done seldom.
    const INTERVAL: Duration = Duration::from_millis(50);
    let mut raised = None;
    let result = py.detach(|| {
        let mut checked = Instant::now();
        work(&mut || {
            if raised.is_none() && checked.elapsed() >= INTERVAL {
                raised = Python::attach(|py| py.check_signals()).err();
                checked = Instant::now();
            }
            raised.is_some()
        })
    });
    raised.map_or_else(|| result.or_raise(), Err)
}
