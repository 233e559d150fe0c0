//! Wall-clock time, which replicas share and which survives a restart.

use std::time::{Duration, SystemTime};

/// A length of time, or a moment counted from 1970, in milliseconds.
pub type Millis = i64;

pub fn now() -> Millis {
    millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}

pub fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX)
}
