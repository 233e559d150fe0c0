//! The dice, and their numbers as chance outcomes.

use core::ops::Range;

use boardhouse_core::Action;

/// The ordinary rolls in the order of their outcomes: 11, 21, 22, 31, 32, 33 and so on.
pub const ROLLS: [[u8; 2]; 21] = {
    let mut rolls = [[1, 1]; 21];
    let mut outcome = 1;
    while outcome < rolls.len() {
        let [high, low] = rolls[outcome - 1];
        rolls[outcome] = if low == high { [high + 1, 1] } else { [high, low + 1] };
        outcome += 1;
    }
    rolls
};

/// The outcome of each of the 36 equally likely throws, ascending.
pub const THROWS: [Action; 36] = {
    let mut throws = [0; 36];
    let (mut throw, mut outcome) = (0, 0);
    while outcome < ROLLS.len() {
        let ways = weight(ROLLS[outcome]) as usize;
        (throws[throw], throws[throw + ways - 1]) = (outcome as Action, outcome as Action);
        (throw, outcome) = (throw + ways, outcome + 1);
    }
    throws
};

pub const ROLL_OUTCOMES: Range<Action> = 0..ROLLS.len() as Action;
pub const OPENING_OUTCOMES: Range<Action> = 0..30;

/// In how many ways two dice make this roll.
pub const fn weight([first, second]: [u8; 2]) -> u32 {
    if first == second { 1 } else { 2 }
}

/// Seat 0's die and seat 1's in an opening roll: 12, 13, 14, 15, 16, 21, 23 and so on.
#[inline]
pub fn opening_roll(outcome: Action) -> [u8; 2] {
    let (first, nth_other) = (outcome as u8 / 5 + 1, outcome as u8 % 5 + 1);
    [first, nth_other + u8::from(nth_other >= first)]
}

/// The dice still to be played: two different ones, or `left` times the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Dice {
    pub high: u8,
    pub low: u8,
    pub left: u8,
}

impl Dice {
    #[inline]
    pub fn rolled([first, second]: [u8; 2]) -> Dice {
        let left = if first == second { 4 } else { 2 };
        Dice { high: first.max(second), low: first.min(second), left }
    }

    #[inline]
    pub fn are_alike(self) -> bool {
        self.high == self.low
    }

    /// The dice once `die` has been played, if any remain.
    #[inline]
    pub fn without(self, die: u8) -> Option<Dice> {
        let rest = self.high + self.low - die;
        (self.left > 1).then_some(Dice { high: rest, low: rest, left: self.left - 1 })
    }

    /// Each die, the higher first.
    pub fn each(self) -> impl Iterator<Item = u8> {
        [self.high, self.low, self.low, self.low].into_iter().take(self.left.into())
    }
}
