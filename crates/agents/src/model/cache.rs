//! Asks the network only about positions that it has not evaluated lately.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use boardhouse_batch::Observations;
use boardhouse_catalog::Spec;
use boardhouse_core::Result;
use foldhash::quality::FixedState;

use super::network::{MOST_ROWS, OnnxNetwork, Runner};
use crate::Leaves;

/// About 15 MB in chess. A full cache starts over.
const MOST_POSITIONS: usize = 1 << 16;

pub(super) struct CachedNetwork {
    runner: Runner,
    num_actions: usize,
    /// By the hash of an observation.
    evaluations: HashMap<u64, Evaluation, FixedState>,
    /// The last answer. Only the entries of legal actions are written, or read.
    logits: Vec<f32>,
}

struct Evaluation {
    value: f32,
    /// Of the legal actions.
    logits: Box<[f32]>,
}

impl CachedNetwork {
    pub fn new(network: Arc<OnnxNetwork>, spec: &Spec) -> CachedNetwork {
        let runner = Runner::new(network, spec);
        CachedNetwork {
            runner,
            num_actions: spec.num_actions(),
            evaluations: HashMap::default(),
            logits: Vec::new(),
        }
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
        let is_new = |((_, key), _): &((_, &u64), _)| !self.evaluations.contains_key(key);
        let new: Vec<_> = rows.zip(&keys).zip(masks()).filter(is_new).collect();
        for part in new.chunks(MOST_ROWS) {
            let (logits, values) = self.runner.run(part.iter().map(|((row, _), _)| *row))?;
            for ((&((_, &key), mask), logits), value) in
                part.iter().zip(logits.chunks(self.num_actions)).zip(values)
            {
                let logits = legal(mask).map(|action| logits[action]).collect();
                self.evaluations.insert(key, Evaluation { value, logits });
            }
        }
        self.logits.resize(leaves.action_mask.len(), 0.0);
        let mut values = Vec::with_capacity(keys.len());
        for ((key, mask), out) in
            keys.iter().zip(masks()).zip(self.logits.chunks_mut(self.num_actions))
        {
            let Evaluation { value, logits } = &self.evaluations[key];
            legal(mask).zip(logits).for_each(|(action, &logit)| out[action] = logit);
            values.push(*value);
        }
        leaves.answer(&self.logits, &values)
    }
}

/// Few of a large action space are legal, so it is searched in blocks.
fn legal(mask: &[bool]) -> impl Iterator<Item = usize> {
    const BLOCK: usize = 32;
    let blocks = mask.chunks(BLOCK).zip((0..).step_by(BLOCK));
    let in_use = blocks.filter(|(block, _)| block.iter().fold(false, |any, &it| any | it));
    in_use.flat_map(|(block, first)| first..first + block.len()).filter(|&action| mask[action])
}
