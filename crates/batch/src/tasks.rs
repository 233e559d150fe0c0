use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use boardhouse_core::Result;
use boardhouse_core::interrupt::{self, interruptible};

use crate::Workers;
use crate::helpers::{PATIENCE, SPIN};
use crate::returning::accept_returns;

/// Work that helpers do while their caller does something else, and whose results it takes in
/// order. Dropping them interrupts it.
pub struct Tasks<T> {
    workers: Workers,
    queue: VecDeque<Arc<Task<T>>>,
}

struct Task<T> {
    /// A forked child does it anew, as it lacks the thread that may have begun it.
    work: Box<dyn Fn() -> T + Send + Sync>,
    process: u32,
    is_begun: AtomicBool,
    is_cancelled: AtomicBool,
    result: Mutex<Option<thread::Result<Result<T>>>>,
    finished: Condvar,
}

impl<T: Send + 'static> Tasks<T> {
    /// No work yet, for these threads.
    pub fn new(workers: Workers) -> Tasks<T> {
        Tasks { workers, queue: VecDeque::new() }
    }

    /// Adds work at the end.
    pub fn start(&mut self, work: impl Fn() -> T + Send + Sync + 'static) {
        let (work, process) = (Box::new(work), std::process::id());
        let (is_begun, is_cancelled, result, finished) = Default::default();
        let task = Arc::new(Task { work, process, is_begun, is_cancelled, result, finished });
        let waiting = Arc::downgrade(&task);
        self.queue.push_back(task);
        self.workers.tell_helpers(move || {
            accept_returns();
            if let Some(task) = waiting.upgrade() {
                task.run();
            }
        });
    }

    /// The first result. Until it is there, the caller does work that no helper has begun.
    pub fn finish_first(&mut self) -> Result<Option<T>> {
        let (Some(first), process) = (self.queue.front(), std::process::id()) else {
            return Ok(None);
        };
        let result = if first.process == process {
            while first.result().is_none() && self.queue.iter().any(|task| task.run()) {
                interrupt::check()?;
            }
            first.wait()
        } else {
            interruptible(|| false, || Ok((first.work)()))
        };
        self.cancel_first();
        result.map(Some)
    }
}

impl<T> Tasks<T> {
    /// Gives up the first work.
    pub fn cancel_first(&mut self) {
        if let Some(task) = self.queue.pop_front() {
            task.is_cancelled.store(true, Relaxed);
        }
    }
}

impl<T> Drop for Tasks<T> {
    fn drop(&mut self) {
        while !self.queue.is_empty() {
            self.cancel_first();
        }
    }
}

impl<T> Task<T> {
    /// Does the work unless another thread has begun it, and says whether it did.
    fn run(&self) -> bool {
        if self.is_begun.swap(true, Relaxed) {
            return false;
        }
        let work = || interruptible(|| self.is_cancelled.load(Relaxed), || Ok((self.work)()));
        let result = catch_unwind(AssertUnwindSafe(work));
        *self.result() = Some(result);
        self.finished.notify_one();
        true
    }

    fn wait(&self) -> Result<T> {
        let began = Instant::now();
        loop {
            let mut result = self.result();
            if let Some(result) = result.take() {
                return result.unwrap_or_else(|panic| resume_unwind(panic));
            }
            if began.elapsed() < SPIN {
                drop(result);
                thread::yield_now();
            } else {
                drop(self.finished.wait_timeout(result, PATIENCE));
                interrupt::check()?;
            }
        }
    }

    fn result(&self) -> MutexGuard<'_, Option<thread::Result<Result<T>>>> {
        self.result.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
