//! One game's tree: descend, expand, back up.

use std::time::Instant;

use boardhouse_core::{Action, Observe, Poll, Random, Result, Rules, Seat, State, Turn, memory};
use rand_distr::Distribution;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use super::gumbel::Halving;
use super::node::{Choice, Edge, Node, argmax, softmax};
use super::{Algorithm, Guided, Puct, RootAction};

/// Stands in for a logit of minus infinity, which would make differences undefined.
const LOWEST_LOGIT: f32 = -1e9;
/// A search ends once its tree has about 200 MB.
const MAX_EDGES: usize = 1 << 23;
/// Composed backgammon positions can be forced for ever.
const LONGEST_FORCED_PATH: usize = 256;
/// The simulations of the first halving in a search by time. Each later one doubles the total.
const FIRST_HALVING: u32 = 32;

/// Where a search starts. A seat must be to act.
#[derive(Clone, Debug)]
pub struct Root<R: Rules> {
    /// The position, with the history that counts for repetition.
    pub state: State<R>,
    /// The earlier positions that an observation stacks, newest first, with their occurrences.
    pub past: Vec<(R::Position, u8)>,
}

/// Where a descent has got to.
#[derive(Clone, Debug)]
pub(super) struct Leaf<R: Rules> {
    pub state: State<R>,
    /// The edges that led here, each with the seat that chose it.
    path: Vec<(usize, Option<Seat>)>,
    /// The positions on the path at which a seat acted, oldest first, if frames are stacked.
    past: Vec<(R::Position, u8)>,
}

/// Nodes hold no positions: each descent plays its actions again from the root, which keeps a tree
/// small and lets the rules see repetitions along the path.
#[derive(Clone, Debug)]
pub(super) struct Tree<R: Rules> {
    settings: Guided,
    pub root: Root<R>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The first `waiting` of them wait for the network. If none does, the search is over.
    leaves: Vec<Leaf<R>>,
    waiting: usize,
    pub simulations: u32,
    halving: Halving,
    scratch: Vec<f32>,
    dice: Random,
    /// Seeds the rolls that the root's actions share.
    shared_seed: u64,
    noise_source: SplitMix64,
}

impl<R: Observe> Tree<R> {
    /// A tree whose root waits for the network, unless a `kept` one has reached that position.
    pub fn new(
        rules: &R,
        settings: Guided,
        root: Root<R>,
        kept: Option<Tree<R>>,
        mut random: Random,
    ) -> Result<Self> {
        let (nodes, edges) =
            kept.and_then(|old| old.subtree(rules, &root.state)).unwrap_or_default();
        let mut tree = Tree {
            settings,
            leaves: vec![Leaf { state: root.state.clone(), path: Vec::new(), past: Vec::new() }],
            waiting: 1,
            root,
            nodes,
            edges,
            simulations: 0,
            halving: Halving::default(),
            scratch: Vec::new(),
            noise_source: SplitMix64::seed_from_u64(random.next_u64()),
            dice: random,
            shared_seed: random.next_u64(),
        };
        // Room for a usual search, which spares copying every tree several times as it grows.
        let nodes = 1 + settings.simulations.min(64) as usize;
        memory::reserve(&mut tree.nodes, nodes)?;
        memory::reserve(&mut tree.edges, nodes * (tree.root.state.actions().len() * 9 / 8 + 1))?;
        if !tree.nodes.is_empty() {
            tree.prepare_root();
            tree.find_leaves(rules, &mut Poll::new(rules))?;
        }
        Ok(tree)
    }

    pub fn waiting(&self) -> &[Leaf<R>] {
        &self.leaves[..self.waiting]
    }

    /// Writes a leaf and the positions before it into zeros, `frame` entries each.
    pub fn observe(&self, rules: &R, leaf: &Leaf<R>, frame: usize, out: &mut [u8]) {
        let now = (*leaf.state.position(), leaf.state.occurrences());
        let positions = [&now].into_iter().chain(leaf.past.iter().rev()).chain(&self.root.past);
        for ((position, occurrences), out) in positions.zip(out.chunks_mut(frame)) {
            rules.observe(position, leaf.seat(), *occurrences, out);
        }
    }

    /// Takes the network's judgement of the leaves, and goes on to the next that need one.
    pub fn answer(
        &mut self,
        rules: &R,
        logits: &[f32],
        values: &[f32],
        poll: &mut Poll,
    ) -> Result<()> {
        for (leaf, (logits, &value)) in logits.chunks(rules.num_actions()).zip(values).enumerate() {
            let seat = self.leaves[leaf].seat();
            let first = self.add_node(leaf, value)?;
            let logit_of = |edge: &Edge| logits[usize::from(edge.action)].max(f32::MIN);
            let highest = self.edges[first..].iter().map(logit_of).fold(f32::MIN, f32::max);
            for edge in &mut self.edges[first..] {
                edge.logit = (logit_of(edge) - highest).max(LOWEST_LOGIT);
            }
            self.set_priors(self.nodes.len() - 1);
            if self.leaves[leaf].path.is_empty() {
                self.prepare_root();
            }
            self.back_up(leaf, seat, value);
        }
        self.find_leaves(rules, poll)
    }

    fn find_leaves(&mut self, rules: &R, poll: &mut Poll) -> Result<()> {
        self.waiting = 0;
        while self.waiting < self.settings.leaves && self.may_go_on() {
            let leaf = self.waiting;
            if leaf == self.leaves.len() {
                self.leaves.push(self.leaves[0].clone());
            }
            self.halve_anew_if_due();
            self.descend(rules, leaf)?;
            let Leaf { state, path, .. } = &self.leaves[leaf];
            poll.count(path.len())?;
            if self.edges[path[path.len() - 1].0].pending > 0 {
                // That leaf is waiting already.
                break;
            }
            self.simulations += 1;
            self.halving.spent[path[0].0] += 1;
            path.iter().for_each(|&(edge, _)| self.edges[edge].pending += 1);
            match state.turn() {
                Turn::Over(outcome) => {
                    let points = outcome.returns()[Seat::Zero] as f32;
                    self.back_up(leaf, Seat::Zero, points / f32::from(rules.max_return()));
                }
                _ => self.waiting += 1,
            }
        }
        Ok(())
    }

    fn may_go_on(&self) -> bool {
        self.simulations < self.settings.simulations
            && self.edges.len() < MAX_EDGES
            && self.settings.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    /// Halving needs to know its budget, which a search by time does not.
    fn halve_anew_if_due(&mut self) {
        if self.simulations == self.halving.ends_at {
            let left = self.settings.simulations - self.simulations;
            let by_time = self.settings.deadline.map(|_| self.simulations.max(FIRST_HALVING));
            self.halving.simulations = left.min(by_time.unwrap_or(left));
            self.halving.ends_at += self.halving.simulations;
            self.halving.spent.fill(0);
        }
    }

    /// Writes the improved policy into zeros, by action. Gives the edge to play and the value of
    /// following the policy.
    pub fn decide(&self, rules: &R, policy: &mut [f32]) -> (usize, f32) {
        let (mut shares, mut random) = (Vec::new(), self.noise_source.clone());
        let root = self.choice(rules, 0);
        let chosen = match self.settings.algorithm {
            Algorithm::Gumbel(gumbel) => {
                gumbel.policy(root, &mut shares);
                gumbel.winner(root, &self.halving)
            }
            Algorithm::Puct(puct) => {
                Puct::policy(root, &mut shares);
                puct.pick(root, &shares, self.settings.explore.then_some(&mut random))
            }
        };
        let (unvisited, mut value) = (root.seen().mixed_value(root.raw_value), 0.0);
        for (edge, share) in root.edges.iter().zip(shares) {
            policy[usize::from(edge.action)] = share;
            value += share * if edge.visits > 0 { edge.value } else { unvisited };
        }
        (chosen, value)
    }

    pub fn root_actions(&self) -> Vec<RootAction> {
        let found = |&Edge { action, visits, value, .. }: &Edge| RootAction {
            action,
            visits,
            value: if visits > 0 { value } else { f32::NAN },
        };
        self.edges[self.nodes[0].edges()].iter().map(found).collect()
    }

    /// This edge of the root, and then the most visited or else the likeliest, up to any roll.
    pub fn line(&self, mut edge: usize) -> Vec<Action> {
        let mut actions = vec![self.edges[edge].action];
        while let child @ 1.. = self.edges[edge].child as usize
            && self.nodes[child].seat.is_some()
        {
            let edges = self.nodes[child].edges();
            let weight = |edge: &Edge| edge.visits as f32 + edge.prior;
            edge = edges.start + argmax(self.edges[edges].iter().map(weight));
            actions.push(self.edges[edge].action);
        }
        actions
    }

    fn choice(&self, rules: &R, node: usize) -> Choice<'_> {
        let (raw_value, edges) =
            (self.nodes[node].raw_value, &self.edges[self.nodes[node].edges()]);
        Choice { raw_value, edges, has_illegal_actions: edges.len() < rules.num_actions() }
    }

    /// Makes a node of a leaf, and gives the index of its first edge.
    fn add_node(&mut self, leaf: usize, raw_value: f32) -> Result<usize> {
        let Leaf { state, path, .. } = &self.leaves[leaf];
        let (first, actions) = (self.edges.len(), state.actions());
        memory::reserve(&mut self.edges, actions.len())?;
        memory::reserve(&mut self.nodes, 1)?;
        if let Some(&(edge, _)) = path.last() {
            self.edges[edge].child = self.nodes.len() as u32;
        }
        self.edges.extend(actions.iter().map(|&action| Edge { action, ..Edge::default() }));
        let (first_edge, edge_count) = (first as u32, actions.len() as u32);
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
        (self.halving.spent, self.halving.noise) = (vec![0; edges.len()], vec![0.0; edges.len()]);
        match self.settings.algorithm {
            _ if !self.settings.explore => {}
            Algorithm::Gumbel(_) => {
                let gumbel = rand_distr::Gumbel::new(0.0, 1.0).expect("the scale is above zero");
                // Drawn in double precision, where the infinite tail is out of reach.
                let mut draw = || -> f64 { gumbel.sample(&mut self.noise_source) };
                self.halving.noise.fill_with(|| draw() as f32);
            }
            Algorithm::Puct(puct) => puct.add_noise(edges, &mut self.noise_source),
        }
    }

    /// Takes a leaf down to the end of a game, or to a new position with a seat to act.
    fn descend(&mut self, rules: &R, leaf: usize) -> Result<()> {
        let Leaf { state, path, past } = &mut self.leaves[leaf];
        state.clone_from(&self.root.state);
        path.clear();
        past.clear();
        let mut at = 0;
        loop {
            let Node { seat, first_edge, .. } = self.nodes[at];
            let edge = first_edge as usize
                + if seat.is_some() { self.select(rules, at) } else { self.roll(rules, leaf) };
            if at == 0 && self.settings.shares_dice {
                self.dice = Random::branch(self.shared_seed, self.edges[edge].descents().into());
            }
            let Leaf { state, path, past } = &mut self.leaves[leaf];
            if seat.is_some() && self.settings.history > 1 {
                past.push((*state.position(), state.occurrences()));
            }
            path.push((edge, seat));
            state.advance(rules, self.edges[edge].action);
            let is_forced = state.actions().len() == 1 && path.len() < LONGEST_FORCED_PATH;
            let needs_no_network =
                state.turn() == Turn::Chance || is_forced && self.settings.skips_forced;
            if self.edges[edge].child == 0 && needs_no_network {
                self.add_node(leaf, 0.0)?;
            }
            at = self.edges[edge].child as usize;
            if at == 0 {
                return Ok(());
            }
        }
    }

    fn select(&mut self, rules: &R, node: usize) -> usize {
        let mut scratch = std::mem::take(&mut self.scratch);
        let choice = self.choice(rules, node);
        let selected = match self.settings.algorithm {
            _ if choice.edges.len() == 1 => 0,
            Algorithm::Gumbel(gumbel) if node == 0 => gumbel.select_at_root(choice, &self.halving),
            Algorithm::Gumbel(gumbel) => gumbel.select(choice, &mut scratch),
            Algorithm::Puct(puct) => puct.select(choice),
        };
        self.scratch = scratch;
        selected
    }

    /// Draws from the search's own stream, which has nothing to do with the game's.
    fn roll(&mut self, rules: &R, leaf: usize) -> usize {
        let state = &self.leaves[leaf].state;
        let outcome = state.draw_chance(rules, &mut self.dice);
        (state.actions().iter().position(|&listed| listed == outcome))
            .expect("the outcome is one of those listed")
    }

    fn back_up(&mut self, leaf: usize, seat: Seat, value: f32) {
        for &(edge, chooser) in &self.leaves[leaf].path {
            let value = if chooser == Some(seat) { value } else { -value };
            let edge = &mut self.edges[edge];
            (edge.visits, edge.pending) = (edge.visits + 1, edge.pending - 1);
            edge.value += (value - edge.value) / edge.visits as f32;
        }
    }
}

impl<R: Rules> Leaf<R> {
    fn seat(&self) -> Seat {
        self.state.turn().seat().expect("only a position with a seat to act waits for the network")
    }
}
