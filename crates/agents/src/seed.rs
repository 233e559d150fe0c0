//! The whole random state of an agent or a search, as one number that users can store.

use boardhouse_core::Random;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed(pub u64);

impl Seed {
    /// The seed for the work of one call. It is independent of the streams that a game or batch with
    /// the same seed rolls from, so that simulated dice say nothing of real ones.
    pub fn stream(self) -> u64 {
        Random::branch(self.0, u64::MAX).next_u64()
    }

    /// Goes on to the next call, once this one has succeeded.
    pub fn move_on(&mut self) {
        self.0 = Random::new(self.0).next_u64();
    }
}
