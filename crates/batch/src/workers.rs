use std::num::NonZero;
use std::sync::{Arc, Mutex, PoisonError};

use boardhouse_core::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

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
        match threads.unwrap_or_else(cores) {
            threads @ 1..=MAX_THREADS => Ok(Workers { threads, pool: Mutex::new(None) }),
            threads => Err(Error::Argument(format!(
                "threads must be from 1 to {MAX_THREADS}, not {threads}"
            ))),
        }
    }

    /// How many threads work, the caller's included.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Does `work` on every item, each going to the next free thread. A single item stays on the
    /// calling thread.
    pub fn for_each<I>(&self, items: I, work: impl Fn(I::Item) + Sync)
    where
        I: Iterator + Send,
    {
        let helpers = self.threads.min(items.size_hint().1.unwrap_or(usize::MAX)).saturating_sub(1);
        let Some(pool) = (helpers > 0).then(|| self.pool()).flatten() else {
            return items.for_each(work);
        };
        let queue = Mutex::new(items);
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        pool.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| drain());
            }
            drain();
        });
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
