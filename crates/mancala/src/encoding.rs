//! The shape of observations.

use boardhouse_core::Observe;

use crate::Mancala;

impl Observe for Mancala {
    fn observation_shape(&self) -> Vec<usize> {
        vec![2 * (self.pits + 1) + 1]
    }

    fn observation_high(&self) -> Vec<u8> {
        let mut high = vec![self.max_seeds; 2 * (self.pits + 1)];
        high.push(1);
        high
    }
}
