//! The parts of a guided tree. Values are those of the seat to act at the node.

use core::ops::Range;

use boardhouse_core::{Action, Seat};

/// Only keeps a span of values from being zero.
pub const SMALLEST_SPAN: f32 = 1e-8;

/// A position in the tree. Only its legal actions have edges.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Who acts; `None` for the dice.
    pub seat: Option<Seat>,
    /// What the network said.
    pub raw_value: f32,
    /// Where its edges begin.
    pub first_edge: u32,
    /// How many it has.
    pub edge_count: u32,
}

/// An action or chance outcome of a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    /// The action.
    pub action: Action,
    /// The descents through here whose leaves still wait for the network.
    pub pending: u16,
    /// The network's logit, less the largest of the node's.
    pub logit: f32,
    /// The network's probability, with any noise.
    pub prior: f32,
    /// The values that were backed up through here.
    pub visits: u32,
    /// The mean of the values backed up through here.
    pub value: f32,
    /// The node that it leads to, or 0, the root, if that has not been made.
    pub child: u32,
}

impl Edge {
    /// Its visits, with those that are under way, so that the next descent looks elsewhere.
    #[inline]
    pub fn descents(&self) -> u32 {
        self.visits + u32::from(self.pending)
    }
}

impl Node {
    /// Where its edges lie.
    #[inline]
    pub fn edges(&self) -> Range<usize> {
        self.first_edge as usize..(self.first_edge + self.edge_count) as usize
    }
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

    pub fn seen(&self) -> Seen {
        let mut seen = Seen { lowest: f32::MAX, highest: f32::MIN, ..Seen::default() };
        for edge in self.edges.iter().filter(|edge| edge.visits > 0) {
            let prior = f64::from(edge.prior.max(f32::MIN_POSITIVE));
            seen.edges += 1;
            seen.visits += edge.visits;
            seen.most_visits = seen.most_visits.max(edge.visits);
            (seen.lowest, seen.highest) =
                (seen.lowest.min(edge.value), seen.highest.max(edge.value));
            seen.backed_up += edge.visits as f32 * edge.value;
            seen.priors += prior;
            seen.values_by_prior += prior * f64::from(edge.value);
        }
        seen
    }
}

/// The sums and extremes of a node's visited edges, gathered in one pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub edges: usize,
    pub visits: u32,
    pub most_visits: u32,
    lowest: f32,
    highest: f32,
    backed_up: f32,
    priors: f64,
    values_by_prior: f64,
}

impl Seen {
    /// The mean of the network's value and of all that were backed up.
    pub fn mean_value(&self, raw_value: f32) -> f32 {
        (raw_value + self.backed_up) / (1 + self.visits) as f32
    }

    /// The value that stands in for those of unvisited edges (the Gumbel paper's appendix D).
    pub fn mixed_value(&self, raw_value: f32) -> f32 {
        let mean = (self.values_by_prior / self.priors.max(f64::MIN_POSITIVE)) as f32;
        (raw_value + self.visits as f32 * mean) / (1 + self.visits) as f32
    }

    /// Maps the span of the values, widened to take in `also`, onto 0 to 1. The search then works
    /// alike whatever the scale of the returns. A span below the smallest is stretched no further.
    pub fn normaliser(&self, also: Option<f32>, smallest_span: f32) -> impl Fn(f32) -> f32 + use<> {
        let low = also.map_or(self.lowest, |value| value.min(self.lowest));
        let high = also.map_or(self.highest, |value| value.max(self.highest));
        let stretch = (high - low).max(smallest_span).recip();
        move |value| (value - low) * stretch
    }
}
