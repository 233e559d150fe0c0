//! Keeps rules work and search off the async threads.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use crate::failure::{Failure, Result};

/// How many long jobs that clients asked for may be waiting or running, for each thread.
const BACKLOG_PER_THREAD: usize = 64;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Runs a short job, such as listing a position's moves.
pub async fn run<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let span = tracing::Span::current();
    join(tokio::task::spawn_blocking(move || span.in_scope(job))).await
}

/// A task's result. A panic in it fails one call, and leaves the server running.
pub async fn join<T>(task: JoinHandle<Result<T>>) -> Result<T> {
    task.await.map_err(|cause| {
        if cause.is_cancelled() { Failure::ShuttingDown } else { Failure::internal(cause) }
    })?
}

/// A queue for long jobs of one kind, which lets only a few run at once so that moves do not wait for them.
pub struct JobQueue {
    threads: Arc<Semaphore>,
    backlog: Semaphore,
}

impl JobQueue {
    /// Each queue may hold half of the cores.
    pub fn threads() -> usize {
        cores().div_ceil(2)
    }

    pub fn new() -> JobQueue {
        JobQueue::with_threads(JobQueue::threads())
    }

    pub fn with_threads(threads: usize) -> JobQueue {
        let backlog = Semaphore::new(threads * BACKLOG_PER_THREAD);
        JobQueue { threads: Arc::new(Semaphore::new(threads)), backlog }
    }

    /// Runs a job, however long the queue is.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_after(async { Ok(job) }).await
    }

    /// Runs the job that `prepare` gives. That is only polled once a thread is free, so a job that
    /// waits holds none of its input.
    async fn run_after<T: Send + 'static>(
        &self,
        prepare: impl Future<Output = Result<impl FnOnce() -> Result<T> + Send + 'static>>,
    ) -> Result<T> {
        let thread = self.threads.clone().acquire_owned().await.map_err(Failure::internal)?;
        let job = prepare.await?;
        // The job holds the permit, since it runs on even if its call is cancelled.
        run(move || {
            let _thread = thread;
            job()
        })
        .await
    }

    /// Runs a job, or refuses it if the queue is long.
    pub async fn try_run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.try_run_after(async { Ok(job) }).await
    }

    /// Runs the job that `prepare` gives once a thread is free, or refuses it if the queue is long.
    pub async fn try_run_after<T: Send + 'static>(
        &self,
        prepare: impl Future<Output = Result<impl FnOnce() -> Result<T> + Send + 'static>>,
    ) -> Result<T> {
        let _place = self.backlog.try_acquire().map_err(|_| Failure::Busy)?;
        self.run_after(prepare).await
    }
}
