//! One game's tree in a search guided by a network: descend, expand, back up.

mod gumbel;
mod math;
mod node;
mod puct;
mod settings;

use boardhouse_core::{Action, List, Random, Seat, Stepping, Turn};
use rand_distr::Distribution;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

pub use self::gumbel::Gumbel;
use self::gumbel::Halving;
use self::math::{argmax, softmax};
use self::node::Choice;
pub use self::node::{Edge, Node};
pub use self::puct::Puct;
pub use self::settings::{Algorithm, TreeSettings};
use crate::{Room, Timeline};

/// Stands in for a logit of minus infinity, which would make differences undefined.
const LOWEST_LOGIT: f32 = -1e9;
/// Values are meant to lie within ±1. Far beyond that, their sums could overflow.
const LARGEST_VALUE: f32 = 1e9;
/// A search ends once its tree has about 200 MB.
const MAX_EDGES: usize = 1 << 23;
/// The simulations of the first halving in a search by time. Each later one doubles the total.
const FIRST_HALVING: u32 = 32;

/// Why a tree is of no further use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The network's value for this one of its leaves is NaN or huge.
    Value(usize),
    /// The logit of a legal action of this one of its leaves is NaN or +inf.
    Logit(usize),
    /// A list had no room.
    Overflow,
}

/// Where a descent has got to.
#[derive(Debug)]
#[cfg_attr(feature = "std", derive(Clone))]
pub struct Leaf<R: Stepping> {
    /// The position. A seat is to act in one that waits for the network.
    pub now: Timeline<R>,
    /// The edges that led here, each with the seat that chose it.
    path: List<(u32, Option<Seat>)>,
}

impl<R: Stepping> Leaf<R> {
    /// A leaf for a tree with these settings.
    pub fn new(rules: &R, settings: &TreeSettings, room: &mut impl Room) -> Leaf<R> {
        let now = Timeline::new(rules, settings.history, room);
        Leaf { now, path: room.list(settings.most_nodes_and_edges(rules).0) }
    }
}

/// Nodes hold no positions: each descent plays its actions again from the root, which keeps a tree
/// small and lets the rules see repetitions along the path.
///
/// Its methods are given the same leaves each time, as many as may wait for the network at once.
/// They ask `go_on` before each descent, with the number of positions on the last.
#[derive(Debug)]
#[cfg_attr(feature = "std", derive(Clone))]
pub struct Tree<R: Stepping> {
    settings: TreeSettings,
    /// Where the search starts. A seat is to act.
    pub root: Timeline<R>,
    /// The root is the first.
    pub nodes: List<Node>,
    /// The root's are the first.
    pub edges: List<Edge>,
    /// So many of the leaves wait for the network. If none does, the search is over.
    waiting: usize,
    simulations: u32,
    skipped: usize,
    halving: Halving,
    scratch: List<f32>,
    dice: Random,
    /// Seeds the rolls that the root's actions share.
    shared_seed: u64,
    noise_source: SplitMix64,
}

impl<R: Stepping> Tree<R> {
    /// A tree that is yet to [begin](Tree::begin). A fixed room is enough for these settings.
    pub fn new(rules: &R, settings: TreeSettings, room: &mut impl Room) -> Tree<R> {
        let ((nodes, edges), actions) =
            (settings.most_nodes_and_edges(rules), rules.most_actions());
        let (spent, noise) = (room.list(actions), room.list(actions));
        Tree {
            settings,
            root: Timeline::new(rules, settings.history, room),
            halving: Halving { simulations: 0, ends_at: 0, spent, noise },
            scratch: room.list(actions),
            nodes: room.list(nodes),
            edges: room.list(edges),
            waiting: 0,
            simulations: 0,
            skipped: 0,
            dice: Random::new(0),
            shared_seed: 0,
            noise_source: SplitMix64::seed_from_u64(0),
        }
    }

    /// Begins a search from its `root`, which waits for the network unless it has nodes already.
    pub fn begin(
        &mut self,
        rules: &R,
        settings: TreeSettings,
        mut random: Random,
        leaves: &mut [Leaf<R>],
        go_on: &mut impl FnMut(usize) -> bool,
    ) -> Result<(), Failure> {
        (self.settings, self.simulations, self.skipped) = (settings, 0, 0);
        self.halving.ends_at = 0;
        self.noise_source = SplitMix64::seed_from_u64(random.next_u64());
        (self.dice, self.shared_seed) = (random, random.next_u64());
        if self.nodes.is_empty() {
            leaves[0].now.set(&self.root);
            leaves[0].path.clear();
            self.waiting = 1;
            return Ok(());
        }
        self.prepare_root();
        self.find_leaves(rules, leaves, go_on)
    }

    /// How many of its leaves, from the first, wait for the network.
    #[inline]
    pub fn waiting(&self) -> usize {
        self.waiting
    }

    /// The descents so far.
    pub fn simulations(&self) -> u32 {
        self.simulations
    }

    /// Takes the network's `logit` of each legal action of each waiting leaf and its `values`, and
    /// goes on to the next leaves that need them.
    pub fn answer(
        &mut self,
        rules: &R,
        leaves: &mut [Leaf<R>],
        logit: impl Fn(usize, Action) -> f32,
        values: &[f32],
        go_on: &mut impl FnMut(usize) -> bool,
    ) -> Result<(), Failure> {
        let waiting = core::mem::take(&mut self.waiting);
        for (index, (leaf, &value)) in leaves[..waiting].iter().zip(values).enumerate() {
            if value.is_nan() || value.abs() > LARGEST_VALUE {
                return Err(Failure::Value(index));
            }
            let first = self.add_node(leaf, value)?;
            let (mut highest, mut are_good) = (f32::MIN, true);
            for edge in &mut self.edges[first..] {
                let given = logit(index, edge.action);
                (edge.logit, highest) = (given.max(f32::MIN), highest.max(given));
                are_good &= given < f32::INFINITY;
            }
            if !are_good {
                return Err(Failure::Logit(index));
            }
            for edge in &mut self.edges[first..] {
                edge.logit = (edge.logit - highest).max(LOWEST_LOGIT);
            }
            match leaf.path.is_empty() {
                true => self.prepare_root(),
                false => self.set_priors(self.nodes.len() - 1),
            }
            self.back_up(leaf, leaf.now.seat(), value);
        }
        self.find_leaves(rules, leaves, go_on)
    }

    fn find_leaves(
        &mut self,
        rules: &R,
        leaves: &mut [Leaf<R>],
        go_on: &mut impl FnMut(usize) -> bool,
    ) -> Result<(), Failure> {
        let mut positions = 0;
        self.waiting = 0;
        while let Some(leaf) = leaves.get_mut(self.waiting)
            && self.simulations < self.settings.simulations
            && self.edges.len() < MAX_EDGES
            && go_on(positions)
        {
            self.halve_anew_if_due();
            self.descend(rules, leaf).inspect_err(|_| self.waiting = 0)?;
            positions = leaf.path.len();
            if self.edges[leaf.path[positions - 1].0 as usize].pending > 0 {
                // That leaf is waiting already.
                break;
            }
            self.simulations += 1;
            self.halving.spent[leaf.path[0].0 as usize] += 1;
            leaf.path.iter().for_each(|&(edge, _)| self.edges[edge as usize].pending += 1);
            match leaf.now.state.turn() {
                Turn::Over(outcome) => {
                    let points = outcome.returns()[Seat::Zero] as f32;
                    self.back_up(leaf, Seat::Zero, points / f32::from(rules.max_return()));
                }
                _ => self.waiting += 1,
            }
        }
        Ok(())
    }

    /// Halving needs to know its budget, which a search by time does not.
    fn halve_anew_if_due(&mut self) {
        if self.simulations == self.halving.ends_at {
            let left = self.settings.simulations - self.simulations;
            let most =
                if self.settings.is_timed { self.simulations.max(FIRST_HALVING) } else { left };
            self.halving.simulations = left.min(most);
            self.halving.ends_at += self.halving.simulations;
            self.halving.spent.fill(0);
        }
    }

    /// Visits each edge of the root with its share of the improved policy and its Q-value, which is
    /// NaN if it had no visit. Gives the edge to play, and the value of following the policy.
    pub fn decide(&mut self, rules: &R, mut visit: impl FnMut(&Edge, f32, f32)) -> (usize, f32) {
        let (root, shares) = (choice(rules, &self.nodes[0], &self.edges), &mut self.scratch);
        let chosen = match self.settings.algorithm {
            Algorithm::Gumbel(gumbel) => {
                gumbel.policy(root, shares);
                gumbel.winner(root, &self.halving)
            }
            Algorithm::Puct(puct) => {
                Puct::policy(root, shares);
                puct.pick(root, shares, self.settings.explore.then_some(&mut self.noise_source))
            }
        };
        let (unvisited, mut value) = (root.seen().mixed_value(root.raw_value), 0.0);
        for (edge, &share) in root.edges.iter().zip(&*shares) {
            visit(edge, share, if edge.visits > 0 { edge.value } else { f32::NAN });
            value += share * if edge.visits > 0 { edge.value } else { unvisited };
        }
        (chosen, value)
    }

    /// This edge of the root, and then the most visited or else the likeliest, up to any roll.
    pub fn line(&self, edge: usize) -> impl Iterator<Item = Action> {
        let next = |edge: &&Edge| {
            let child = &self.nodes[edge.child as usize];
            let edges = &self.edges[child.edges()];
            let weights = edges.iter().map(|edge| edge.visits as f32 + edge.prior);
            (edge.child != 0 && child.seat.is_some()).then(|| &edges[argmax(weights)])
        };
        core::iter::successors(Some(&self.edges[edge]), next).map(|edge| edge.action)
    }

    /// Makes a node of a leaf, and gives the index of its first edge.
    fn add_node(&mut self, leaf: &Leaf<R>, raw_value: f32) -> Result<usize, Failure> {
        let (first, state) = (self.edges.len(), &leaf.now.state);
        if !self.edges.try_reserve(state.actions().len()) || !self.nodes.try_reserve(1) {
            return Err(Failure::Overflow);
        }
        if let Some(&(edge, _)) = leaf.path.last() {
            self.edges[edge as usize].child = self.nodes.len() as u32;
        }
        self.edges.extend(state.actions().iter().map(|&action| Edge { action, ..Edge::default() }));
        let (first_edge, edge_count) = (first as u32, state.actions().len() as u32);
        self.nodes.push(Node { seat: state.turn().seat(), raw_value, first_edge, edge_count });
        Ok(first)
    }

    fn set_priors(&mut self, node: usize) {
        let edges = &mut self.edges[self.nodes[node].edges()];
        self.scratch.clear();
        self.scratch.extend(edges.iter().map(|edge| edge.logit));
        softmax(&mut self.scratch);
        edges.iter_mut().zip(&self.scratch).for_each(|(edge, &prior)| edge.prior = prior);
    }

    fn prepare_root(&mut self) {
        // A reused root may have had noise before.
        self.set_priors(0);
        let edges = &mut self.edges[self.nodes[0].edges()];
        let Halving { spent, noise, .. } = &mut self.halving;
        spent.clear();
        spent.extend(edges.iter().map(|_| 0));
        noise.clear();
        noise.extend(edges.iter().map(|_| 0.0));
        match self.settings.algorithm {
            _ if !self.settings.explore => {}
            Algorithm::Gumbel(_) => {
                let gumbel = rand_distr::Gumbel::new(0.0, 1.0).expect("the scale is above zero");
                // Drawn in double precision, where the infinite tail is out of reach.
                let mut draw = || -> f64 { gumbel.sample(&mut self.noise_source) };
                noise.fill_with(|| draw() as f32);
            }
            Algorithm::Puct(puct) => puct.add_noise(edges, &mut self.noise_source),
        }
    }

    /// Takes a leaf down to the end of a game, or to a new position with a seat to act.
    fn descend(&mut self, rules: &R, leaf: &mut Leaf<R>) -> Result<(), Failure> {
        leaf.now.set(&self.root);
        leaf.path.clear();
        let mut at = 0;
        loop {
            let Node { seat, first_edge, .. } = self.nodes[at];
            let edge = first_edge as usize
                + if seat.is_some() { self.select(rules, at) } else { self.roll(rules, leaf) };
            if at == 0 && self.settings.shares_dice {
                self.dice = Random::branch(self.shared_seed, self.edges[edge].descents().into());
            }
            leaf.path.push((edge as u32, seat));
            leaf.now.remember(self.settings.history);
            let Edge { action, child, pending, .. } = self.edges[edge];
            if let Some(seat) = self.nodes[child as usize].seat.filter(|_| child != 0) {
                // Its edges are its actions, so they need not be listed again.
                leaf.now.state.pass_through(rules, action, seat);
                at = child as usize;
                continue;
            }
            leaf.now.state.advance(rules, action);
            if leaf.now.state.take_overflow() {
                return Err(Failure::Overflow);
            }
            let state = &leaf.now.state;
            if child == 0 && pending == 0 {
                let is_skipped = state.actions().len() == 1
                    && self.skipped < self.settings.most_skipped(self.simulations);
                if is_skipped || state.turn() == Turn::Chance {
                    self.skipped += usize::from(is_skipped);
                    self.add_node(leaf, 0.0)?;
                }
            }
            at = self.edges[edge].child as usize;
            if at == 0 {
                return Ok(());
            }
        }
    }

    fn select(&mut self, rules: &R, node: usize) -> usize {
        let choice = choice(rules, &self.nodes[node], &self.edges);
        match self.settings.algorithm {
            _ if choice.edges.len() == 1 => 0,
            Algorithm::Gumbel(gumbel) if node == 0 => gumbel.select_at_root(choice, &self.halving),
            Algorithm::Gumbel(gumbel) => gumbel.select(choice, &mut self.scratch),
            Algorithm::Puct(puct) => puct.select(choice),
        }
    }

    /// Draws from the search's own stream, which has nothing to do with the game's.
    fn roll(&mut self, rules: &R, leaf: &Leaf<R>) -> usize {
        let state = &leaf.now.state;
        let outcome = state.draw_chance(rules, &mut self.dice);
        (state.actions().iter().position(|&listed| listed == outcome))
            .expect("the outcome is one of those listed")
    }

    fn back_up(&mut self, leaf: &Leaf<R>, seat: Seat, value: f32) {
        for &(edge, chooser) in &leaf.path {
            let value = if chooser == Some(seat) { value } else { -value };
            let edge = &mut self.edges[edge as usize];
            (edge.visits, edge.pending) = (edge.visits + 1, edge.pending - 1);
            edge.value += (value - edge.value) / edge.visits as f32;
        }
    }
}

fn choice<'a>(rules: &impl Stepping, node: &Node, edges: &'a [Edge]) -> Choice<'a> {
    let (raw_value, edges) = (node.raw_value, &edges[node.edges()]);
    Choice { raw_value, edges, has_illegal_actions: edges.len() < rules.num_actions() }
}
