use std::num::NonZero;
use std::sync::{Mutex, OnceLock, PoisonError};

use boardhouse_core::interrupt::{self, interruptible, uninterrupted};
use boardhouse_core::{Result, check_range};

use crate::helpers::Helpers;

const MAX_THREADS: usize = 1024;

/// Threads that share work with their caller. They start on first use, and again after a `fork`.
#[derive(Debug)]
pub struct Workers {
    /// Counting the cores takes 50 µs, so it waits until they are needed.
    threads: OnceLock<usize>,
    helpers: Helpers,
}

impl Workers {
    /// So many threads, the caller's included; by default one for each core.
    pub fn new(threads: Option<usize>) -> Result<Workers> {
        check_range("threads", threads.unwrap_or(1), 1..=MAX_THREADS)?;
        let threads = threads.map_or_else(OnceLock::new, OnceLock::from);
        Ok(Workers { threads, helpers: Helpers::default() })
    }

    /// How many threads there are, the caller's included.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        *self.threads.get_or_init(|| cores().min(MAX_THREADS))
    }

    /// Does `work` on every item, each going to the next free thread, up to the first error. That
    /// interrupts the rest of the work, and so does an interruption of the calling thread. A single
    /// item stays on the calling thread.
    pub fn try_for_each<I: Iterator + Send>(
        &self,
        items: I,
        work: impl Fn(I::Item) -> Result<()> + Sync,
    ) -> Result<()> {
        let (most, queue) = (items.size_hint().1.unwrap_or(usize::MAX), Mutex::new(items));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.on_threads(most, |_| {
            std::iter::from_fn(next).try_for_each(|it| interrupt::check().and_then(|()| work(it)))
        })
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
        self.on_threads(items.len(), |thread| {
            interrupt::check()?;
            let start = items.len() * thread / self.threads();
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
        fewest.max(count.div_ceil(TASKS_PER_THREAD * self.threads())).max(1)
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

    /// Has each helper call `work` once it is free, and waits for none.
    pub(crate) fn tell_helpers(&self, work: impl Fn() + Send + Sync + 'static) {
        self.helpers.tell(self.threads() - 1, move |_| work());
    }

    /// Calls `work` here with 0, and with its number on each other thread that is free to help, up to
    /// `most` in all. The first error interrupts the others.
    fn on_threads(&self, most: usize, work: impl Fn(usize) -> Result<()> + Sync) -> Result<()> {
        let helpers = if most > 1 { self.threads().min(most) - 1 } else { 0 };
        if helpers == 0 {
            return work(0);
        }
        let failure = OnceLock::new();
        let note = |result: Result<()>| _ = result.map_err(|error| failure.set(error));
        let noted = |thread| note(interruptible(|| failure.get().is_some(), || work(thread)));
        self.helpers.share(helpers, &noted, || note(interrupt::check()));
        failure.into_inner().map_or(Ok(()), Err)
    }
}

impl Clone for Workers {
    fn clone(&self) -> Workers {
        Workers { threads: self.threads.clone(), helpers: Helpers::default() }
    }
}
