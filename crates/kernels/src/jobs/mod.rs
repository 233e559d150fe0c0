//! What a device runs for each row of a batch, in memory that it is lent.
//!
//! A job is plain data, and its addresses are the device's. Rows and trees are made on the device
//! and never leave it, so only a job and what it points to need a fixed layout.

#![expect(unsafe_code, reason = "the memory is another library's, and known only by address")]

mod arrays;
mod search;
mod step;

use core::ptr::NonNull;
use core::slice;
use core::sync::atomic::{AtomicU64, Ordering};

use boardhouse_core::{Action, List, Stepping};

pub use self::arrays::MOST_FRAME_BYTES;
pub use self::search::{Float, SearchJob, SearchTask, tree_bytes};
pub use self::step::{StepJob, StepTask, row_bytes};
use crate::{Plan, Room, RowSettings, Start};

/// Work on each row of a batch.
pub trait Job: Copy {
    /// The name of its kernel.
    const NAME: &str;

    /// The batch.
    fn games(&self) -> &Games;

    /// Does the work on one row.
    ///
    /// # Safety
    /// `row` is below the batch's size, and no other call works on it. The rules are an `R`. Every
    /// address is aligned to its type, or to [`ALIGNMENT`], and has the room that its field states.
    /// The first task for some rows or trees is one that makes them, and they have not moved since.
    unsafe fn run<R: Stepping>(&self, row: usize);
}

/// Of the rules, the starts, and each row and tree.
pub const ALIGNMENT: usize = 16;

/// What every job knows of a batch.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Games {
    /// How its games run.
    pub settings: RowSettings,
    /// The rules.
    pub rules: *const u8,
    /// `[start_count]`: the [`Start`]s.
    pub starts: *const u8,
    /// How many there are.
    pub start_count: usize,
    /// `[first_action_count]`: their actions.
    pub first_actions: *const Action,
    /// How many there are.
    pub first_action_count: usize,
    /// `[size, row_bytes]`: the games.
    pub rows: *mut u8,
    /// At least [`row_bytes`].
    pub row_bytes: usize,
    /// `[2]`: zeros, until the first holds an illegal action's [`Fault`] or the second another's.
    pub faults: *mut u64,
}

/// What went wrong in a row. Kernels cannot return, so they leave it in [`Games::faults`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An action was illegal. No step is made until that is cleared.
    IllegalAction,
    /// The game passed a bound of its room.
    Overflow,
    /// A game within the search did.
    SearchOverflow,
    /// The network gave a bad value.
    Value,
    /// The network gave a bad logit.
    Logit,
    /// The kernel has a bug, or is not the one that this build expects.
    Internal,
}

impl Fault {
    /// Leaves this fault among `faults`, unless that of a lower row is there.
    ///
    /// # Safety
    /// `faults` is a batch's.
    #[cold]
    pub unsafe fn report(self, faults: *mut u64, row: usize) {
        let word = u64::from(u32::MAX - row as u32) << 8 | self as u64;
        // SAFETY: there are two words, which kernels only use atomically.
        let place = unsafe { AtomicU64::from_ptr(faults.add(usize::from(self as u8 > 0))) };
        place.fetch_max(word, Ordering::Relaxed);
    }

    /// The fault that a word other than zero holds, and its row.
    pub fn read(word: u64) -> (Fault, usize) {
        use Fault::{IllegalAction, Internal, Logit, Overflow, SearchOverflow, Value};
        let known = [IllegalAction, Overflow, SearchOverflow, Value, Logit];
        let fault = known.into_iter().find(|&fault| fault as u8 == word as u8);
        (fault.unwrap_or(Internal), (u32::MAX - (word >> 8) as u32) as usize)
    }
}

impl Games {
    /// # Safety
    /// As in [`Job::run`].
    #[inline]
    unsafe fn plan<R: Stepping>(&self, seed: u64) -> Plan<'_, R> {
        // SAFETY: the caller vouches for the addresses, and nothing writes there.
        unsafe {
            Plan {
                rules: &*self.rules.cast(),
                seed,
                settings: &self.settings,
                starts: slice::from_raw_parts(
                    self.starts.cast::<Start<R::Position>>(),
                    self.start_count,
                ),
                first_actions: slice::from_raw_parts(self.first_actions, self.first_action_count),
            }
        }
    }

    /// Where a row's game lies.
    #[inline]
    fn row<R: Stepping>(&self, row: usize) -> *mut step::Slot<R> {
        self.rows.wrapping_add(row * self.row_bytes).cast()
    }
}

/// Gives out the memory behind a value for its lists.
struct Arena {
    start: *mut u8,
    used: usize,
}

impl Arena {
    /// The bytes that `make`'s value needs with its lists. The value is not used.
    fn measure<T>(make: impl FnOnce(&mut Arena) -> T) -> usize {
        let mut arena = Arena { start: ALIGNMENT as *mut u8, used: size_of::<T>() };
        make(&mut arena);
        // An odd multiple keeps the same field of all rows from sharing a few sets of a cache.
        arena.used.next_multiple_of(64) | 64
    }

    /// Makes a value at `place`, with its lists behind it.
    ///
    /// # Safety
    /// `place` is aligned, and has so many `bytes` that nothing else uses while the value lives.
    #[inline]
    unsafe fn build<T>(place: *mut T, bytes: usize, make: impl FnOnce(&mut Arena) -> T) {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let mut arena = Arena { start: place.cast(), used: size_of::<T>() };
        let value = make(&mut arena);
        assert!(arena.used <= bytes, "the host has measured the same lists");
        // SAFETY: the value and its lists fit.
        unsafe { place.write(value) };
    }
}

impl Room for Arena {
    #[inline]
    fn list<T: Copy>(&mut self, most: usize) -> List<T> {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let offset = self.used.next_multiple_of(ALIGNMENT);
        self.used = offset + most * size_of::<T>();
        let items =
            NonNull::new(self.start.wrapping_add(offset)).expect("the arena has an address");
        // SAFETY: no other list has this part, and `build` checks that it fits before it is used.
        unsafe { List::lent(items.cast(), most) }
    }
}
