//! Asks the network only about positions that it has not evaluated lately.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use boardhouse_batch::Observations;
use boardhouse_catalog::Spec;
use boardhouse_core::Result;
use foldhash::quality::FixedState;

use super::network::{OnnxNetwork, Runner};
use crate::Leaves;

/// About 15 MB in chess. A full cache starts over.
const MOST_POSITIONS: usize = 1 << 16;

pub(super) struct CachedNetwork {
    runner: Runner,
    num_actions: usize,
    /// By the hash of an observation: the value, and the logits of the legal actions.
    evaluations: HashMap<u64, (f32, Box<[f32]>), FixedState>,
}

impl CachedNetwork {
    pub fn new(network: Arc<OnnxNetwork>, spec: &Spec) -> CachedNetwork {
        let runner = Runner::new(network, spec);
        CachedNetwork { runner, num_actions: spec.num_actions(), evaluations: HashMap::default() }
    }

    pub fn answer(&mut self, leaves: &mut Leaves<'_>) -> Result<()> {
        let Observations::Uint8(observations) = &leaves.observation else {
            unreachable!("the model asks for bytes");
        };
        if self.evaluations.len() >= MOST_POSITIONS {
            self.evaluations.clear();
        }
        let rows = observations.chunks(observations.len() / leaves.count());
        let keys: Vec<_> = rows.clone().map(|row| FixedState::default().hash_one(row)).collect();
        let masks = || leaves.action_mask.chunks(self.num_actions);
        let (mut input, mut new) = (Vec::new(), Vec::new());
        for ((row, &key), mask) in rows.zip(&keys).zip(masks()) {
            if !self.evaluations.contains_key(&key) {
                input.extend(row.iter().copied().map(f32::from));
                new.push((key, mask));
            }
        }
        if !new.is_empty() {
            let (logits, values) = self.runner.run(&input)?;
            for (((key, mask), logits), value) in
                new.into_iter().zip(logits.chunks(self.num_actions)).zip(values)
            {
                self.evaluations
                    .insert(key, (value, legal(mask).map(|action| logits[action]).collect()));
            }
        }
        let (mut logits, mut values) = (vec![0.0; leaves.action_mask.len()], Vec::new());
        for ((key, mask), out) in keys.iter().zip(masks()).zip(logits.chunks_mut(self.num_actions))
        {
            let (value, of_legal) = &self.evaluations[key];
            legal(mask).zip(of_legal).for_each(|(action, &logit)| out[action] = logit);
            values.push(*value);
        }
        leaves.answer(&logits, &values)
    }
}

fn legal(mask: &[bool]) -> impl Iterator<Item = usize> {
    (0..mask.len()).filter(|&action| mask[action])
}
