//! Refusing large work where memory is capped, since a failed allocation would end the process.

use crate::{Error, Result};

/// Enough for the small allocations that are made between two checks.
const MARGIN: usize = 64 << 20;

/// Fails unless there is room for so many more `bytes`, with a margin. It costs microseconds.
pub fn check_room(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    reserve(&mut probe, bytes.saturating_add(MARGIN))?;
    std::hint::black_box(probe);
    Ok(())
}

/// Has the processor fetch the place where `items` would grow, without waiting for it.
#[inline]
pub fn prefetch_end<T>(items: &[T]) {
    prefetch_index::prefetch_index(items, items.len());
}

/// Makes room for so many `more` items.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| exhausted())
}

/// The refusal of work for which there is no room.
#[cold]
pub fn exhausted() -> Error {
    Error::Limit("there is not enough memory; use a smaller batch".into())
}
