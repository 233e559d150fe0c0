//! Hearing what a search has found before it ends.
//!
//! The listener is kept in the thread, so that nothing in between has to pass it along.

use boardhouse_core::Action;

use crate::Analysis;

scoped_tls_hkt::scoped_thread_local!(
    static mut LISTENER: for<'a> &'a mut (dyn FnMut(Analysis<Action>) + 'a)
);

/// Does `work`, in which an alpha-beta search on this thread tells `listener` of each whole depth.
pub fn with_progress<T>(mut listener: impl FnMut(Analysis<Action>), work: impl FnOnce() -> T) -> T {
    LISTENER.set(&mut listener, work)
}

pub(crate) fn tell(found: impl FnOnce() -> Analysis<Action>) {
    if LISTENER.is_set() {
        LISTENER.with(|listener| listener(found()));
    }
}
