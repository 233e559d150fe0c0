use std::num::NonZero;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use boardhouse_core::interrupt::{self, interruptible, uninterrupted};
use boardhouse_core::{Result, check_range};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::sharing::share;

const MAX_THREADS: usize = 1024;

/// Threads that share work with their caller. They start on first use, and again after a `fork`.
#[derive(Debug)]
pub struct Workers {
    threads: usize,
    pool: Mutex<Option<Pool>>,
}

#[derive(Debug)]
struct Pool {
    process: u32,
    threads: Arc<ThreadPool>,
}

impl Drop for Pool {
    fn drop(&mut self) {
        // A forked child has the pool's locks but not its threads, so it must never touch them.
        if self.process != std::process::id() {
            std::mem::forget(Arc::clone(&self.threads));
        }
    }
}

impl Workers {
    /// So many threads, the caller's included; by default one for each core.
    pub fn new(threads: Option<usize>) -> Result<Workers> {
        let cores =
            || std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
        let threads = threads.unwrap_or_else(cores);
        check_range("threads", threads, 1..=MAX_THREADS)?;
        Ok(Workers { threads, pool: Mutex::new(None) })
    }

    /// How many threads there are, the caller's included.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Does `work` on every item, each going to the next free thread, up to the first error. That
    /// interrupts the rest of the work, and so does an interruption of the calling thread. A single
    /// item stays on the calling thread.
    pub fn try_for_each<I: Iterator + Send>(
        &self,
        mut items: I,
        work: impl Fn(I::Item) -> Result<()> + Sync,
    ) -> Result<()> {
        let one = |item| interrupt::check().and_then(|()| work(item));
        let helpers = self.threads.min(items.size_hint().1.unwrap_or(usize::MAX)).saturating_sub(1);
        let Some(pool) = (helpers > 0).then(|| self.pool()).flatten() else {
            return items.try_for_each(one);
        };
        let (queue, failure) = (Mutex::new(items), OnceLock::new());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let note = |result: Result<()>| _ = result.map_err(|error| failure.set(error));
        let drain = || {
            let has_failed = || failure.get().is_some();
            note(interruptible(has_failed, || std::iter::from_fn(next).try_for_each(one)));
        };
        share(&pool, helpers, &drain, || note(interrupt::check()));
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// [`Workers::try_for_each`] for items that come again at every step. Each thread begins with a
    /// share of its own, whose memory is still in its cache, and then helps from the far end.
    /// `work` must itself ask whether to stop.
    pub fn try_for_each_by_shares<T: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        let items: Vec<_> = items.map(|item| Mutex::new(Some(item))).collect();
        let take = |item: &Mutex<Option<T>>| item.lock().ok()?.take();
        self.try_for_each(0..self.threads.min(items.len()), |_| {
            let thread = rayon::current_thread_index().map_or(0, |helper| helper + 1);
            let start = items.len() * (thread % self.threads) / self.threads;
            let own = items[start..].iter().map_while(take);
            let others = items[start..].iter().chain(&items[..start]).rev().filter_map(take);
            own.chain(others).try_for_each(&work)
        })
    }

    /// [`Workers::try_for_each_by_shares`] for work that runs to its end.
    pub fn for_each_by_shares<T: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) + Sync,
    ) {
        let infallible = |item| {
            work(item);
            Ok(())
        };
        uninterrupted(|| self.try_for_each_by_shares(items, infallible)).expect("nothing stops");
    }

    /// How many of `count` items make a task, given that `fewest` outweigh the cost of one. There
    /// are a few tasks for each thread, however many the items, since one thread hands them out.
    pub fn items_per_task(&self, count: usize, fewest: usize) -> usize {
        const TASKS_PER_THREAD: usize = 16;
        fewest.max(count.div_ceil(TASKS_PER_THREAD * self.threads)).max(1)
    }

    /// The result of `work` for each index below `count`, or else the first error.
    pub fn try_map<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut results: Vec<Option<T>> = (0..count).map(|_| None).collect();
        self.try_for_each(results.iter_mut().enumerate(), |(index, result)| {
            work(index).map(|value| *result = Some(value))
        })?;
        Ok(results.into_iter().flatten().collect())
    }

    /// This process's pool, or nothing if the system refuses more threads.
    fn pool(&self) -> Option<Arc<ThreadPool>> {
        let process = std::process::id();
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        if pool.as_ref().is_none_or(|pool| pool.process != process) {
            let builder = ThreadPoolBuilder::new().num_threads(self.threads - 1);
            let threads =
                builder.thread_name(|index| format!("boardhouse-{index}")).build().ok()?;
            *pool = Some(Pool { process, threads: Arc::new(threads) });
        }
        pool.as_ref().map(|pool| Arc::clone(&pool.threads))
    }
}

impl Clone for Workers {
    fn clone(&self) -> Workers {
        Workers { threads: self.threads, pool: Mutex::new(None) }
    }
}
