//! Clocks. They are plain arithmetic on stored [clock times](crate::time), so any replica reads
//! them alike. One runs from the commit that begins a turn until the move arrives.

use boardhouse::Seat;
use serde::{Deserialize, Serialize};

use super::{Event, EventKind, GameSetup, Snapshot};
use crate::time::Millis;

/// The longest commit that is made up for only in memory, since storing that takes another.
const MAX_LAG: Millis = 100;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimeControl {
    pub initial: Millis,
    pub increment: Millis,
    pub delay: Millis,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Clock {
    /// What each seat had at `turn_start`.
    remaining: [Millis; 2],
    turn_start: Millis,
    /// How long the commit at `turn_start` took. It is not shown, so that all replicas show the same.
    #[serde(skip)]
    lag: Millis,
    #[serde(skip)]
    awaits_commit: bool,
}

impl Clock {
    /// The clock with these times left, as a turn begins.
    pub fn new(remaining: [Millis; 2], now: Millis) -> Clock {
        Clock { remaining, turn_start: now, lag: 0, awaits_commit: true }
    }

    fn allowance(&self, control: &TimeControl, running: Seat) -> Millis {
        control.delay + self.remaining[running]
    }

    /// What each seat has left once `running` has `used` this much.
    fn remaining(&self, control: &TimeControl, running: Seat, used: Millis) -> [Millis; 2] {
        let mut remaining = self.remaining;
        remaining[running] = (self.allowance(control, running) - used).clamp(0, remaining[running]);
        remaining
    }
}

impl GameSetup {
    /// The clock as play begins.
    pub(super) fn full_clock(&self, now: Millis) -> Option<Clock> {
        self.time_control.map(|control| Clock::new([control.initial; 2], now))
    }

    /// What each seat had left just after an event.
    pub fn time_left(&self, event: &Event) -> Option<[Millis; 2]> {
        let (clock, control) = event.state.clock.zip(self.time_control)?;
        let used = event.clock_time() - clock.turn_start;
        Some(event.state.seat.map_or(clock.remaining, |it| clock.remaining(&control, it, used)))
    }
}

impl Snapshot {
    /// How long the seat to move may take.
    pub fn time_for_move(&self) -> Option<Millis> {
        Some(self.state().clock?.allowance(&self.setup.time_control?, self.state().seat?))
    }

    /// The clock time at which the seat to move is told that it runs out of time.
    pub fn flag_time(&self) -> Option<Millis> {
        Some(self.state().clock?.turn_start + self.time_for_move()?)
    }

    /// The clock time from which the seat to move is charged.
    pub fn turn_start(&self) -> Millis {
        self.state().clock.map_or(0, |clock| clock.turn_start + clock.lag)
    }

    /// Makes a clock that this event has started run only from `committed`. The answer is whether
    /// that changes what is stored.
    pub fn start_clock(&mut self, committed: Millis) -> bool {
        let lag = (committed - self.event.clock_time()).max(0);
        let state = &mut self.event.state;
        let Some(clock) = state.clock.as_mut() else { return false };
        if !std::mem::take(&mut clock.awaits_commit) || state.seat.is_none() {
            return false;
        }
        *(if lag > MAX_LAG { &mut clock.turn_start } else { &mut clock.lag }) += lag;
        lag > MAX_LAG
    }

    /// Starts the clock if `event` begins play. After a move, or at the end of a turn, it charges the
    /// seat until its command `arrived`.
    pub(super) fn run_clock(&self, event: &mut Event, arrived: Millis) {
        let (before, now) = (self.state(), event.clock_time());
        let (Some(control), Some(clock)) = (&self.setup.time_control, before.clock) else { return };
        let (is_move, turn_goes_on) =
            (event.kind == EventKind::Moved, event.state.seat == before.seat);
        if turn_goes_on && !is_move || event.takeback.is_some() {
            return;
        }
        let Some(running) = before.seat else {
            event.state.clock = self.setup.full_clock(now);
            return;
        };
        let used = (arrived - self.turn_start()).max(0);
        let mut remaining = clock.remaining(control, running, used);
        if is_move && !turn_goes_on {
            remaining[running] += control.increment;
        }
        let used_of_delay = if turn_goes_on { used.min(control.delay) } else { 0 };
        event.state.clock = Some(Clock::new(remaining, now - used_of_delay));
    }
}
