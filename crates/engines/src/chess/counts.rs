//! Small numbers as features of a network, in a thermometer code.

use boardhouse_chess::square::Set;

/// A word of small counts. Each has a bit for each step that it lies from its usual value, so
/// that what is learned of one value carries over to its neighbours, and few bits are set.
#[derive(Default)]
pub struct Counts {
    /// As many bits for each count as its value, and the same for its usual value.
    actual: u64,
    usual: u64,
    used: u32,
}

impl Counts {
    /// Adds a value, held between 0 and `most`.
    #[inline(always)]
    pub fn around(&mut self, usual: u32, most: u32, value: i32) {
        self.push(usual, most, value.clamp(0, 63) as u32);
    }

    /// Adds the size of a set that is usually empty.
    #[inline(always)]
    pub fn up_to(&mut self, most: u32, set: Set) {
        self.push(0, most, set.count_ones());
    }

    #[inline(always)]
    pub fn any(&mut self, set: Set) {
        self.push(0, 1, u32::from(set != 0));
    }

    #[inline(always)]
    fn push(&mut self, usual: u32, most: u32, value: u32) {
        debug_assert!(self.used + most <= u64::BITS);
        let ones = |count: u32| !u64::MAX.wrapping_shl(count);
        self.actual |= (ones(most) & ones(value)) << self.used;
        self.usual |= ones(usual) << self.used;
        self.used += most;
    }

    #[inline(always)]
    pub fn word(self) -> u64 {
        self.actual ^ self.usual
    }
}
