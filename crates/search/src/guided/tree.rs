//! One game's tree: descend, expand, back up.

use boardhouse_core::{Action, Observe, Poll, Random, Result, Rules, Seat, State, Turn};
use rand_distr::Distribution;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::SeedableRng;

use super::node::{Choice, Edge, Node, softmax};
use super::{Algorithm, Guided, Puct};

/// Stands in for a logit of minus infinity, which would make differences undefined.
const LOWEST_LOGIT: f32 = -1e9;

/// Where a search starts. A seat must be to act.
pub struct Root<'a, R: Rules> {
    /// The position, with the history that counts for repetition.
    pub state: &'a State<R>,
    /// The earlier positions that an observation stacks, newest first, with their occurrences.
    pub past: Vec<(R::Position, u8)>,
}

/// Nodes hold no positions: each descent plays its actions again from the root, which keeps a tree
/// small and lets the rules see repetitions along the path.
pub(super) struct Tree<'a, R: Rules> {
    rules: &'a R,
    settings: Guided,
    root: &'a State<R>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The edges of the current descent, each with the seat that chose it.
    path: Vec<(usize, Option<Seat>)>,
    /// Where the descent has got to. Between rounds, the position that waits for the network.
    leaf: State<R>,
    /// The positions at which a seat acted before the leaf, oldest first, if frames are stacked.
    past: Option<Vec<(R::Position, u8)>>,
    past_before_root: usize,
    simulations_left: u32,
    /// Gumbel noise for each edge of the root.
    noise: Vec<f32>,
    scratch: Vec<f32>,
    dice: Random,
    noise_source: SplitMix64,
    /// Whether the leaf waits for the network. If not, the search is over.
    pub is_waiting: bool,
}

impl<'a, R: Observe> Tree<'a, R> {
    pub fn new(
        rules: &'a R,
        settings: Guided,
        Root { state, mut past }: Root<'a, R>,
        stacks_frames: bool,
        mut random: Random,
    ) -> Self {
        past.reverse();
        // Room for a usual search, which spares copying every tree several times as it grows.
        let nodes = 1 + settings.simulations.min(64) as usize;
        Tree {
            rules,
            settings,
            root: state,
            nodes: Vec::with_capacity(nodes),
            edges: Vec::with_capacity(nodes * (state.actions().len() * 9 / 8 + 1)),
            path: Vec::new(),
            leaf: state.clone(),
            past_before_root: past.len(),
            past: stacks_frames.then_some(past),
            simulations_left: settings.simulations,
            noise: Vec::new(),
            scratch: Vec::new(),
            noise_source: SplitMix64::seed_from_u64(random.next_u64()),
            dice: random,
            is_waiting: true,
        }
    }

    /// The legal actions at the leaf.
    pub fn leaf_actions(&self) -> &[Action] {
        self.leaf.actions()
    }

    /// Writes the leaf and the positions before it into zeros, `frame` entries each.
    pub fn observe_leaf(&self, frame: usize, out: &mut [u8]) {
        let leaf = (*self.leaf.position(), self.leaf.occurrences());
        let positions = std::iter::once(&leaf).chain(self.past.iter().flatten().rev());
        for ((position, occurrences), out) in positions.zip(out.chunks_mut(frame)) {
            self.rules.observe(position, self.leaf_seat(), *occurrences, out);
        }
    }

    /// Takes the network's judgement of the leaf, and goes on to the next that needs one.
    pub fn answer(&mut self, logits: &[f32], value: f32, poll: &mut Poll) -> Result<()> {
        let seat = self.leaf_seat();
        let first = self.add_node(Some(seat), value);
        self.set_priors(first, logits);
        if self.path.is_empty() {
            self.prepare_root();
        }
        self.back_up(seat, value);
        self.is_waiting = false;
        while self.simulations_left > 0 && !self.is_waiting {
            self.simulations_left -= 1;
            self.descend();
            poll.count(self.path.len())?;
            match self.leaf.turn() {
                Turn::Over(outcome) => {
                    let points = outcome.returns()[Seat::Zero] as f32;
                    self.back_up(Seat::Zero, points / f32::from(self.rules.max_return()));
                }
                _ => self.is_waiting = true,
            }
        }
        Ok(())
    }

    /// Writes the improved policy into zeros, by action. Gives the action to play and the value of
    /// following the policy.
    pub fn decide(&self, policy: &mut [f32]) -> (Action, f32) {
        let (mut shares, mut random) = (Vec::new(), self.noise_source.clone());
        let root = self.choice(0);
        let chosen = match self.settings.algorithm {
            Algorithm::Gumbel(gumbel) => {
                gumbel.policy(root, &mut shares);
                gumbel.winner(root, &self.noise)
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
        (root.edges[chosen].action, value)
    }

    fn leaf_seat(&self) -> Seat {
        self.leaf.turn().seat().expect("only a position with a seat to act waits for the network")
    }

    fn choice(&self, node: usize) -> Choice<'_> {
        let Node { raw_value, first_edge, edge_count, .. } = self.nodes[node];
        let edges = &self.edges[first_edge as usize..][..edge_count as usize];
        Choice { raw_value, edges, has_illegal_actions: edges.len() < self.rules.num_actions() }
    }

    /// Makes a node of the leaf, and gives the index of its first edge.
    fn add_node(&mut self, seat: Option<Seat>, raw_value: f32) -> usize {
        if let Some(&(edge, _)) = self.path.last() {
            self.edges[edge].child = self.nodes.len() as u32;
        }
        let (first, actions) = (self.edges.len(), self.leaf.actions());
        self.edges.extend(actions.iter().map(|&action| Edge { action, ..Edge::default() }));
        let (first_edge, edge_count) = (first as u32, actions.len() as u32);
        self.nodes.push(Node { seat, raw_value, first_edge, edge_count });
        first
    }

    fn set_priors(&mut self, first: usize, logits: &[f32]) {
        let edges = &mut self.edges[first..];
        self.scratch.clear();
        let logit_of = |edge: &Edge| logits[usize::from(edge.action)].max(f32::MIN);
        self.scratch.extend(edges.iter().map(logit_of));
        let highest = self.scratch.iter().copied().fold(f32::MIN, f32::max);
        for (edge, logit) in edges.iter_mut().zip(&self.scratch) {
            edge.logit = (logit - highest).max(LOWEST_LOGIT);
        }
        softmax(&mut self.scratch);
        edges.iter_mut().zip(&self.scratch).for_each(|(edge, &prior)| edge.prior = prior);
    }

    fn prepare_root(&mut self) {
        match (self.settings.algorithm, self.settings.explore) {
            (Algorithm::Gumbel(_), true) => {
                let gumbel = rand_distr::Gumbel::new(0.0, 1.0).expect("the scale is above zero");
                // Drawn in double precision, where the infinite tail is out of reach.
                let mut draw = || -> f64 { gumbel.sample(&mut self.noise_source) };
                self.noise = self.edges.iter().map(|_| draw() as f32).collect();
            }
            (Algorithm::Gumbel(_), false) => self.noise = vec![0.0; self.edges.len()],
            (Algorithm::Puct(puct), true) => {
                puct.add_noise(&mut self.edges, &mut self.noise_source)
            }
            (Algorithm::Puct(_), false) => {}
        }
    }

    /// Goes down to the end of a game, or to a new position with a seat to act.
    fn descend(&mut self) {
        self.leaf.clone_from(self.root);
        self.path.clear();
        self.past.iter_mut().for_each(|past| past.truncate(self.past_before_root));
        let mut at = 0;
        loop {
            let Node { seat, first_edge, .. } = self.nodes[at];
            let edge =
                first_edge as usize + if seat.is_some() { self.select(at) } else { self.roll() };
            if let (Some(past), Some(_)) = (&mut self.past, seat) {
                past.push((*self.leaf.position(), self.leaf.occurrences()));
            }
            self.path.push((edge, seat));
            self.leaf.advance(self.rules, self.edges[edge].action);
            if self.edges[edge].child == 0 && self.leaf.turn() == Turn::Chance {
                self.add_node(None, 0.0);
            }
            at = self.edges[edge].child as usize;
            if at == 0 {
                return;
            }
        }
    }

    fn select(&mut self, node: usize) -> usize {
        let mut scratch = std::mem::take(&mut self.scratch);
        let choice = self.choice(node);
        let selected = match self.settings.algorithm {
            _ if choice.edges.len() == 1 => 0,
            Algorithm::Gumbel(gumbel) if node == 0 => {
                gumbel.select_at_root(choice, &self.noise, self.settings.simulations)
            }
            Algorithm::Gumbel(gumbel) => gumbel.select(choice, &mut scratch),
            Algorithm::Puct(puct) => puct.select(choice),
        };
        self.scratch = scratch;
        selected
    }

    /// Draws from the search's own stream, which has nothing to do with the game's.
    fn roll(&mut self) -> usize {
        let outcome = self.leaf.draw_chance(self.rules, &mut self.dice);
        (self.leaf.actions().iter().position(|&listed| listed == outcome))
            .expect("the outcome is one of those listed")
    }

    fn back_up(&mut self, seat: Seat, value: f32) {
        for &(edge, chooser) in &self.path {
            let value = if chooser == Some(seat) { value } else { -value };
            let edge = &mut self.edges[edge];
            edge.visits += 1;
            edge.value += (value - edge.value) / edge.visits as f32;
        }
    }
}
