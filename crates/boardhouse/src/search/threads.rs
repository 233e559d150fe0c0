//! Long work on threads that the caller can still watch and stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use boardhouse_batch::Workers;
use boardhouse_search::Stop;

use crate::{Error, Result};

const PATIENCE: Duration = Duration::from_millis(20);

/// Does `work` for each index below `count` and gives the results in order, or the first error.
///
/// `stop` is asked on the calling thread only, which is the one where Python sees Ctrl-C. That
/// thread does none of the work when there are others, so it is never too busy to ask.
pub(super) fn map_on_threads<T: Send>(
    workers: &Workers,
    count: usize,
    stop: Stop<'_>,
    work: impl Fn(usize, Stop<'_>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let in_turn = |stop: Stop<'_>| {
        let one = |index| if stop() { Err(Error::Interrupted) } else { work(index, stop) };
        (0..count).map(one).collect()
    };
    if workers.threads().min(count) <= 1 {
        return in_turn(stop);
    }
    let mut results: Vec<Option<T>> = (0..count).map(|_| None).collect();
    let (failure, has_failed) = (Mutex::new(None), AtomicBool::new(false));
    let fail = |error| {
        failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        has_failed.store(true, Ordering::Relaxed);
    };
    let fill = |(index, result): (usize, &mut Option<T>)| {
        let mut is_pointless = || has_failed.load(Ordering::Relaxed);
        if !is_pointless() {
            *result = work(index, &mut is_pointless).map_err(fail).ok();
        }
    };
    let has_run = thread::scope(|scope| {
        let (running, finished) = mpsc::channel::<()>();
        let spawned = thread::Builder::new().spawn_scoped(scope, || {
            let _running = running;
            workers.for_each(results.iter_mut().enumerate(), fill);
        });
        while finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            if !has_failed.load(Ordering::Relaxed) && stop() {
                fail(Error::Interrupted);
            }
        }
        spawned.is_ok()
    });
    match failure.into_inner().unwrap_or_else(PoisonError::into_inner) {
        Some(error) => Err(error),
        None if has_run => Ok(results.into_iter().flatten().collect()),
        None => in_turn(stop),
    }
}
