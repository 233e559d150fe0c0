use core::ops::{Index, IndexMut};

/// One of the two players. Seat 0 moves first from the standard start.
///
/// A seat indexes any array of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "std", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "std", serde(into = "i64", try_from = "i64"))]
#[repr(u8)]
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

#[cfg(feature = "std")]
impl TryFrom<i64> for Seat {
    type Error = crate::Error;

    fn try_from(number: i64) -> crate::Result<Seat> {
        match number {
            0 => Ok(Seat::Zero),
            1 => Ok(Seat::One),
            _ => Err(crate::Error::Argument(format!("a seat is 0 or 1, not {number}"))),
        }
    }
}

impl core::fmt::Display for Seat {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.index().fmt(f)
    }
}

/// The colour of a seat's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Colour {
    /// White.
    Light,
    /// Black.
    Dark,
}

impl Colour {
    /// Its name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Colour::Light => "light",
            Colour::Dark => "dark",
        }
    }
}
