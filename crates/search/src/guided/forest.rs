//! The trees of a batch, grown in step on threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use boardhouse_batch::{Dtype, Observations, Workers};
use boardhouse_core::{Action, Error, Observe, Poll, Random, Result, Rules, memory};

use super::Guided;
use super::tree::{Leaf, Root, Tree};

/// A chess node and its edges take nearly a kilobyte, so this is already tens of gigabytes.
const MAX_TOTAL_SIMULATIONS: usize = 1 << 25;
/// From so many trees on, their small allocations could add up to all the memory that there is.
const MANY_TREES: usize = 1024;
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
    /// `[n]`: what was found of each legal action.
    pub roots: Vec<Vec<RootAction>>,
    /// `[n]`: the action to play and those that are expected after it, up to any roll.
    pub lines: Vec<Vec<Action>>,
}

/// What a search found of one legal action.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RootAction {
    /// The action.
    pub action: Action,
    /// The simulations that went through it.
    pub visits: u32,
    /// Their mean value for the seat to act, its Q-value; NaN if there were none.
    pub value: f32,
}

impl PartialEq for RootAction {
    fn eq(&self, other: &RootAction) -> bool {
        let fields = |it: &RootAction| (it.action, it.visits, it.value.to_bits());
        fields(self) == fields(other)
    }
}

/// The trees of earlier searches, by row.
#[derive(Clone, Debug)]
pub struct Trees<R: Rules>(Vec<Option<Tree<R>>>);

impl<R: Rules> Default for Trees<R> {
    fn default() -> Trees<R> {
        Trees(Vec::new())
    }
}

/// A [`Forest`] of any rules. Answer its leaves until none waits, then ask for the decisions.
pub trait Grow: Send {
    /// How many positions wait for the network.
    fn waiting(&self) -> usize;

    /// Their observations and action masks, end to end.
    fn leaves(&self, dtype: Dtype) -> Result<(Observations, Vec<bool>)>;

    /// Takes the network's `[waiting, num_actions]` logits and `[waiting]` values. A refusal
    /// changes nothing, but an interrupted forest is of no further use.
    fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<()>;
}

/// One tree for each root. The results do not depend on the number of threads.
pub struct Forest<'a, R: Observe> {
    /// By row. One that is left out has no tree, and its decisions are zeros.
    trees: Vec<Option<Tree<R>>>,
    rules: &'a R,
    workers: &'a Workers,
    num_actions: usize,
    /// The entries that show one position, and those of an observation, which may stack several.
    frame: usize,
    observation: usize,
}

impl<'a, R: Observe> Forest<'a, R> {
    /// Trees for these roots, which take over what they can of those that were `kept`.
    pub fn new(
        rules: &'a R,
        roots: impl ExactSizeIterator<Item = Result<Option<Root<R>>>>,
        games: usize,
        kept: &mut Trees<R>,
        workers: &'a Workers,
        mut settings: Guided,
        seed: u64,
    ) -> Result<Self> {
        let most = (MAX_TOTAL_SIMULATIONS / games.max(1)) as u32;
        if settings.simulations > most && settings.deadline.is_none() {
            return Err(Error::Limit(format!(
                "{games} games of {} simulations make more than \
                 {MAX_TOTAL_SIMULATIONS} nodes; use a smaller batch",
                settings.simulations
            )));
        }
        settings.simulations = settings.simulations.min(most);
        let mut trees = Vec::new();
        memory::reserve(&mut trees, roots.len())?;
        for (row, root) in roots.enumerate() {
            if row % MANY_TREES == MANY_TREES - 1 {
                memory::check_room(0)?;
            }
            let plant = |root| {
                let old = kept.0.get_mut(row).and_then(Option::take);
                Tree::new(rules, settings, root, old, Random::branch(seed, row as u64))
            };
            trees.push(root?.map(plant).transpose()?);
        }
        let (frame, num_actions) =
            (rules.observation_shape().iter().product(), rules.num_actions());
        Ok(Forest {
            trees,
            rules,
            workers,
            num_actions,
            frame,
            observation: frame * settings.history,
        })
    }

    /// The results, once nothing waits.
    pub fn decide(&self) -> Decisions {
        let rows = self.trees.len();
        let (actions, value, policy) =
            (vec![0; rows], vec![0.0; rows], vec![0.0; rows * self.num_actions]);
        let (roots, lines) = (vec![Vec::new(); rows], vec![Vec::new(); rows]);
        let mut found = Decisions { actions, policy, value, roots, lines };
        for (row, policy) in found.policy.chunks_mut(self.num_actions).enumerate() {
            let Some(tree) = &self.trees[row] else { continue };
            let (edge, value) = tree.decide(self.rules, policy);
            (found.value[row], found.roots[row]) = (value, tree.root_actions());
            found.lines[row] = tree.line(edge);
            found.actions[row] = found.lines[row][0].into();
        }
        found
    }

    /// The simulations of the first row, and the line after each of its legal actions.
    pub fn first_lines(&self) -> (u32, Vec<Vec<Action>>) {
        let tree = self.trees[0].as_ref().expect("the first row was searched");
        (tree.simulations, tree.nodes[0].edges().map(|edge| tree.line(edge)).collect())
    }

    /// Adds the trees to those that are `kept`.
    pub fn keep(self, kept: &mut Trees<R>) {
        kept.0.resize_with(self.trees.len(), || None);
        for (place, tree) in kept.0.iter_mut().zip(self.trees).filter(|(_, tree)| tree.is_some()) {
            *place = tree;
        }
    }

    fn waiting_leaves(&self) -> impl Iterator<Item = (&Tree<R>, &Leaf<R>)> {
        let trees = self.trees.iter().flatten();
        trees.flat_map(|tree| tree.waiting().iter().map(move |leaf| (tree, leaf)))
    }

    /// Enough trees that a task outweighs the cost of waking a thread.
    fn trees_per_task(&self) -> usize {
        // Measured in bytes read and written; a descent counts as two kilobytes.
        const TASK: usize = 1 << 19;
        TASK.div_ceil(2048 + self.observation + 4 * self.num_actions)
    }

    fn write_leaves<T: Clone + Default + Send>(
        &self,
        write: impl Fn(&Tree<R>, &Leaf<R>, &mut [T], &mut Vec<u8>) + Sync,
    ) -> Result<(Vec<T>, Vec<bool>)> {
        let waiting: Vec<_> = self.waiting_leaves().collect();
        if waiting.len() >= MANY_TREES {
            // The decisions' policy is as large as the logits, and comes after the last round.
            let row = self.observation * size_of::<T>() + self.num_actions * (1 + size_of::<f32>());
            memory::check_room(self.trees.len() * row)?;
        }
        let mut observations = vec![T::default(); waiting.len() * self.observation];
        let mut masks = vec![false; waiting.len() * self.num_actions];
        let per_task = self.trees_per_task();
        let tasks = (waiting.chunks(per_task))
            .zip(observations.chunks_mut(per_task * self.observation))
            .zip(masks.chunks_mut(per_task * self.num_actions));
        self.workers.for_each(tasks, |((trees, observations), masks)| {
            let mut scratch = Vec::new();
            let rows = observations.chunks_mut(self.observation);
            for (((tree, leaf), out), mask) in
                trees.iter().zip(rows).zip(masks.chunks_mut(self.num_actions))
            {
                write(tree, leaf, out, &mut scratch);
                leaf.state.actions().iter().for_each(|&action| mask[usize::from(action)] = true);
            }
        });
        Ok((observations, masks))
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
        self.trees.iter().flatten().map(|tree| tree.waiting().len()).sum()
    }

    fn leaves(&self, dtype: Dtype) -> Result<(Observations, Vec<bool>)> {
        let (rules, frame) = (self.rules, self.frame);
        if dtype == Dtype::Uint8 {
            let (bytes, masks) =
                self.write_leaves(|tree, leaf, out, _| tree.observe(rules, leaf, frame, out))?;
            return Ok((Observations::Uint8(bytes), masks));
        }
        let (floats, masks) = self.write_leaves(|tree, leaf, out: &mut [f32], bytes| {
            bytes.clear();
            bytes.resize(out.len(), 0);
            tree.observe(rules, leaf, frame, bytes);
            out.iter_mut().zip(&*bytes).for_each(|(entry, &byte)| *entry = byte.into());
        })?;
        Ok((Observations::Float32(floats), masks))
    }

    fn answer(&mut self, mut logits: &[f32], mut values: &[f32]) -> Result<()> {
        self.check(logits, values)?;
        let (rules, per_task, width) = (self.rules, self.trees_per_task(), self.num_actions);
        let mut answers = Vec::new();
        for tree in self.trees.iter_mut().flatten().filter(|tree| !tree.waiting().is_empty()) {
            let count = tree.waiting().len();
            answers.push((tree, &logits[..count * width], &values[..count]));
            (logits, values) = (&logits[count * width..], &values[count..]);
        }
        let are_many = answers.len() >= MANY_TREES;
        self.workers.try_for_each(answers.chunks_mut(per_task).enumerate(), |(task, answers)| {
            if are_many && task * per_task % MANY_TREES < per_task {
                memory::check_room(0)?;
            }
            let mut poll = Poll::new(rules);
            (answers.iter_mut()).try_for_each(|(tree, logits, values)| {
                tree.answer(rules, logits, values, &mut poll)
            })
        })
    }
}
