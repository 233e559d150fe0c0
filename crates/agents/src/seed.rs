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

/// Draws a place with a weight of e to its logit over `temperature`. The Gumbel-max trick does not
/// underflow at a low temperature.
pub(crate) fn sample(
    logits: impl Iterator<Item = f64>,
    temperature: f64,
    random: &mut Random,
) -> usize {
    let noisy = logits.map(|logit| {
        let uniform = ((random.next_u64() >> 12) as f64 + 0.5) / (1_u64 << 52) as f64;
        logit - temperature * (-uniform.ln()).ln()
    });
    noisy.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}
