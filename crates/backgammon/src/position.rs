use boardhouse_core::Seat;

use crate::checkers::Checkers;
use crate::dice::Dice;

/// The checkers, the dice, the cube and the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
pub struct Cube {
    /// How often the stake has been doubled.
    pub level: u8,
    pub owner: Option<Seat>,
}

impl Cube {
    pub const CENTRED: Cube = Cube { level: 0, owner: None };

    pub fn value(self) -> u16 {
        1 << self.level
    }

    /// The cube at twice the stake, in `owner`'s hands.
    pub fn turned_to(self, owner: Seat) -> Cube {
        Cube { level: self.level + 1, owner: Some(owner) }
    }
}
