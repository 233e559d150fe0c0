//! The one source of randomness. Pickles and seeds rely on its streams, so they never change.

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 generator (Steele, Lea and Flood 2014), which can jump to any point of its stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "std", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Random(u64);

impl Random {
    /// The stream of `seed`, from its start.
    #[inline]
    pub const fn new(seed: u64) -> Random {
        Random(seed)
    }

    /// The stream of `seed` after `drawn` numbers.
    #[inline]
    pub const fn after(seed: u64, drawn: u64) -> Random {
        Random(seed.wrapping_add(drawn.wrapping_mul(GOLDEN_GAMMA)))
    }

    /// A stream of its own for each `branch` of `seed`, such as a row of a batch.
    #[inline]
    pub fn branch(seed: u64, branch: u64) -> Random {
        Random(Random::after(Random(seed).next_u64(), branch).next_u64())
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..bound`, biased by at most `bound / 2^64`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// One of `items`, which must not be empty.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Hashes the words of a position into a key for repetition and transposition tables.
#[inline]
pub fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    // Each word is mixed on its own, so that the multiplications overlap.
    let mut key = 0;
    for (index, word) in words.into_iter().enumerate() {
        key ^= Random::after(word, index as u64).next_u64();
    }
    key
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::Random;

    #[test]
    fn every_point_of_a_stream_equals_the_reference_splitmix64() {
        for seed in [0, 1, u64::MAX] {
            let mut reference = SplitMix64::seed_from_u64(seed);
            let mut ours = Random::new(seed);
            for drawn in 0..100 {
                let expected = reference.next_u64();
                assert_eq!(ours.next_u64(), expected);
                assert_eq!(Random::after(seed, drawn).next_u64(), expected);
            }
        }
    }
}
