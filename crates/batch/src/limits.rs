//! What keeps a call on a batch from taking any amount of memory.

use boardhouse_core::{Error, Result};

/// The most that one call returns.
const MAX_GIB: u64 = 4;

/// Refuses `count` items of `bytes` each if they are too much. The system would not refuse them:
/// it promises memory freely, and kills the process that uses it.
pub(crate) fn check_bytes(what: &str, count: usize, bytes: usize) -> Result<()> {
    if count as u64 * bytes as u64 > MAX_GIB << 30 {
        return Err(Error::Limit(format!("{what} take over {MAX_GIB} GiB; use a smaller batch")));
    }
    Ok(())
}
