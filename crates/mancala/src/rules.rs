use core::cmp::Ordering;
use core::ops::Deref;

use boardhouse_core::{
    Action, InPlace, List, Outcome, Progress, Reason, Seat, Stepping, Turn, hash_words,
};

use crate::position::{Position, Side, occupied_cells, put, seeds_in};
use crate::spread::{Spread, Spreads};

/// A mancala variant with its options.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Mancala<S = &'static Spreads> {
    pub pits: usize,
    pub seeds_per_pit: u8,
    /// The most seeds that a position may hold.
    pub(crate) max_seeds: u8,
    pub(crate) first: Seat,
    pub play: Play,
    /// The bits of a side's pits, without its store.
    pub(crate) all_pits: u128,
    pub(crate) spreads: S,
}

/// Mancala with its table in place, for a device.
pub type Flat = Mancala<InPlace<Spreads>>;

/// The rules in which variants differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Play {
    pub sows_own_store: bool,
    /// Whether a sowing that goes all the way round drops a seed in the pit that it came from.
    pub sows_emptied_pit: bool,
    /// Whether a last seed in one's own store earns another move.
    pub extra_turn: bool,
    pub capture: Capture,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Capture {
    /// A last seed in one's own empty pit goes to the store, with the seeds opposite.
    Opposite { even_if_empty: bool },
    /// A last seed that makes 2 or 3 on the other side takes them, and so on backward, unless
    /// that would take everything.
    TwosAndThrees,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Ending {
    /// The game ends as soon as either side is empty.
    EitherSideEmpty,
    /// An empty side must be fed. The game ends when it cannot be, when a store holds most of the
    /// seeds, or when a position repeats.
    Starvation,
}

/// What a sowing did. Cells are counted in sowing order from the mover's first pit.
pub struct Sowing {
    pub last_cell: usize,
    /// A bit for each of the opponent's pits that was captured.
    pub taken_pits: u16,
    pub seeds_taken: u8,
}

/// For each set of the first eight pits: its members, and how many they are.
static PITS_BY_BYTE: [([Action; 8], usize); 256] = {
    let mut table = [([0; 8], 0); 256];
    let mut set = 1_usize;
    while set < table.len() {
        let highest = set.ilog2();
        let (mut pits, count) = table[set ^ 1 << highest];
        pits[count] = highest as Action;
        table[set] = (pits, count + 1);
        set += 1;
    }
    table
};

impl<S: Deref<Target = Spreads>> Mancala<S> {
    /// How many of the mover's own cells a sowing passes through.
    #[inline]
    pub(crate) fn own_cells(&self) -> usize {
        self.pits + usize::from(self.play.sows_own_store)
    }

    #[inline]
    fn is_empty(&self, side: &Side) -> bool {
        u128::from_le_bytes(*side) & self.all_pits == 0
    }

    pub fn seeds_in_pits(&self, side: &Side) -> u8 {
        side[..self.pits].iter().sum()
    }

    /// A bit for each pit that the mover may sow, if the game goes on.
    #[inline]
    pub fn playable_pits(&self, at: &Position) -> u16 {
        let own = &at.sides[at.seat];
        let occupied = occupied_cells(own) & ((1 << self.pits) - 1);
        if self.play.ending != Ending::Starvation || !self.is_empty(&at.sides[at.seat.other()]) {
            return occupied;
        }
        let feeds = |&pit: &usize| usize::from(own[pit]) >= self.pits - pit;
        (0..self.pits).filter(feeds).fold(0, |playable, pit| playable | 1 << pit)
    }

    /// Sows the mover's `pit` and makes any capture.
    #[inline]
    pub fn sow(&self, at: &mut Position, pit: usize) -> Sowing {
        let mover = at.seat;
        let Spread { own, other, last_cell } =
            self.spreads.0[pit][usize::from(at.sides[mover][pit])];
        let mut own = u128::from_le_bytes(at.sides[mover]).wrapping_add(own);
        let mut other = u128::from_le_bytes(at.sides[mover.other()]) + other;
        let mut sowing = Sowing { last_cell, taken_pits: 0, seeds_taken: 0 };
        match self.play.capture {
            Capture::Opposite { even_if_empty } => {
                self.capture_opposite(even_if_empty, &mut own, &mut other, &mut sowing);
            }
            Capture::TwosAndThrees => self.capture_twos_and_threes(&mut other, &mut sowing),
        }
        own += put(sowing.seeds_taken, self.pits);
        (at.sides[mover], at.sides[mover.other()]) = (own.to_le_bytes(), other.to_le_bytes());
        sowing
    }

    /// It has no branch, since captures are common and cannot be predicted.
    #[inline]
    fn capture_opposite(
        &self,
        even_if_empty: bool,
        own: &mut u128,
        other: &mut u128,
        sowing: &mut Sowing,
    ) {
        let last = sowing.last_cell.min(self.pits - 1);
        let opposite = self.pits - 1 - last;
        let facing = seeds_in(*other, opposite);
        let was_empty = (last == sowing.last_cell) & (seeds_in(*own, last) == 1);
        let taken_here = u8::from(was_empty & (even_if_empty | (facing > 0)));
        let taken_opposite = taken_here * facing;
        *own -= put(taken_here, last);
        *other -= put(taken_opposite, opposite);
        sowing.taken_pits = u16::from(taken_opposite > 0) << opposite;
        sowing.seeds_taken = taken_here + taken_opposite;
    }

    #[inline]
    fn capture_twos_and_threes(&self, other: &mut u128, sowing: &mut Sowing) {
        let (mut left, mut pits, mut seeds) = (*other, 0, 0);
        for pit in (0..(sowing.last_cell + 1).saturating_sub(self.own_cells())).rev() {
            let count @ (2 | 3) = seeds_in(left, pit) else { break };
            (left, pits, seeds) = (left - put(count, pit), pits | 1 << pit, seeds + count);
        }
        if !self.is_empty(&left.to_le_bytes()) {
            (*other, sowing.taken_pits, sowing.seeds_taken) = (left, pits, seeds);
        }
    }

    /// If play cannot go on, moves what is left to the store of the side that it lies on.
    #[inline]
    pub(crate) fn sweep_if_finished(&self, at: &mut Position) {
        let is_finished = at.sides.iter().any(|side| self.is_empty(side))
            && match self.play.ending {
                Ending::EitherSideEmpty => true,
                Ending::Starvation => self.playable_pits(at) == 0 && self.majority(at).is_none(),
            };
        if is_finished {
            self.sweep(at);
        }
    }

    fn sweep(&self, at: &mut Position) {
        for side in &mut at.sides {
            side[self.pits] += self.seeds_in_pits(side);
            side[..self.pits].fill(0);
        }
    }

    /// The seat whose store holds more than half of all seeds.
    #[inline]
    fn majority(&self, at: &Position) -> Option<Seat> {
        // All seeds fit in a byte, so no sum carries, and the product's top byte adds up the others.
        let both = u128::from_le_bytes(at.sides[0]) + u128::from_le_bytes(at.sides[1]);
        let total = ((both as u64 + (both >> 64) as u64).wrapping_mul(u64::MAX / 255) >> 56) as u8;
        Seat::BOTH.into_iter().find(|&seat| at.sides[seat][self.pits] > total / 2)
    }

    fn compare_stores(&self, at: &Position, reason: Reason) -> Outcome {
        match at.sides[0][self.pits].cmp(&at.sides[1][self.pits]) {
            Ordering::Greater => Outcome::win(Seat::Zero, reason),
            Ordering::Less => Outcome::win(Seat::One, reason),
            Ordering::Equal => Outcome::draw(reason),
        }
    }

    /// The pits that may be sown, or else how the game has ended.
    #[inline(always)]
    pub(crate) fn pits_or_outcome(&self, at: &Position) -> Result<u16, Outcome> {
        let swept = || at.sides.iter().all(|side| self.is_empty(side));
        if self.play.ending == Ending::Starvation
            && let Some(winner) = self.majority(at)
            && !swept()
        {
            return Err(Outcome::win(winner, Reason::Majority));
        }
        match self.playable_pits(at) {
            0 => Err(self.compare_stores(at, Reason::EmptySide)),
            pits => Ok(pits),
        }
    }
}

impl<S: Deref<Target = Spreads>> Stepping for Mancala<S> {
    type Position = Position;

    fn start(&self, _entropy: u64) -> Position {
        let side = (self.all_pits & u128::from_le_bytes([self.seeds_per_pit; _])).to_le_bytes();
        Position { sides: [side; 2], seat: self.first }
    }

    fn num_actions(&self) -> usize {
        self.pits
    }

    #[inline]
    fn expand(&self, at: &Position, out: &mut List<Action>) -> Turn {
        out.clear();
        let playable = match self.pits_or_outcome(at) {
            Ok(playable) => playable,
            Err(outcome) => return Turn::Over(outcome),
        };
        let (near, near_count) = &PITS_BY_BYTE[usize::from(playable & 0xff)];
        out.extend_from_start(near, *near_count);
        (8..self.pits as Action).filter(|pit| playable >> pit & 1 == 1).for_each(|it| out.push(it));
        Turn::Seat(at.seat)
    }

    #[inline]
    fn apply(&self, at: &mut Position, action: Action) -> Progress {
        let sowing = self.sow(at, action.into());
        let moves_again = self.play.extra_turn && sowing.last_cell == self.pits;
        at.seat = if moves_again { at.seat } else { at.seat.other() };
        self.sweep_if_finished(at);
        // Where stores are sown, every seed only ever moves closer to one.
        if self.play.sows_own_store || sowing.seeds_taken > 0 {
            Progress::Irreversible
        } else {
            Progress::Reversible
        }
    }

    #[inline]
    fn observe(&self, at: &Position, seat: Seat, _occurrences: u8, out: &mut [u8]) {
        let mut write = |cells: usize| {
            out[..cells].copy_from_slice(&at.sides[seat][..cells]);
            out[cells..2 * cells].copy_from_slice(&at.sides[seat.other()][..cells]);
            out[2 * cells] = u8::from(at.seat == seat);
        };
        // On the usual board the lengths are constants, which saves two calls.
        if self.pits == 6 { write(7) } else { write(self.pits + 1) }
    }

    #[inline]
    fn repetition_key(&self, at: &Position) -> Option<u64> {
        (self.play.ending == Ending::Starvation).then(|| {
            let [a, b] = at.sides.map(u128::from_le_bytes);
            hash_words([a as u64, (a >> 64) as u64, b as u64, (b >> 64) as u64, at.seat as u64])
        })
    }

    #[inline]
    fn adjudicate(&self, at: &Position, occurrences: u8) -> Option<Outcome> {
        (occurrences > 1).then(|| {
            let mut shared_out = *at;
            self.sweep(&mut shared_out);
            self.compare_stores(&shared_out, Reason::Repetition)
        })
    }

    fn settle(&self, at: &mut Position) {
        self.sweep(at);
    }
}
