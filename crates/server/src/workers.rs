//! Keeps rules work and search off the async threads.

use std::num::NonZero;
use std::sync::LazyLock;

use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use crate::client::Client;
use crate::failure::{Failure, Result};
use crate::shares::Shares;

/// How many long jobs one client may have waiting or running in a queue, for each of its threads.
const BACKLOG_PER_THREAD: usize = 64;
const EVENTS_PER_SHORT_JOB: usize = 256;
/// Threads beyond what one client may hold, so that others start at once.
const SPARE_THREADS: usize = 3;
/// Of long jobs. With more, a bot or a click would starve beside other programs.
const NICENESS: i32 = 5;

static SHORT_JOBS: LazyLock<Shares> = LazyLock::new(|| threads(2 * cores()));
/// Only its blocking threads are used. They are apart, since a lowered priority cannot be raised.
static LOW_PRIORITY: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime =
        Builder::new_current_thread().on_thread_start(|| lower_priority(NICENESS)).build();
    runtime.expect("a runtime without drivers needs nothing of the system")
});

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

fn threads(each: usize) -> Shares {
    Shares::of_turns(each + SPARE_THREADS, each)
}

/// Makes this thread yield to moves. Other systems would lower the whole process's priority.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn lower_priority(niceness: i32) {
    #[cfg(target_os = "linux")]
    if let Err(cause) = rustix::process::nice(niceness) {
        tracing::debug!(%cause, "cannot lower a thread's priority");
    }
}

/// Runs a short job, such as listing a position's moves.
pub async fn run<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let thread = SHORT_JOBS.take().await;
    run_on(&Handle::current(), thread, job).await
}

/// Runs a job on so many of a game's events. The caller bounds how many long ones run at once.
pub async fn run_on_events<T: Send + 'static>(
    count: usize,
    job: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if count > EVENTS_PER_SHORT_JOB {
        run_on(LOW_PRIORITY.handle(), (), job).await
    } else {
        run(job).await
    }
}

/// The job holds its `shares`, since it runs on even if its call is cancelled.
async fn run_on<T: Send + 'static>(
    pool: &Handle,
    shares: impl Send + 'static,
    job: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let span = tracing::Span::current();
    join(pool.spawn_blocking(move || {
        let _shares = shares;
        span.in_scope(job)
    }))
    .await
}

/// A task's result. A panic in it fails one call, and leaves the server running.
pub async fn join<T>(task: JoinHandle<Result<T>>) -> Result<T> {
    task.await.map_err(|cause| {
        if cause.is_cancelled() { Failure::ShuttingDown } else { Failure::internal(cause) }
    })?
}

/// A queue for long jobs of one kind, which run at a low priority so that moves do not wait for them.
pub struct JobQueue {
    threads: Shares,
    threads_per_client: usize,
    /// Only counts the jobs that wait or run.
    backlog: Shares,
}

impl JobQueue {
    /// A client may hold half of the cores.
    pub fn new() -> JobQueue {
        JobQueue::with_threads(cores().div_ceil(2))
    }

    pub fn with_threads(threads_per_client: usize) -> JobQueue {
        let backlog = Shares::of_turns(Semaphore::MAX_PERMITS, Semaphore::MAX_PERMITS - 1);
        JobQueue { threads: threads(threads_per_client), threads_per_client, backlog }
    }

    /// How many jobs wait or run.
    pub fn length(&self) -> usize {
        self.backlog.held_in_all()
    }

    /// How many jobs of this client wait or run, for each of its threads.
    pub fn load(&self, client: Client) -> usize {
        self.backlog.held_by(client).div_ceil(self.threads_per_client)
    }

    /// Refuses the current client if its own backlog is long.
    pub fn require_room(&self) -> Result<&JobQueue> {
        let most = BACKLOG_PER_THREAD * self.threads_per_client;
        (self.backlog.held_by(Client::current()) < most).then_some(self).ok_or(Failure::Busy)
    }

    /// The same for a caller without a key, where the operator is never refused.
    pub fn refuse_flood(&self) -> Result<()> {
        if Client::current().is_anonymous() { self.require_room().map(drop) } else { Ok(()) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_after(async { Ok(job) }).await
    }

    /// Runs the job that `prepare` gives. That is only polled once a thread is free, so a job that
    /// waits holds none of its input.
    pub async fn run_after<T: Send + 'static>(
        &self,
        prepare: impl Future<Output = Result<impl FnOnce() -> Result<T> + Send + 'static>>,
    ) -> Result<T> {
        let shares = (self.backlog.take().await, self.threads.take().await);
        run_on(LOW_PRIORITY.handle(), shares, prepare.await?).await
    }
}
