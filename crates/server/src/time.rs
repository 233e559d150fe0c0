//! Wall-clock time, which replicas share and which survives a restart, and the time of games' clocks.
//!
//! *Clock time* is wall-clock time less all the *downtime* so far, in which no server could commit a
//! move. Every deadline is kept in clock time, so that an outage postpones all of them at once.

use std::time::{Duration, SystemTime};

/// A length of time, or a moment counted from 1970, in milliseconds.
pub type Millis = i64;

/// A wall-clock time, and the downtime until then.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub time: Millis,
    pub downtime: Millis,
}

impl Moment {
    pub fn clock_time(self) -> Millis {
        self.time - self.downtime
    }
}

/// When a call came, before the downtime until then may be known.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub time: Millis,
    /// The clock time that was known to have been reached.
    pub reached: Millis,
}

impl Arrival {
    /// Some of the downtime until `now` may have come after the arrival.
    pub fn clock_time(self, now: Moment) -> Millis {
        (self.time - now.downtime).max(self.reached)
    }
}

pub fn now() -> Millis {
    millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}

pub fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX)
}

/// A negative length is none.
pub fn duration(length: Millis) -> Duration {
    Duration::from_millis(length.try_into().unwrap_or(0))
}
