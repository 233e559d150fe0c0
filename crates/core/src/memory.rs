//! Refusing large work where memory is capped, since a failed allocation would end the process.

use crate::{Error, Result};

/// Enough for the small allocations that are made between two checks, also after glibc has
/// mapped another 64 MiB for the heap of a thread.
#[cfg(target_os = "linux")]
const MARGIN: u64 = 128 << 20;

/// Fails unless there is room for so many more `bytes`, with a margin. It costs microseconds.
pub fn check_room(bytes: usize) -> Result<()> {
    // The margin is not tried out, since another thread's allocation could fail meanwhile.
    #[cfg(target_os = "linux")]
    if left_under_caps().is_some_and(|left| left < (bytes as u64).saturating_add(MARGIN)) {
        return Err(exhausted());
    }
    let mut probe = Vec::<u8>::new();
    reserve(&mut probe, bytes)?;
    std::hint::black_box(probe);
    Ok(())
}

/// The bytes that the process may still map, if `ulimit -v` or `ulimit -d` caps them.
#[cfg(target_os = "linux")]
fn left_under_caps() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let left = |(resource, field)| {
        let cap = getrlimit(resource).current?;
        let sizes = std::fs::read_to_string("/proc/self/statm").ok()?;
        let pages: u64 = sizes.split(' ').nth(field)?.parse().ok()?;
        Some(cap.saturating_sub(pages * rustix::param::page_size() as u64))
    };
    [(Resource::As, 0), (Resource::Data, 5)].into_iter().filter_map(left).min()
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
