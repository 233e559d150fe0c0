//! The trees of a batch, grown in step on threads.

use std::borrow::Cow;
use std::time::Instant;

use boardhouse_batch::{Dtype, Observations, Workers};
use boardhouse_core::{Action, Error, Observe, Poll, Random, Result, Rules, memory};
use boardhouse_kernels::{Failure, Heap, Leaf, Timeline, Tree, TreeSettings};

use super::Decisions;
use super::reuse::keep_subtree;

/// A chess node and its edges take nearly a kilobyte, so this is already tens of gigabytes.
const MAX_TOTAL_SIMULATIONS: usize = 1 << 25;
/// From so many trees on, their small allocations could add up to all the memory that there is.
const MANY_TREES: usize = 1024;

/// How the trees of one search grow.
#[derive(Clone, Copy, Debug)]
pub struct ForestSettings {
    /// Those of each tree.
    pub tree: TreeSettings,
    /// When to stop, if that comes first.
    pub deadline: Option<Instant>,
    /// The most leaves that one tree sends to the network at once.
    pub leaves: usize,
    /// Whether a tree goes on from the part of the last one that its game has reached.
    pub reuses: bool,
    /// The root of all randomness.
    pub seed: u64,
}

/// The trees of the last search, by row. The next grows in their memory.
#[derive(Clone, Debug)]
pub struct Trees<R: Rules>(Vec<Option<Box<RowTree<R>>>>);

impl<R: Rules> Default for Trees<R> {
    fn default() -> Trees<R> {
        Trees(Vec::new())
    }
}

#[derive(Clone, Debug)]
struct RowTree<R: Rules> {
    tree: Tree<R>,
    leaves: Vec<Leaf<R>>,
    /// Whether it has been planted, and not yet decided.
    is_growing: bool,
}

/// The positions that wait for the network, end to end.
#[derive(Clone, Debug)]
pub struct LeafArrays {
    /// Their observations.
    pub observation: Observations,
    /// Their action masks.
    pub action_mask: Vec<bool>,
}

impl LeafArrays {
    /// None yet, of this type.
    pub fn new(dtype: Dtype) -> LeafArrays {
        let observation = Observations::from_bytes(Vec::new(), dtype);
        LeafArrays { observation, action_mask: Vec::new() }
    }
}

/// A [`Forest`] of any rules. Answer its leaves until none waits, then ask for the decisions.
pub trait Grow: Send {
    /// How many positions wait for the network.
    fn waiting(&self) -> usize;

    /// Writes them into the memory of earlier ones.
    fn leaves(&self, arrays: &mut LeafArrays) -> Result<()>;

    /// Takes the network's `[waiting, num_actions]` logits and `[waiting]` values. After an error
    /// other than a wrong length, the forest is of no further use.
    fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<()>;
}

/// One tree for each root. The results do not depend on the number of threads.
///
/// All work on trees is done in tasks of consecutive rows, and the calling thread alone handles
/// only a few numbers for each task.
pub struct Forest<'a, R: Observe> {
    trees: &'a mut [Option<Box<RowTree<R>>>],
    rules: &'a R,
    workers: &'a Workers,
    settings: ForestSettings,
    trees_per_task: usize,
    /// By task: how many leaves wait.
    waiting: Vec<usize>,
    /// The most legal actions of a root.
    width: usize,
    /// The entries that show one position.
    frame: usize,
}

impl<'a, R: Observe> Forest<'a, R> {
    /// Plants a tree at the `root` of each of so many `rows` that has one, which are so many `games`.
    pub fn new<'r>(
        rules: &'a R,
        (rows, games): (usize, usize),
        root: impl Fn(usize) -> Result<Option<Cow<'r, Timeline<R>>>> + Sync,
        trees: &'a mut Trees<R>,
        workers: &'a Workers,
        mut settings: ForestSettings,
    ) -> Result<Self> {
        let most = (MAX_TOTAL_SIMULATIONS / games.max(1)) as u32;
        if settings.tree.simulations > most && settings.deadline.is_none() {
            return Err(Error::Limit(format!(
                "{games} games of {} simulations make more than \
                 {MAX_TOTAL_SIMULATIONS} nodes; use a smaller batch",
                settings.tree.simulations
            )));
        }
        settings.tree.simulations = settings.tree.simulations.min(most);
        settings.tree.is_timed = settings.deadline.is_some();
        let trees = &mut trees.0;
        memory::reserve(trees, rows.saturating_sub(trees.len()))?;
        trees.resize_with(rows, || None);

        // Measured in bytes written; a descent counts as two kilobytes.
        const TASK: usize = 1 << 17;
        const SMALLEST_SHARED_ROUND: usize = 4 * TASK;
        let frame: usize = rules.observation_shape().iter().product();
        let leaf = 2048 + frame * settings.tree.history as usize + rules.num_actions();
        let fewest = if leaf * games < SMALLEST_SHARED_ROUND { rows } else { TASK.div_ceil(leaf) };
        let trees_per_task = workers.items_per_task(rows, fewest);

        let mut counts = vec![(0, 1); rows.div_ceil(trees_per_task)];
        let tasks = trees.chunks_mut(trees_per_task).zip(&mut counts).enumerate();
        workers.try_for_each_by_shares(tasks, |(task, (trees, counts))| {
            let (mut pace, mut waiting, mut width) = (Pace::new(rules, &settings), 0, 1);
            for (row, place) in (task * trees_per_task..).zip(trees) {
                if row % MANY_TREES == MANY_TREES - 1 {
                    memory::check_room(0)?;
                }
                // One that is still growing was left by a search that failed.
                place.take_if(|it| it.is_growing);
                if let Some(root) = root(row)? {
                    let random = Random::branch(settings.seed, row as u64);
                    let planted = plant(rules, place, &root, &settings, random, &mut pace)?;
                    waiting += planted;
                    width = width.max(root.state.actions().len());
                }
            }
            *counts = (waiting, width);
            Ok(())
        })?;
        let width = counts.iter().map(|&(_, width)| width).max().unwrap_or(1);
        let waiting = counts.iter().map(|&(waiting, _)| waiting).collect();
        Ok(Forest { trees, rules, workers, settings, trees_per_task, waiting, width, frame })
    }

    /// The results, once nothing waits.
    pub fn decide(&mut self) -> Decisions {
        let (rules, per_task) = (self.rules, self.trees_per_task);
        let mut found = Decisions::zeros(self.trees.len(), self.width);
        let mut lines = vec![Vec::new(); self.waiting.len()];
        let tasks = self.trees.chunks_mut(per_task).zip(found.parts(per_task)).zip(&mut lines);
        self.workers.for_each_by_shares(tasks, |((trees, mut part), lines_of_task)| {
            let mut lines = Vec::new();
            part.clear();
            for (row, place) in trees.iter_mut().enumerate() {
                if let Some(it) = place.as_mut().filter(|it| it.is_growing) {
                    part.write(rules, row, &mut it.tree, &mut lines);
                    it.is_growing = false;
                }
            }
            *lines_of_task = lines;
        });
        found.lines = lines.concat();
        found
    }

    /// The simulations of the first row, and the line after each of its legal actions.
    pub fn first_lines(&self) -> (u32, Vec<Vec<Action>>) {
        let tree = &self.trees[0].as_ref().expect("the first row was searched").tree;
        (tree.simulations(), tree.nodes[0].edges().map(|edge| tree.line(edge).collect()).collect())
    }

    fn write_leaves<T: Clone + Default + Send>(
        &self,
        observations: &mut Vec<T>,
        masks: &mut Vec<bool>,
        write: impl Fn(&Timeline<R>, &mut [T], &mut [u8]) + Sync,
    ) -> Result<()> {
        let length = self.frame * self.settings.tree.history as usize;
        let num_actions = self.rules.num_actions();
        let mut observations = fit(observations, self.waiting() * length)?;
        let mut masks = fit(masks, self.waiting() * num_actions)?;
        let tasks =
            self.trees.chunks(self.trees_per_task).zip(&self.waiting).map(|(trees, count)| {
                let observations = observations.split_off_mut(..count * length).expect("they fit");
                (trees, observations, masks.split_off_mut(..count * num_actions).expect("they fit"))
            });
        self.workers.for_each_by_shares(tasks, |(trees, observations, masks)| {
            let mut scratch = vec![0; length];
            let leaves = trees.iter().flatten().flat_map(|it| &it.leaves[..it.tree.waiting()]);
            let rows = observations.chunks_mut(length).zip(masks.chunks_mut(num_actions));
            for (leaf, (observation, mask)) in leaves.zip(rows) {
                write(&leaf.now, observation, &mut scratch);
                mask.fill(false);
                leaf.now.state.touch_actions(|action| mask[usize::from(action)] = true);
            }
        });
        Ok(())
    }
}

/// Begins the search of one row, and says how many of its leaves wait.
fn plant<R: Observe>(
    rules: &R,
    place: &mut Option<Box<RowTree<R>>>,
    root: &Timeline<R>,
    settings: &ForestSettings,
    random: Random,
    pace: &mut Pace,
) -> Result<usize> {
    let RowTree { tree, leaves, is_growing } = &mut **place.get_or_insert_with(|| {
        let tree = Tree::new(rules, settings.tree, &mut Heap);
        Box::new(RowTree { tree, leaves: Vec::new(), is_growing: false })
    });
    *is_growing = true;
    leaves.resize_with(settings.leaves, || Leaf::new(rules, &settings.tree, &mut Heap));
    if !(settings.reuses && keep_subtree(rules, tree, &root.state)) {
        tree.nodes.clear();
        tree.edges.clear();
    }
    tree.root.set(root);
    // Room for a usual search, which spares copying every tree several times as it grows.
    let nodes = 1 + settings.tree.simulations.min(64) as usize;
    let edges = nodes * (root.state.actions().len() * 9 / 8 + 1);
    if !tree.nodes.try_reserve(nodes) || !tree.edges.try_reserve(edges) {
        return Err(memory::exhausted());
    }
    let begun = tree.begin(rules, settings.tree, random, leaves, &mut |count| pace.go_on(count));
    pace.check()?;
    begun.map(|()| tree.waiting()).map_err(|_| memory::exhausted())
}

impl<R: Observe> Grow for Forest<'_, R> {
    fn waiting(&self) -> usize {
        self.waiting.iter().sum()
    }

    fn leaves(&self, LeafArrays { observation, action_mask }: &mut LeafArrays) -> Result<()> {
        let observe = |now: &Timeline<R>, out: &mut [u8]| {
            now.observe(self.rules, now.seat(), self.frame, out);
        };
        match observation {
            Observations::Uint8(entries) => {
                self.write_leaves(entries, action_mask, |now, out, _| observe(now, out))
            }
            Observations::Float32(entries) => {
                self.write_leaves(entries, action_mask, |now, out, bytes| {
                    observe(now, bytes);
                    out.iter_mut().zip(&*bytes).for_each(|(entry, &byte)| *entry = byte.into());
                })
            }
        }
    }

    fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<()> {
        let (rules, count, width) = (self.rules, self.waiting(), self.rules.num_actions());
        if (logits.len(), values.len()) != (count * width, count) {
            return Err(Error::Argument(format!(
                "{count} positions need {count} x {width} logits and {count} values, not {} and {}",
                logits.len(),
                values.len()
            )));
        }
        let (per_task, are_many) = (self.trees_per_task, count >= MANY_TREES);
        // A task that fails lets the others finish, so that the error is the same on any threads.
        let (mut failures, mut next_leaf) = (vec![None; self.waiting.len()], 0);
        let tasks = self.trees.chunks_mut(per_task).zip(&mut self.waiting).zip(&mut failures);
        let tasks = tasks.enumerate().map(|(task, ((trees, waiting), failure))| {
            next_leaf += *waiting;
            (task * per_task, next_leaf - *waiting, trees, waiting, failure)
        });
        let settings = &self.settings;
        self.workers.try_for_each_by_shares(
            tasks,
            |(row, mut first, trees, waiting, failure)| {
                let (mut pace, mut now_waiting) = (Pace::new(rules, settings), 0);
                for (row, place) in (row..).zip(trees) {
                    if are_many && row % MANY_TREES == 0 {
                        memory::check_room(0)?;
                    }
                    let Some(it) = place.as_mut().filter(|it| it.tree.waiting() > 0) else {
                        continue;
                    };
                    let logit = |leaf, action| logits[(first + leaf) * width + usize::from(action)];
                    let (count, values) = (it.tree.waiting(), &values[first..]);
                    let go_on = &mut |count| pace.go_on(count);
                    if let Err(cause) = it.tree.answer(rules, &mut it.leaves, logit, values, go_on)
                    {
                        *failure = Some(refusal(cause, first, values));
                        break;
                    }
                    pace.check()?;
                    (first, now_waiting) = (first + count, now_waiting + it.tree.waiting());
                }
                *waiting = now_waiting;
                Ok(())
            },
        )?;
        failures.into_iter().flatten().next().map_or(Ok(()), Err)
    }
}

/// The error for a tree whose leaves are numbered from `first`, and have these `values`.
fn refusal(failure: Failure, first: usize, values: &[f32]) -> Error {
    match failure {
        Failure::Value(leaf) => Error::Argument(format!(
            "evaluate gave the value {:e} at index {}; values lie between -1 and 1",
            values[leaf],
            first + leaf
        )),
        Failure::Logit(leaf) => Error::Argument(format!(
            "evaluate gave a logit that is NaN or +inf at index {}",
            first + leaf
        )),
        Failure::Overflow => memory::exhausted(),
    }
}

/// Gives `entries` this length, whatever they then hold.
fn fit<T: Clone + Default>(entries: &mut Vec<T>, length: usize) -> Result<&mut [T]> {
    if length > entries.capacity() {
        if length > 1 << 20 {
            memory::check_room(length * size_of::<T>())?;
        }
        // The system gives zeros, which the threads touch first.
        *entries = vec![T::default(); length];
    }
    entries.resize(length, T::default());
    Ok(entries)
}

/// Tells trees to stop at the deadline, or when the work is interrupted.
struct Pace {
    poll: Poll,
    deadline: Option<Instant>,
    interruption: Option<Error>,
}

impl Pace {
    fn new(rules: &impl Rules, settings: &ForestSettings) -> Pace {
        Pace { poll: Poll::new(rules), deadline: settings.deadline, interruption: None }
    }

    #[inline]
    fn go_on(&mut self, positions: usize) -> bool {
        if let Err(error) = self.poll.count(positions + 1) {
            self.interruption = Some(error);
            return false;
        }
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    #[inline]
    fn check(&mut self) -> Result<()> {
        self.interruption.take().map_or(Ok(()), Err)
    }
}
