//! Monte Carlo tree search with random rollouts: UCT (Kocsis and Szepesvári 2006), with proven
//! results passed up the tree (Winands, Björnsson and Saito 2008).

use std::ops::Range;

use boardhouse_core::{Action, Random, Result, Rules, Seat, State, Turn};

use crate::meter::{Halt, Meter, unless_interrupted};
use crate::moves::{shuffle, shuffled_moves};
use crate::{Analysis, Limits, Line};

/// The tree stops growing at about 100 MB. Later simulations still refine its values.
const MAX_NODES: usize = 1 << 22;
/// A rollout that lasts longer than this counts as a draw.
const MAX_ROLLOUT_ACTIONS: u64 = 20_000;
const ROOT: usize = 0;

/// The settings of a search with random rollouts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mcts {
    /// UCT's constant, for returns of about ±1.
    pub exploration: f32,
}

impl Mcts {
    /// Finds the best moves, or ways to finish one. `limits.nodes` counts simulations.
    pub fn search<R: Rules>(
        &self,
        rules: &R,
        state: &State<R>,
        limits: &Limits,
        random: &mut Random,
    ) -> Result<Analysis<Action>> {
        let moves = shuffled_moves(rules, state, random);
        let seat = state.turn().seat().expect("a seat is to act");
        let mut meter = Meter::start(rules, &Limits { nodes: None, ..*limits });
        let mut tree = UctTree::new(rules, state, &moves, self.exploration);
        let simulations =
            limits.nodes.map_or(u32::MAX, |nodes| nodes.clamp(1, u32::MAX.into()) as u32);
        unless_interrupted((0..simulations).try_for_each(|_| {
            meter.count(tree.simulate(seat, random))?;
            if tree.nodes[ROOT].proven { Err(Halt::Spent) } else { Ok(()) }
        }))?;
        let mut unlisted: Vec<_> = tree.nodes[ROOT].children().collect();
        unlisted.retain(|&child| tree.nodes[child].visits > 0);
        let next_best = || tree.take_best(&mut unlisted).map(|best| tree.line(best));
        let lines = std::iter::from_fn(next_best).take(limits.lines).collect();
        Ok(Analysis { nodes: tree.nodes[ROOT].visits.into(), ..Analysis::new(lines) })
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The mean return of the seat that chose this node, or its exact return if `proven`.
    value: f32,
    /// One over the square root of `visits`, kept so that selection only multiplies and adds.
    uncertainty: f32,
    visits: u32,
    first_child: u32,
    child_count: u32,
    action: Action,
    proven: bool,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }
}

/// The root's children are whole moves. Below them each node is one action or one roll.
struct UctTree<'a, R: Rules> {
    rules: &'a R,
    root: &'a State<R>,
    moves: &'a [Vec<Action>],
    nodes: Vec<Node>,
    state: State<R>,
    /// The nodes of this simulation, each with the seat that chose it; `None` for the dice.
    path: Vec<(usize, Option<Seat>)>,
    exploration: f32,
    /// The mean size of a return, which scales exploration where games are played for stakes.
    stake: f32,
}

impl<'a, R: Rules> UctTree<'a, R> {
    fn new(rules: &'a R, root: &'a State<R>, moves: &'a [Vec<Action>], exploration: f32) -> Self {
        let mut nodes = vec![Node::default(); 1 + moves.len()];
        (nodes[ROOT].first_child, nodes[ROOT].child_count) = (1, moves.len() as u32);
        let (state, path) = (root.clone(), Vec::new());
        UctTree { rules, root, moves, nodes, state, path, exploration, stake: 1.0 }
    }

    /// Runs one simulation, and says how many positions it went through.
    fn simulate(&mut self, seat: Seat, random: &mut Random) -> u64 {
        let leaf = self.descend(seat, random);
        let is_exact = self.nodes[leaf].proven || matches!(self.state.turn(), Turn::Over(_));
        let (returns, length) = match self.path.last() {
            Some(&(_, Some(chooser))) if self.nodes[leaf].proven => {
                let mut returns = [-self.nodes[leaf].value; 2];
                returns[chooser] = self.nodes[leaf].value;
                (returns, 0)
            }
            _ => self.roll_out(random),
        };
        self.back_up(returns, is_exact);
        length + self.path.len() as u64
    }

    fn descend(&mut self, seat: Seat, random: &mut Random) -> usize {
        self.state.clone_from(self.root);
        self.path.clear();
        self.path.push((ROOT, Some(seat)));
        let mut at = self.select(ROOT);
        self.path.push((at, Some(seat)));
        for &action in &self.moves[at - 1] {
            self.state.advance(self.rules, action);
        }
        while self.nodes[at].visits > 0 && !self.nodes[at].proven && self.expand(at, random) {
            let chooser = self.state.turn().seat();
            at = if chooser.is_some() { self.select(at) } else { self.roll(at, random) };
            self.path.push((at, chooser));
            self.state.advance(self.rules, self.nodes[at].action);
        }
        at
    }

    /// Gives a node its children if there is room, and says whether it has any.
    fn expand(&mut self, at: usize, random: &mut Random) -> bool {
        let first = self.nodes.len();
        if self.nodes[at].child_count == 0 && first + self.state.actions().len() <= MAX_NODES {
            let child = |&action| Node { action, ..Node::default() };
            self.nodes.extend(self.state.actions().iter().map(child));
            shuffle(&mut self.nodes[first..], random);
            self.nodes[at].first_child = first as u32;
            self.nodes[at].child_count = self.state.actions().len() as u32;
        }
        self.nodes[at].child_count > 0
    }

    fn select(&self, parent: usize) -> usize {
        let children = self.nodes[parent].children();
        if self.nodes[children.end - 1].visits == 0 {
            // Children are first tried in order.
            return children.start + self.nodes[children].partition_point(|node| node.visits > 0);
        }
        let exploration =
            self.exploration * self.stake * (self.nodes[parent].visits as f32).ln().sqrt();
        let (mut best, mut best_bound) = (0, f32::NEG_INFINITY);
        for (index, child) in self.nodes[children.clone()].iter().enumerate() {
            let bound = child.value + exploration * child.uncertainty;
            if bound > best_bound {
                (best, best_bound) = (index, bound);
            }
        }
        children.start + best
    }

    fn roll(&self, parent: usize, random: &mut Random) -> usize {
        let outcome = self.state.draw_chance(self.rules, random);
        (self.nodes[parent].children().find(|&child| self.nodes[child].action == outcome))
            .expect("every outcome has a node")
    }

    /// Plays at random to the end. Gives the returns and the number of actions.
    fn roll_out(&mut self, random: &mut Random) -> ([f32; 2], u64) {
        for length in 0..MAX_ROLLOUT_ACTIONS {
            let action = match self.state.turn() {
                Turn::Seat(_) => (self.rules.stakes_keeping_action(self.state.position()))
                    .unwrap_or_else(|| random.pick(self.state.actions())),
                Turn::Chance => self.state.draw_chance(self.rules, random),
                Turn::Over(outcome) => return (outcome.returns().map(|r| r as f32), length),
            };
            self.state.advance(self.rules, action);
        }
        ([0.0; 2], MAX_ROLLOUT_ACTIONS)
    }

    /// `is_exact` says that `returns` are what best play gives from the end of the path.
    fn back_up(&mut self, returns: [f32; 2], mut is_exact: bool) {
        for step in (0..self.path.len()).rev() {
            let (at, chooser) = self.path[step];
            if let Some(&(child, actor)) = self.path.get(step + 1) {
                is_exact = is_exact && actor.is_some() && self.is_proven_best(at, child);
            }
            let node = &mut self.nodes[at];
            node.visits += 1;
            let Some(chooser) = chooser else { continue };
            if is_exact {
                (node.value, node.uncertainty, node.proven) = (returns[chooser], 0.0, true);
            } else {
                let share = 1.0 / node.visits as f32;
                node.value += share * (returns[chooser] - node.value);
                node.uncertainty = share.sqrt();
            }
        }
        if self.rules.max_return() > 1 {
            let size = returns[0].abs().max(1.0);
            self.stake += (size - self.stake) / self.nodes[ROOT].visits as f32;
        }
    }

    /// Whether a proven `child` is sure to be as good as any of its siblings.
    fn is_proven_best(&self, parent: usize, child: usize) -> bool {
        let value = self.nodes[child].value;
        let siblings = &self.nodes[self.nodes[parent].children()];
        value >= f32::from(self.rules.max_return())
            || siblings.iter().all(|sibling| sibling.proven && sibling.value <= value)
    }

    /// The play that begins with this child of the root.
    fn line(&self, first: usize) -> Line<Action> {
        let Node { value, proven, visits, .. } = self.nodes[first];
        let (mut moves, mut at) = (self.moves[first - 1].clone(), first);
        while let Some(best) = self.take_best(&mut self.nodes[at].children().collect())
            && self.nodes[best].visits > 0
        {
            moves.push(self.nodes[best].action);
            at = best;
        }
        let value = f64::from(value) / f64::from(self.rules.max_return());
        Line { proven, visits: visits.into(), ..Line::new(moves, value) }
    }

    /// Takes the most visited open node from `siblings`, unless a proven one is at least as good.
    fn take_best(&self, siblings: &mut Vec<usize>) -> Option<usize> {
        let nodes = || siblings.iter().map(|&sibling| &self.nodes[sibling]).enumerate();
        let open = (nodes().filter(|(_, node)| !node.proven))
            .max_by(|(_, a), (_, b)| a.visits.cmp(&b.visits).then(a.value.total_cmp(&b.value)));
        // Of several lost moves, the one that took longest to refute resists best.
        let proven = (nodes().filter(|(_, node)| node.proven))
            .max_by(|(_, a), (_, b)| a.value.total_cmp(&b.value).then(a.visits.cmp(&b.visits)));
        let certain_loss = -f32::from(self.rules.max_return());
        let beats_open = |(_, proven): &(_, &Node)| {
            proven.value > certain_loss && open.is_none_or(|(_, open)| proven.value >= open.value)
        };
        let (index, _) = proven.filter(beats_open).or(open).or(proven)?;
        Some(siblings.remove(index))
    }
}
