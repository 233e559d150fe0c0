//! Where the checkers stand, and where one die can take them.
//!
//! Each seat numbers its own slots: 0 is off, 1 to 24 are the points and 25 is the bar. So every
//! checker moves toward 0, and one seat's point `p` is the other's `25 - p`.

use core::hint::select_unpredictable;

use boardhouse_core::Seat;

use crate::action::Step;

/// The most that a seat has in any variant.
pub const MOST_CHECKERS: u8 = 15;
pub const OFF: u8 = 0;
pub const BAR: u8 = 25;
/// The highest point of the home board.
pub const HOME: u8 = 6;

/// How many of one seat's checkers are in each of its slots.
pub type Counts = [u8; 26];
/// A set of slots, as bits.
pub type Slots = u32;

pub const POINTS: Slots = 0x1ff_fffe;

/// One seat's checkers. It is all whole words, so that move generation stays in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(8))]
struct Side {
    /// Four bits for each slot, from slot 0 up.
    counts: u128,
    /// The points, and the bar, where the seat has a checker.
    held: Slots,
    /// The points on which it cannot land: the opponent's made points and its own full ones.
    closed: Slots,
}

/// What one checker in a slot adds to [`Side::counts`]. A table is quicker than a 128-bit shift.
#[inline]
fn one_checker(slot: u8) -> u128 {
    const TABLE: [u128; 32] = {
        let (mut table, mut slot) = ([0; 32], 0);
        while slot < table.len() {
            table[slot] = 1 << (4 * slot);
            slot += 1;
        }
        table
    };
    TABLE[usize::from(slot) % TABLE.len()]
}

impl Side {
    #[inline]
    fn count(self, slot: u8) -> u8 {
        let half = select_unpredictable(slot < 16, self.counts as u64, (self.counts >> 64) as u64);
        (half >> (slot % 16 * 4)) as u8 & 15
    }

    #[inline]
    fn rearmost(self) -> u8 {
        (self.held | 1).ilog2() as u8
    }
}

/// Both seats' checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Checkers([Side; 2]);

impl Checkers {
    /// The seats share no point. A point is full with `point_limit`.
    pub fn new(counts: [Counts; 2], point_limit: u8) -> Checkers {
        Checkers(Seat::BOTH.map(|seat| {
            let mut side = Side { counts: 0, held: 0, closed: 0 };
            for (slot, own) in (0..).zip(counts[seat]) {
                let others = counts[seat.other()][usize::from(BAR - slot)];
                side.counts += one_checker(slot) * u128::from(own);
                side.held |= only_if(own > 0 && slot != OFF, slot);
                side.closed |= only_if(own >= point_limit || others > 1, slot) & POINTS;
            }
            side
        }))
    }

    #[inline]
    pub fn seen_by(&self, seat: Seat, point_limit: u8) -> Mover {
        Mover { own: self.0[seat], others: self.0[seat.other()], point_limit }
    }

    #[inline]
    pub fn count(&self, seat: Seat, slot: u8) -> u8 {
        self.0[seat].count(slot)
    }

    /// `seat`'s counts as four bits for each slot, from slot 0 up.
    #[inline]
    pub fn packed(&self, seat: Seat) -> u128 {
        self.0[seat].counts
    }

    /// How many of the opponent's checkers are on `seat`'s slot.
    pub fn opponents_on(&self, seat: Seat, slot: u8) -> u8 {
        if slot == OFF || slot == BAR { 0 } else { self.count(seat.other(), BAR - slot) }
    }

    /// Whether `seat` would hit by landing on this slot.
    pub fn is_blot(&self, seat: Seat, slot: u8) -> bool {
        self.opponents_on(seat, slot) == 1
    }

    /// The points, and the bar, where `seat` has a checker.
    #[inline]
    pub fn held(&self, seat: Seat) -> Slots {
        self.0[seat].held
    }

    /// The points that are blocked or full for `seat`.
    #[inline]
    pub fn closed(&self, seat: Seat) -> Slots {
        self.0[seat].closed
    }

    /// The slot of `seat`'s checker that has the furthest to go.
    #[inline]
    pub fn rearmost(&self, seat: Seat) -> u8 {
        self.0[seat].rearmost()
    }

    #[inline]
    pub fn all_off(&self, seat: Seat) -> bool {
        self.0[seat].held == 0
    }

    /// Whether some checker has yet to pass one of the opponent's.
    #[inline]
    pub fn in_contact(&self) -> bool {
        self.rearmost(Seat::Zero) + self.rearmost(Seat::One) > BAR
    }

    pub fn pips(&self, seat: Seat) -> u16 {
        (1..=BAR).map(|slot| u16::from(slot) * u16::from(self.count(seat, slot))).sum()
    }
}

/// The checkers from the side of the seat that moves them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mover {
    own: Side,
    others: Side,
    point_limit: u8,
}

impl Mover {
    /// The checkers by seat again, given the mover's.
    #[inline]
    pub fn seated(self, seat: Seat) -> Checkers {
        // Choosing whole sides would go through memory, and stall on the words just stored there.
        let side = |is_own: bool| Side {
            counts: if is_own { self.own.counts } else { self.others.counts },
            held: if is_own { self.own.held } else { self.others.held },
            closed: if is_own { self.own.closed } else { self.others.closed },
        };
        Checkers([side(seat == Seat::Zero), side(seat == Seat::One)])
    }

    #[inline]
    pub fn can_fill_points(self) -> bool {
        self.point_limit < MOST_CHECKERS
    }

    #[inline]
    pub fn all_off(self) -> bool {
        self.own.held == 0
    }

    /// Whether every checker is on this point or a lower one.
    #[inline]
    pub fn all_within(self, point: u8) -> bool {
        self.own.held >> point <= 1
    }

    /// Whether the opponent has a checker on this point.
    #[inline]
    pub fn meets_opponent(self, slot: u8) -> bool {
        self.others.held & POINTS & 1 << (BAR - slot) != 0
    }

    /// The slots from which `die` can be played, whatever becomes of the other dice.
    #[inline]
    pub fn sources(self, die: u8) -> Slots {
        let Side { held, closed, .. } = self.own;
        let movable = select_unpredictable(held >> BAR == 0, held, 1 << BAR);
        let onto_points = movable & ((POINTS & !closed) << die);
        if !self.all_within(HOME) {
            return onto_points;
        }
        // A die above the rearmost checker bears that one off.
        onto_points | (held & (1 << die.min(self.own.rearmost())))
    }

    /// The checkers after a step from one of the [`Mover::sources`] of its die.
    #[inline(always)]
    pub fn after(self, step: Step) -> Mover {
        let (Mover { mut own, mut others, point_limit }, from, to) = (self, step.from, step.to());
        // Without a hit, the opponent's checker "moves" from the bar to the bar.
        let hits = self.meets_opponent(to);
        let victim = select_unpredictable(hits, BAR - to, BAR);
        others.counts = others.counts + one_checker(BAR) - one_checker(victim);
        others.held = select_unpredictable(hits, others.held ^ 1 << victim | 1 << BAR, others.held);

        let (left, met) = (own.count(from) - 1, own.count(to));
        own.counts = own.counts + one_checker(to) - one_checker(from);
        own.held = (own.held ^ only_if(left == 0, from) | 1 << to) & !(1 << OFF);
        own.closed = (own.closed & !(1 << from) | only_if(met + 1 == point_limit, to)) & POINTS;
        others.closed =
            (others.closed & !only_if(left < 2, BAR - from) | only_if(met > 0, BAR - to)) & POINTS;
        Mover { own, others, point_limit }
    }
}

#[inline]
pub fn only_if(condition: bool, slot: u8) -> Slots {
    Slots::from(condition) << slot
}

/// The members of a set of slots, the lowest first.
#[inline]
pub fn each_slot(mut slots: Slots) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let slot = (slots != 0).then_some(slots.trailing_zeros() as u8)?;
        slots &= slots - 1;
        Some(slot)
    })
}
