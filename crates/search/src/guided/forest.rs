//! The trees of a batch, grown in step on threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use boardhouse_batch::{Dtype, Observations, Workers};
use boardhouse_core::{Error, Observe, Poll, Random, Result};

use super::Guided;
use super::tree::{Root, Tree};

/// A chess node and its edges take nearly a kilobyte, so this is already tens of gigabytes.
const MAX_TOTAL_SIMULATIONS: usize = 1 << 25;
/// Values are meant to lie within ±1. Far beyond that, their sums could overflow.
const LARGEST_VALUE: f32 = 1e9;

/// What a search concluded, with the row as the first index.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decisions {
    /// `[n]`: the action to play.
    pub actions: Vec<i64>,
    /// `[n, num_actions]`: the improved policy, which is the target for the network's.
    pub policy: Vec<f32>,
    /// `[n]`: the value of following `policy` for the seat to act, in the network's units.
    pub value: Vec<f32>,
}

/// A [`Forest`] of any rules. Answer its leaves until none waits, then ask for the decisions.
pub trait Grow: Send {
    /// How many positions wait for the network.
    fn waiting(&self) -> usize;

    /// Their observations and action masks, end to end.
    fn leaves(&self, dtype: Dtype) -> (Observations, Vec<bool>);

    /// Takes the network's `[waiting, num_actions]` logits and `[waiting]` values. A refusal
    /// changes nothing, but an interrupted forest is of no further use.
    fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<()>;

    /// The results, once nothing waits.
    fn decide(&self) -> Decisions;
}

/// One tree for each root. The results do not depend on the number of threads.
pub struct Forest<'a, R: Observe> {
    /// By row. One that is left out has no tree, and its decisions are zeros.
    trees: Vec<Option<Tree<'a, R>>>,
    rules: &'a R,
    workers: &'a Workers,
    num_actions: usize,
    /// The entries that show one position, and those of an observation, which may stack several.
    frame: usize,
    observation: usize,
}

impl<'a, R: Observe> Forest<'a, R> {
    /// Trees whose roots wait for the network. An observation stacks `history` positions.
    pub fn new(
        rules: &'a R,
        roots: Vec<Option<Root<'a, R>>>,
        history: usize,
        workers: &'a Workers,
        settings: Guided,
        seed: u64,
    ) -> Result<Self> {
        let (games, simulations) = (roots.iter().flatten().count(), settings.simulations as usize);
        if games.saturating_mul(simulations) > MAX_TOTAL_SIMULATIONS {
            return Err(Error::Limit(format!(
                "{games} games of {simulations} simulations make more than \
                 {MAX_TOTAL_SIMULATIONS} nodes; use a smaller batch"
            )));
        }
        let plant = |(row, root): (usize, Option<_>)| {
            Some(Tree::new(rules, settings, root?, history > 1, Random::branch(seed, row as u64)))
        };
        let frame: usize = rules.observation_shape().iter().product();
        let (trees, num_actions) =
            (roots.into_iter().enumerate().map(plant).collect(), rules.num_actions());
        Ok(Forest { trees, rules, workers, num_actions, frame, observation: frame * history })
    }

    /// Enough trees that a task outweighs the cost of waking a thread.
    fn trees_per_task(&self) -> usize {
        // Measured in bytes read and written; a descent counts as two kilobytes.
        const TASK: usize = 1 << 19;
        TASK.div_ceil(2048 + self.observation + 4 * self.num_actions)
    }

    fn write_leaves<T: Clone + Default + Send>(
        &self,
        write: impl Fn(&Tree<'a, R>, &mut [T], &mut Vec<u8>) + Sync,
    ) -> (Vec<T>, Vec<bool>) {
        let waiting: Vec<_> = self.trees.iter().flatten().filter(|tree| tree.is_waiting).collect();
        let mut observations = vec![T::default(); waiting.len() * self.observation];
        let mut masks = vec![false; waiting.len() * self.num_actions];
        let per_task = self.trees_per_task();
        let tasks = (waiting.chunks(per_task))
            .zip(observations.chunks_mut(per_task * self.observation))
            .zip(masks.chunks_mut(per_task * self.num_actions));
        self.workers.for_each(tasks, |((trees, observations), masks)| {
            let mut scratch = Vec::new();
            let rows = observations.chunks_mut(self.observation);
            for ((tree, out), mask) in
                trees.iter().zip(rows).zip(masks.chunks_mut(self.num_actions))
            {
                write(tree, out, &mut scratch);
                tree.leaf_actions().iter().for_each(|&action| mask[usize::from(action)] = true);
            }
        });
        (observations, masks)
    }

    fn check(&self, logits: &[f32], values: &[f32]) -> Result<()> {
        let (count, width) = (self.waiting(), self.num_actions);
        if (logits.len(), values.len()) != (count * width, count) {
            return Err(Error::Argument(format!(
                "{count} positions need {count} x {width} logits and {count} values, not {} and {}",
                logits.len(),
                values.len()
            )));
        }
        if let Some(row) = values.iter().position(|v| v.is_nan() || v.abs() > LARGEST_VALUE) {
            let value = values[row];
            return Err(Error::Argument(format!(
                "evaluate gave the value {value:e} at index {row}; values lie between -1 and 1"
            )));
        }
        let first_bad = AtomicUsize::new(usize::MAX);
        let per_task = self.trees_per_task();
        self.workers.for_each(logits.chunks(per_task * width).enumerate(), |(task, logits)| {
            // Without an early exit, the scan is vectorised.
            let is_good =
                |logits: &[f32]| logits.iter().fold(true, |ok, &x| ok & (x < f32::INFINITY));
            if !is_good(logits) {
                let good_rows = logits.chunks(width).take_while(|row| is_good(row)).count();
                first_bad.fetch_min(task * per_task + good_rows, Ordering::Relaxed);
            }
        });
        match first_bad.into_inner() {
            usize::MAX => Ok(()),
            row => Err(Error::Argument(format!(
                "evaluate gave a logit that is NaN or +inf at index {row}"
            ))),
        }
    }
}

impl<R: Observe> Grow for Forest<'_, R> {
    fn waiting(&self) -> usize {
        self.trees.iter().flatten().filter(|tree| tree.is_waiting).count()
    }

    fn leaves(&self, dtype: Dtype) -> (Observations, Vec<bool>) {
        if dtype == Dtype::Uint8 {
            let (bytes, masks) =
                self.write_leaves(|tree, out, _| tree.observe_leaf(self.frame, out));
            return (Observations::Uint8(bytes), masks);
        }
        let (floats, masks) = self.write_leaves(|tree, out: &mut [f32], bytes| {
            bytes.clear();
            bytes.resize(out.len(), 0);
            tree.observe_leaf(self.frame, bytes);
            out.iter_mut().zip(&*bytes).for_each(|(entry, &byte)| *entry = byte.into());
        });
        (Observations::Float32(floats), masks)
    }

    fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<()> {
        self.check(logits, values)?;
        let (per_task, width) = (self.trees_per_task(), self.num_actions);
        let mut waiting: Vec<_> =
            self.trees.iter_mut().flatten().filter(|tree| tree.is_waiting).collect();
        let tasks = (waiting.chunks_mut(per_task))
            .zip(logits.chunks(per_task * width))
            .zip(values.chunks(per_task));
        self.workers.try_for_each(tasks, |((trees, logits), values)| {
            let mut poll = Poll::new(self.rules);
            let mut answers = trees.iter_mut().zip(logits.chunks(width)).zip(values);
            answers.try_for_each(|((tree, logits), &value)| tree.answer(logits, value, &mut poll))
        })
    }

    fn decide(&self) -> Decisions {
        let mut policy = vec![0.0; self.trees.len() * self.num_actions];
        let rows = self.trees.iter().zip(policy.chunks_mut(self.num_actions));
        let (actions, value) = rows
            .map(|(tree, policy)| tree.as_ref().map_or((0, 0.0), |tree| tree.decide(policy)))
            .map(|(action, value)| (i64::from(action), value))
            .unzip();
        Decisions { actions, policy, value }
    }
}
