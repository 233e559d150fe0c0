//! Clocks. They are plain arithmetic on stored times, so any replica reads them alike.

use boardhouse::Seat;
use serde::{Deserialize, Serialize};

use super::{Event, GameSetup};
use crate::time::Millis;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimeControl {
    pub initial: Millis,
    pub increment: Millis,
    pub delay: Millis,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Clock {
    /// What each seat had when the current turn began.
    remaining: [Millis; 2],
    turn_start: Millis,
}

impl Clock {
    /// The clock with these times left, as a turn begins.
    pub fn new(remaining: [Millis; 2], now: Millis) -> Clock {
        Clock { remaining, turn_start: now }
    }

    pub fn flag_time(&self, control: &TimeControl, running: Seat) -> Millis {
        self.turn_start + control.delay + self.remaining[running]
    }

    /// What each seat has left at `now`.
    pub fn remaining(
        &self,
        control: &TimeControl,
        running: Option<Seat>,
        now: Millis,
    ) -> [Millis; 2] {
        let mut remaining = self.remaining;
        if let Some(seat) = running {
            remaining[seat] = (self.flag_time(control, seat) - now).clamp(0, remaining[seat]);
        }
        remaining
    }

    /// Ends `running`'s turn, and adds `bonus` to its time.
    pub fn press(&self, control: &TimeControl, running: Seat, bonus: Millis, now: Millis) -> Clock {
        let mut remaining = self.remaining(control, Some(running), now);
        remaining[running] += bonus;
        Clock { remaining, turn_start: now }
    }
}

impl GameSetup {
    /// The clock as play begins.
    pub(super) fn full_clock(&self, now: Millis) -> Option<Clock> {
        self.time_control.map(|control| Clock::new([control.initial; 2], now))
    }

    /// What each seat had left just after an event.
    pub fn time_left(&self, event: &Event) -> Option<[Millis; 2]> {
        Some(event.state.clock?.remaining(&self.time_control?, event.state.seat, event.time))
    }
}
