//! Threads that join in their caller's work when they are free to.
//!
//! Rayon does not suit this. Its scopes wait for a thread that has not begun, which takes longer than
//! a step where others hold the cores, as PyTorch's threads do. And its idle threads search each
//! other's queues, which takes seconds with a thread for each of a thousand games.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

/// How often a caller that waits for its helpers calls `while_waiting`.
pub(crate) const PATIENCE: Duration = Duration::from_millis(20);
/// How long a thread waits without sleeping, since waking would take about as long.
pub(crate) const SPIN: Duration = Duration::from_micros(100);

/// It is given the number of its thread, which for the caller is 0.
type Work<'a> = &'a (dyn Fn(usize) + Sync);
type Job = Arc<dyn Fn(usize) + Send + Sync>;
type Panic = Box<dyn Any + Send>;
/// The work, unless it has been withdrawn. It may be used only while the sender beside it is held.
type Loan = Arc<Mutex<Option<(Work<'static>, Sender<Panic>)>>>;

/// The threads start when they are first needed, and again after a `fork`. They end with this.
#[derive(Debug, Default)]
pub(crate) struct Helpers(Mutex<Threads>);

#[derive(Debug, Default)]
struct Threads {
    process: u32,
    inboxes: Vec<Sender<Job>>,
}

impl Helpers {
    /// Has up to `count` helpers call `job` with their numbers, and waits for none.
    pub fn tell(&self, count: usize, job: impl Fn(usize) + Send + Sync + 'static) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).send(Arc::new(job), count);
    }

    /// Calls `work` here and on up to `count` helpers, and returns when every call has. A helper
    /// that has not begun when the call here returns is left out.
    pub fn share(&self, count: usize, work: Work<'_>, while_waiting: impl Fn()) {
        #[expect(unsafe_code, reason = "threads that outlive a call can borrow nothing from it")]
        // SAFETY: a helper uses `work` only while it holds a sender. Dropping `offer`, also on a
        // panic, withdraws the loan and waits until no sender is left.
        let lent = unsafe { mem::transmute::<Work<'_>, Work<'static>>(work) };
        let (sender, panics) = mpsc::channel();
        let offer = Offer { loan: Arc::new(Mutex::new(Some((lent, sender)))), panics };
        let loan = Arc::clone(&offer.loan);
        self.tell(count, move |number| join_in(number, &loan));
        work(0);
        offer.withdraw();
        let began = Instant::now();
        loop {
            let is_spinning = began.elapsed() < SPIN;
            match offer.panics.recv_timeout(if is_spinning { Duration::ZERO } else { PATIENCE }) {
                Ok(panic) => resume_unwind(panic),
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) if is_spinning => std::hint::spin_loop(),
                Err(RecvTimeoutError::Timeout) => while_waiting(),
            }
        }
    }
}

impl Threads {
    /// Tells `count` helpers of the job, or as many as the system allows.
    fn send(&mut self, job: Job, count: usize) {
        self.forget_inherited();
        while self.inboxes.len() < count {
            let ((inbox, jobs), number) = (mpsc::channel(), self.inboxes.len() + 1);
            let builder = thread::Builder::new().name(format!("boardhouse-{number}"));
            let Ok(_) = builder.spawn(move || help(number, &jobs)) else { break };
            self.inboxes.push(inbox);
        }
        self.inboxes.iter().take(count).for_each(|inbox| _ = inbox.send(Arc::clone(&job)));
    }

    /// A forked child has the channels' locks but not the threads, so it must never touch them.
    fn forget_inherited(&mut self) {
        let process = process::id();
        if mem::replace(&mut self.process, process) != process {
            mem::forget(mem::take(&mut self.inboxes));
        }
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.forget_inherited();
    }
}

/// The caller's side of a loan.
struct Offer {
    loan: Loan,
    panics: Receiver<Panic>,
}

impl Offer {
    fn withdraw(&self) {
        self.loan.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        self.withdraw();
        self.panics.iter().for_each(drop);
    }
}

fn help(number: usize, jobs: &Receiver<Job>) {
    while let Some(job) = next_job(jobs) {
        job(number);
    }
}

fn join_in(number: usize, loan: &Loan) {
    let taken = loan.lock().unwrap_or_else(PoisonError::into_inner).clone();
    if let Some((work, sender)) = taken
        && let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(number)))
    {
        _ = sender.send(panic);
    }
}

/// It stays awake for a moment, because the parts of a step follow one another closely.
fn next_job(jobs: &Receiver<Job>) -> Option<Job> {
    let began = Instant::now();
    while began.elapsed() < SPIN {
        match jobs.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            received => return received.ok(),
        }
    }
    jobs.recv().ok()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn a_busy_helper_is_not_waited_for_and_never_runs_the_work() {
        let (helpers, both, numbers) =
            (Helpers::default(), Barrier::new(2), Mutex::new(Vec::new()));
        let outer = |number| {
            both.wait();
            if number == 0 {
                helpers.share(1, &|number| numbers.lock().unwrap().push(number), || {});
            }
            both.wait();
        };
        helpers.share(1, &outer, || {});
        helpers.share(1, &|_| _ = both.wait(), || {});
        assert_eq!(*numbers.lock().unwrap(), [0]);
    }

    #[test]
    fn a_helper_that_has_begun_is_waited_for_even_if_the_caller_panics() {
        for panics in [false, true] {
            let (both, is_done) = (Barrier::new(2), AtomicBool::new(false));
            let work = |number| {
                both.wait();
                if number == 1 {
                    thread::sleep(3 * PATIENCE);
                    is_done.store(true, Ordering::Relaxed);
                } else if panics {
                    panic!("in the caller");
                }
            };
            let result = catch_unwind(|| Helpers::default().share(1, &work, || {}));
            assert_eq!((result.is_err(), is_done.into_inner()), (panics, true));
        }
    }

    #[test]
    #[should_panic = "in the helper"]
    fn the_panic_of_a_helper_reaches_the_caller() {
        let both = Barrier::new(2);
        let work = |number| {
            both.wait();
            assert!(number == 0, "in the helper");
        };
        Helpers::default().share(1, &work, || {});
    }
}
