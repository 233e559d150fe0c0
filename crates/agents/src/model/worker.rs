//! A thread on which a model runs within limits, while its caller stays free to give up on it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use boardhouse_core::{Error, Result, interrupt};
use rten::{RunOptions, ThreadPool};

use super::allocator::Budget;
use super::refusal;

/// Time is counted in waits of this length, so that a suspended process does not run out of it.
const TICK: Duration = Duration::from_millis(10);
/// After an interruption, work may still end by itself, since a halted thread keeps its memory.
const TICKS_OF_GRACE: u32 = 30;

type Job = Box<dyn FnOnce(RunOptions) + Send>;

/// What one piece of work may take.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub time: Duration,
    pub gibibytes: isize,
}

#[derive(Default)]
pub(super) struct Worker {
    /// The queue of its thread, with the process that started that.
    thread: Option<(u32, Sender<Job>)>,
    /// Whether any work has gone beyond its allowance.
    pub has_overrun: bool,
}

impl Worker {
    /// Does `work`, which must run models with the options that it is given.
    pub fn run<T: Send + 'static>(
        &mut self,
        Allowance { time, gibibytes }: Allowance,
        work: impl FnOnce(RunOptions) -> T + Send + 'static,
    ) -> Result<T> {
        let (budget, (reply, result)) =
            (Arc::new(Budget::new(gibibytes << 30)), mpsc::sync_channel(1));
        let shared = Arc::clone(&budget);
        // If the thread is gone, the job is dropped, and the wait below says so.
        _ = self.queue()?.send(Box::new(move |options| {
            // The runtime trusts some of a file's numbers, and panics if they contradict each other.
            if let Ok(done) = catch_unwind(AssertUnwindSafe(|| shared.limit(|| work(options)))) {
                _ = reply.send(done);
            }
        }));
        let mut waited = Duration::ZERO;
        let failure = loop {
            match result.recv_timeout(TICK) {
                Ok(done) => return Ok(done),
                Err(RecvTimeoutError::Disconnected) => return Err(refusal("its graph is damaged")),
                Err(RecvTimeoutError::Timeout) => waited += TICK,
            }
            if budget.is_exceeded() {
                break refusal(format!("it needs over {gibibytes} GiB of memory"));
            } else if waited > time {
                break refusal(format!("it gives no answer within {time:?}"));
            } else if let Err(interruption) = interrupt::check() {
                _ = result.recv_timeout(TICKS_OF_GRACE * TICK);
                break interruption;
            }
        };
        budget.revoke();
        self.thread = None;
        self.has_overrun |= failure != Error::Interrupted;
        Err(failure)
    }

    fn queue(&mut self) -> Result<&Sender<Job>> {
        self.forget_inherited_thread();
        let thread = self.thread.take().map_or_else(start_thread, Ok)?;
        Ok(&self.thread.insert(thread).1)
    }

    /// A forked child has the queue's locks but not its thread, so it must never touch them.
    fn forget_inherited_thread(&mut self) {
        std::mem::forget(self.thread.take_if(|(process, _)| *process != std::process::id()));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.forget_inherited_thread();
    }
}

/// The runtime works only in a pool. Jobs are taken up inside a pool of one thread, so that all of
/// their work stays on the thread that has the budget, and an arena's games do not share a queue.
fn start_thread() -> Result<(u32, Sender<Job>)> {
    let (queue, jobs) = mpsc::channel::<Job>();
    let serve = move || {
        let pool = Arc::new(ThreadPool::with_num_threads(1));
        let options = RunOptions::default().with_thread_pool(Some(Arc::clone(&pool)));
        pool.run(move || jobs.into_iter().for_each(|job| job(options.clone())));
    };
    (std::thread::Builder::new().spawn(serve))
        .map_err(|cause| Error::Limit(format!("cannot start a thread for the model: {cause}")))?;
    Ok((std::process::id(), queue))
}
