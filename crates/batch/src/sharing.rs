//! Running one function on the calling thread, and on the threads of a pool that are free to help.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rayon::{ThreadPool, Yield};

/// How often a caller that waits for its helpers calls `while_waiting`.
const PATIENCE: Duration = Duration::from_millis(20);
/// How long a thread waits without sleeping, since waking would take about as long.
const SPIN: Duration = Duration::from_micros(100);

type Panic = Box<dyn Any + Send>;
/// The work, which may be used only while the sender beside it is held. That carries any panic.
type Loan = (&'static (dyn Fn() + Sync), Sender<Panic>);

/// Calls `work` here, and on up to `helpers` threads of `pool`, and returns when every call has.
///
/// A helper that has not begun when the call here returns is left out. Rayon's scopes would wait for
/// it, and where other threads hold the cores, as PyTorch's do, that takes longer than a step.
pub(crate) fn share(
    pool: &ThreadPool,
    helpers: usize,
    work: &(dyn Fn() + Sync),
    while_waiting: impl Fn(),
) {
    let (sender, panics) = mpsc::channel();
    #[expect(unsafe_code, reason = "a job outside a scope can borrow nothing")]
    // SAFETY: a helper uses `work` only while it holds a sender. Dropping `offer`, also on a panic,
    // withdraws the loan and waits until no sender is left.
    let lent =
        unsafe { std::mem::transmute::<&(dyn Fn() + Sync), &'static (dyn Fn() + Sync)>(work) };
    let offer = Offer { loan: Arc::new(Mutex::new(Some((lent, sender)))), panics };
    for loan in std::iter::repeat_n(Arc::clone(&offer.loan), helpers) {
        pool.spawn(move || {
            let taken = loan.lock().unwrap_or_else(PoisonError::into_inner).clone();
            if let Some((work, sender)) = taken
                && let Err(panic) = catch_unwind(AssertUnwindSafe(work))
            {
                _ = sender.send(panic);
            }
            rayon::spawn(stay_awake);
        });
    }
    work();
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

struct Offer {
    loan: Arc<Mutex<Option<Loan>>>,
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

/// Keeps a helper ready for a moment, because the parts of a step follow one another closely.
fn stay_awake() {
    let began = Instant::now();
    while began.elapsed() < SPIN && rayon::yield_now() == Some(Yield::Idle) {
        thread::yield_now();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

    use super::*;

    fn one_helper() -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
    }

    fn is_helper() -> bool {
        rayon::current_thread_index().is_some()
    }

    #[test]
    fn a_helper_that_is_held_up_is_not_waited_for_and_never_runs_the_work() {
        let (pool, calls) = (one_helper(), AtomicUsize::new(0));
        let (release, held) = mpsc::channel::<()>();
        pool.spawn(move || _ = held.recv_timeout(Duration::from_secs(10)));
        share(&pool, 1, &|| _ = calls.fetch_add(1, Ordering::Relaxed), || {});
        drop(release);
        pool.install(|| {});
        assert_eq!(calls.into_inner(), 1);
    }

    #[test]
    fn a_helper_that_has_begun_is_waited_for_even_if_the_caller_panics() {
        for panics in [false, true] {
            let (pool, both, is_done) = (one_helper(), Barrier::new(2), AtomicBool::new(false));
            let work = || {
                both.wait();
                if is_helper() {
                    thread::sleep(3 * PATIENCE);
                    is_done.store(true, Ordering::Relaxed);
                } else if panics {
                    panic!("in the caller");
                }
            };
            let result = catch_unwind(AssertUnwindSafe(|| share(&pool, 1, &work, || {})));
            assert_eq!((result.is_err(), is_done.into_inner()), (panics, true));
        }
    }

    #[test]
    #[should_panic = "in the helper"]
    fn the_panic_of_a_helper_reaches_the_caller() {
        let both = Barrier::new(2);
        let work = || {
            both.wait();
            assert!(!is_helper(), "in the helper");
        };
        share(&one_helper(), 1, &work, || {});
    }
}
