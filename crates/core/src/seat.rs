use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Error;

/// One of the two players. Seat 0 moves first from the standard start.
///
/// A seat indexes any array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
pub enum Seat {
    /// Seat 0.
    Zero,
    /// Seat 1.
    One,
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Seat; 2] = [Seat::Zero, Seat::One];

    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Seat {
        match self {
            Seat::Zero => Seat::One,
            Seat::One => Seat::Zero,
        }
    }

    /// 0 or 1.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}

impl From<Seat> for i64 {
    fn from(seat: Seat) -> i64 {
        seat as i64
    }
}

impl TryFrom<i64> for Seat {
    type Error = Error;

    fn try_from(number: i64) -> Result<Seat, Error> {
        match number {
            0 => Ok(Seat::Zero),
            1 => Ok(Seat::One),
            _ => Err(Error::Argument(format!("a seat is 0 or 1, not {number}"))),
        }
    }
}

impl std::fmt::Display for Seat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.index().fmt(f)
    }
}
