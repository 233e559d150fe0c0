//! Halts a thread that runs a model. The runtime has no limits of its own and cannot be cancelled,
//! but every operator allocates, so the allocator is the one place where its thread can be stopped.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};
use std::time::Duration;

/// glibc hands a freed block of up to this size to the thread that freed it, but grows it in the heap
/// that it came from, under that heap's lock. Threads that share work would wait for each other.
const MOST_CACHED_BYTES: usize = 1024;

/// Spares programs without models the look at [`BUDGET`].
static IS_IN_USE: AtomicBool = AtomicBool::new(false);

thread_local! {
    static BUDGET: Cell<*const Budget> = const { Cell::new(ptr::null()) };
}

/// The bytes that some work may still take. Its thread halts for good when it asks for more.
pub(super) struct Budget(AtomicIsize);

impl Budget {
    pub fn new(bytes: isize) -> Budget {
        Budget(AtomicIsize::new(bytes))
    }

    /// Charges what this thread allocates during `work`.
    pub fn limit<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(*const Budget);
        impl Drop for Restore {
            fn drop(&mut self) {
                BUDGET.set(self.0);
            }
        }
        IS_IN_USE.store(true, Relaxed);
        let _restore = Restore(BUDGET.replace(self));
        work()
    }

    pub fn is_exceeded(&self) -> bool {
        self.0.load(Relaxed) < 0
    }

    /// Halts the work at its next allocation.
    pub fn revoke(&self) {
        self.0.store(isize::MIN / 2, Relaxed);
    }
}

#[inline]
fn charge(bytes: isize) {
    if !IS_IN_USE.load(Relaxed) {
        return;
    }
    // SAFETY: the pointer is set only within `Budget::limit`, which borrows the budget.
    let Some(Budget(left)) = (unsafe { BUDGET.get().as_ref() }) else { return };
    if left.fetch_sub(bytes, Relaxed) < bytes {
        // An allocator must not unwind, and a null pointer would abort the process.
        loop {
            std::thread::sleep(Duration::from_secs(3600));
        }
    }
}

/// The system's allocator, with which a model that takes too much memory gets an error instead of
/// ending the process, and one that takes too long stops using a core. The command and the Python
/// package have it. A Rust program sets it with `#[global_allocator]`.
#[derive(Clone, Copy, Debug)]
pub struct ModelAllocator;

// SAFETY: all memory is `System`'s, and `charge` neither allocates nor unwinds.
unsafe impl GlobalAlloc for ModelAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        charge(layout.size() as isize);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        charge(layout.size() as isize);
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        charge(size as isize - layout.size() as isize);
        if layout.size() > MOST_CACHED_BYTES {
            // SAFETY: as in `alloc`.
            return unsafe { System.realloc(block, layout, size) };
        }
        // SAFETY: the caller promises that the new layout is valid, and both blocks hold the copy.
        unsafe {
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, layout.size().min(size));
                System.dealloc(block, layout);
            }
            moved
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) };
        charge(-(layout.size() as isize));
    }
}
