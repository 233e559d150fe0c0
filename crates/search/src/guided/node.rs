//! The parts of a guided tree. Values are those of the seat to act at the node.

use boardhouse_core::{Action, Seat};

/// A position in the tree. Only its legal actions have edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// Who acts; `None` for the dice.
    pub seat: Option<Seat>,
    /// What the network said.
    pub raw_value: f32,
    pub first_edge: u32,
    pub edge_count: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub action: Action,
    /// The network's logit, less the largest of the node's.
    pub logit: f32,
    pub prior: f32,
    pub visits: u32,
    /// The mean of the values backed up through here.
    pub value: f32,
    /// The node that it leads to, or 0, the root, if that has not been made.
    pub child: u32,
}

/// A node as a selection rule sees it.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub raw_value: f32,
    pub edges: &'a [Edge],
    /// Whether some action of the action space is not legal here.
    pub has_illegal_actions: bool,
}

impl Choice<'_> {
    pub fn visits(&self) -> u32 {
        self.edges.iter().map(|edge| edge.visits).sum()
    }

    pub fn visited(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| edge.visits > 0)
    }

    /// Maps the span of the visited edges' values, widened to take in `also`, onto 0 to 1. The
    /// search then works alike whatever the scale of the returns.
    pub fn normaliser(&self, also: Option<f32>) -> impl Fn(f32) -> f32 + use<> {
        const SMALLEST_SPAN: f32 = 1e-8;
        let values = self.visited().map(|edge| edge.value).chain(also);
        let (low, high) = values
            .fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let span = (high - low).max(SMALLEST_SPAN);
        move |value| (value - low) / span
    }
}

/// The index of the first of the highest scores.
pub(super) fn argmax(scores: impl Iterator<Item = f32>) -> usize {
    let mut best = (0, f32::NEG_INFINITY);
    for (index, score) in scores.enumerate() {
        if score > best.1 {
            best = (index, score);
        }
    }
    best.0
}

/// Turns logits into probabilities.
pub(super) fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}
