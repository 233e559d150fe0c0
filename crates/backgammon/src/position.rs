use boardhouse_core::Seat;

use crate::checkers::Checkers;
use crate::dice::Dice;

/// The checkers, the dice, the cube and the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Position {
    pub checkers: Checkers,
    /// The seat on roll, also while its double is answered. It is seat 0 before the opening roll,
    /// and the winner at the end.
    pub seat: Seat,
    pub phase: Phase,
    pub cube: Cube,
    /// A money game carries the score of its session along, and never changes it.
    pub score: [u16; 2],
    /// Whether this is the Crawford game.
    pub crawford: bool,
}

impl Position {
    /// The seat on roll, unless the other one is to answer it.
    #[inline]
    pub fn seat_to_act(&self) -> Seat {
        let is_asked = matches!(self.phase, Phase::Doubled | Phase::Raccooned);
        if is_asked { self.seat.other() } else { self.seat }
    }
}

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Phase {
    /// Each seat throws one die.
    Opening,
    /// The seat on roll doubles or rolls.
    MayDouble,
    /// The dice are thrown.
    Rolling,
    /// The seat on roll plays these dice.
    Moving(Dice),
    /// The other seat answers a double.
    Doubled,
    /// The seat on roll answers a beaver. Its own double has been taken, and the cube shows that.
    Beavered,
    /// The other seat answers a raccoon. Its beaver has been taken, and the cube shows that.
    Raccooned,
    /// A money game has ended with the last checker.
    BorneOff,
    /// A money game has ended with a refused double, beaver or raccoon.
    Dropped,
    /// A match has ended.
    MatchWon,
}

impl Phase {
    /// Whether a double, a beaver or a raccoon awaits its answer.
    pub fn has_offer(self) -> bool {
        matches!(self, Phase::Doubled | Phase::Beavered | Phase::Raccooned)
    }
}

/// The doubling cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Cube {
    /// How often the stake has been doubled.
    pub level: u8,
    /// By seat. An `Option` has no fixed layout, and so could not be copied to a device.
    is_owned_by: [bool; 2],
}

impl Cube {
    pub const CENTRED: Cube = Cube::new(0, None);

    #[inline]
    pub const fn new(level: u8, owner: Option<Seat>) -> Cube {
        let is_owned_by = [matches!(owner, Some(Seat::Zero)), matches!(owner, Some(Seat::One))];
        Cube { level, is_owned_by }
    }

    #[inline]
    pub fn owner(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.is_owned_by(seat))
    }

    #[inline]
    pub fn is_owned_by(self, seat: Seat) -> bool {
        self.is_owned_by[seat]
    }

    pub fn value(self) -> u16 {
        1 << self.level
    }

    /// The cube at twice the stake, in `owner`'s hands.
    pub fn turned_to(self, owner: Seat) -> Cube {
        Cube::new(self.level + 1, Some(owner))
    }
}
