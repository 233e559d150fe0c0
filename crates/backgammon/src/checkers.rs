//! Where the checkers stand, and where one die can take them.
//!
//! Each seat numbers its own slots: 0 is off, 1 to 24 are the points and 25 is the bar. So every
//! checker moves toward 0, and one seat's point `p` is the other's `25 - p`.

use boardhouse_core::Seat;

use crate::action::Step;

pub const CHECKERS_PER_SEAT: u8 = 15;
pub const OFF: u8 = 0;
pub const BAR: u8 = 25;
/// The highest point of the home board.
pub const HOME: u8 = 6;

/// How many of one seat's checkers are in each of its slots.
pub type Counts = [u8; 26];
/// A set of slots, as bits.
pub type Slots = u32;

const POINTS: Slots = 0x1ff_fffe;

pub const OPENING_COUNTS: Counts = {
    let mut counts = [0; 26];
    (counts[24], counts[13], counts[8], counts[6]) = (2, 5, 3, 5);
    counts
};

/// Both seats' checkers. The sets of slots follow from the counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkers {
    counts: [Counts; 2],
    /// The points, and the bar, where each seat has a checker.
    held: [Slots; 2],
    /// The points on which each seat cannot land: the opponent's made points and its own full ones.
    closed: [Slots; 2],
}

impl Checkers {
    /// `counts` must not put both seats on one point. A point is full with `point_limit` checkers.
    pub fn new(counts: [Counts; 2], point_limit: u8) -> Checkers {
        let mut checkers = Checkers { counts, held: [0; 2], closed: [0; 2] };
        for (seat, slot) in (1..=BAR).flat_map(|slot| Seat::BOTH.map(|seat| (seat, slot))) {
            let (own, others) = (checkers.count(seat, slot), checkers.opponents_on(seat, slot));
            checkers.held[seat] |= only_if(own > 0, slot);
            checkers.closed[seat] |= only_if(own >= point_limit || others > 1, slot) & POINTS;
        }
        checkers
    }

    #[inline]
    pub fn counts(&self, seat: Seat) -> &Counts {
        &self.counts[seat]
    }

    #[inline]
    pub fn count(&self, seat: Seat, slot: u8) -> u8 {
        self.counts[seat][usize::from(slot)]
    }

    /// How many of the opponent's checkers are on `seat`'s slot.
    #[inline]
    pub fn opponents_on(&self, seat: Seat, slot: u8) -> u8 {
        if slot == OFF || slot == BAR { 0 } else { self.count(seat.other(), BAR - slot) }
    }

    /// Whether `seat` would hit by landing on this slot.
    #[inline]
    pub fn is_blot(&self, seat: Seat, slot: u8) -> bool {
        self.opponents_on(seat, slot) == 1
    }

    /// Whether this point is blocked or full for `seat`.
    #[inline]
    pub fn is_closed(&self, seat: Seat, slot: u8) -> bool {
        self.closed[seat] & 1 << slot != 0
    }

    /// The slot of `seat`'s checker that has the furthest to go.
    #[inline]
    pub fn rearmost(&self, seat: Seat) -> u8 {
        (self.held[seat] | 1).ilog2() as u8
    }

    #[inline]
    pub fn all_off(&self, seat: Seat) -> bool {
        self.held[seat] == 0
    }

    /// Whether some checker has yet to pass one of the opponent's.
    pub fn in_contact(&self) -> bool {
        self.rearmost(Seat::Zero) + self.rearmost(Seat::One) > BAR
    }

    pub fn pips(&self, seat: Seat) -> u16 {
        (0..).zip(self.counts[seat]).map(|(slot, count)| slot * u16::from(count)).sum()
    }

    /// The slots from which `seat` can play `die`, whatever becomes of the other dice.
    #[inline]
    pub fn sources(&self, seat: Seat, die: u8) -> Slots {
        let held = self.held[seat];
        let movable = if held >> BAR == 0 { held } else { 1 << BAR };
        let onto_points = movable & ((POINTS & !self.closed[seat]) << die);
        if held >> (HOME + 1) != 0 {
            return onto_points;
        }
        // A die above the rearmost checker bears that one off.
        onto_points | (held & (1 << die.min(self.rearmost(seat))))
    }

    /// Moves a checker from one of the [`Checkers::sources`] of the step's die.
    #[inline]
    pub fn play(&mut self, seat: Seat, step: Step, point_limit: u8) {
        let (other, from, to) = (seat.other(), step.from, step.to());
        if self.is_blot(seat, to) {
            self.counts[other][usize::from(BAR - to)] = 0;
            self.counts[other][usize::from(BAR)] += 1;
            self.held[other] = self.held[other] & !(1 << (BAR - to)) | 1 << BAR;
        }
        let (left, landed) = (self.count(seat, from) - 1, self.count(seat, to) + 1);
        self.counts[seat][usize::from(from)] = left;
        self.counts[seat][usize::from(to)] = landed;

        self.held[seat] = (self.held[seat] ^ only_if(left == 0, from) | 1 << to) & !(1 << OFF);
        self.closed[seat] =
            (self.closed[seat] & !(1 << from) | only_if(landed >= point_limit, to)) & POINTS;
        self.closed[other] = (self.closed[other] & !only_if(left < 2, BAR - from)
            | only_if(landed > 1, BAR - to))
            & POINTS;
    }

    /// The checkers after [`Checkers::play`].
    #[inline]
    pub fn after(mut self, seat: Seat, step: Step, point_limit: u8) -> Checkers {
        self.play(seat, step, point_limit);
        self
    }
}

#[inline]
fn only_if(condition: bool, slot: u8) -> Slots {
    Slots::from(condition) << slot
}

/// The members of a set of slots, the highest first.
#[inline]
pub fn each_slot(mut slots: Slots) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let slot = slots.checked_ilog2()?;
        slots ^= 1 << slot;
        Some(slot as u8)
    })
}
