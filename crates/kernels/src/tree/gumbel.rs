//! Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel" (2022),
//! with the defaults and conventions of DeepMind's mctx.

use boardhouse_core::List;

use super::math::{argmax, softmax};
use super::node::{Choice, Edge, SMALLEST_SPAN, Seen};

/// The paper's `c_visit`.
const VISIT_OFFSET: f32 = 50.0;

/// The settings of a Gumbel search.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Gumbel {
    /// How many of the root's actions enter sequential halving. With 0 that grows with the
    /// simulations, so that a large budget overlooks nothing.
    pub considered_actions: u32,
    /// The paper's `c_scale`: how far values may move the policy.
    pub value_scale: f32,
    /// Values that lie closer together than this move the policy less, in proportion.
    pub value_span: f32,
}

/// One course of sequential halving at a root.
#[derive(Debug)]
#[cfg_attr(feature = "std", derive(Clone))]
pub(super) struct Halving {
    pub simulations: u32,
    /// After how many of the search's simulations it is over.
    pub ends_at: u32,
    /// The descents that it has given each edge. A reused tree has more visits than these.
    pub spent: List<u32>,
    /// Gumbel noise for each edge.
    pub noise: List<f32>,
}

impl Gumbel {
    /// The edge to descend from the root: the best of those whose turn it is.
    pub(super) fn select_at_root(&self, root: Choice<'_>, halving: &Halving) -> usize {
        let considered = match self.considered_actions {
            0 => 16.max(halving.simulations / 16),
            given => given,
        };
        let (edges, index) = (root.edges.len() as u32, halving.spent.iter().sum());
        let due = visits_due(considered.min(edges), halving.simulations, index);
        self.best_with_visits(root, halving, due)
    }

    /// The edge to descend elsewhere: the one whose visits lag furthest behind the improved policy.
    pub(super) fn select(&self, node: Choice<'_>, scratch: &mut List<f32>) -> usize {
        let visits: u32 = node.edges.iter().map(Edge::descents).sum();
        if visits == 0 {
            return argmax(node.edges.iter().map(|edge| edge.logit));
        }
        self.policy(node, scratch);
        let lag =
            |(edge, share): (&Edge, &f32)| share - edge.descents() as f32 / (1 + visits) as f32;
        argmax(node.edges.iter().zip(&*scratch).map(lag))
    }

    /// The edge to play: the winner of sequential halving.
    pub(super) fn winner(&self, root: Choice<'_>, halving: &Halving) -> usize {
        self.best_with_visits(root, halving, halving.spent.iter().copied().max().unwrap_or(0))
    }

    /// Writes the improved policy, by edge.
    pub(super) fn policy(&self, node: Choice<'_>, out: &mut List<f32>) {
        out.clear();
        out.extend(node.edges.iter().map(self.improved_logit(node, node.seen())));
        softmax(out);
    }

    fn best_with_visits(&self, root: Choice<'_>, halving: &Halving, visits: u32) -> usize {
        let logit = self.improved_logit(root, root.seen());
        let score = |((edge, noise), &spent): ((&Edge, &f32), &u32)| {
            if spent == visits { logit(edge) + noise } else { f32::NEG_INFINITY }
        };
        argmax(root.edges.iter().zip(&halving.noise).zip(&halving.spent).map(score))
    }

    /// An edge's logit plus its completed Q-value, scaled.
    fn improved_logit(&self, node: Choice<'_>, seen: Seen) -> impl Fn(&Edge) -> f32 + use<> {
        let mixed = seen.mixed_value(node.raw_value);
        // mctx completes the values of illegal actions too, so they count toward the span.
        let is_used = node.has_illegal_actions || seen.edges < node.edges.len();
        let normalise =
            seen.normaliser(is_used.then_some(mixed), self.value_span.max(SMALLEST_SPAN));
        let scale = (VISIT_OFFSET + seen.most_visits as f32) * self.value_scale;
        move |edge| edge.logit + scale * normalise(if edge.visits > 0 { edge.value } else { mixed })
    }
}

/// Sequential halving: how many visits the edge that simulation number `index` descends has had.
/// Each phase shares an equal part of the `simulations` among the survivors, then halves them.
fn visits_due(considered: u32, simulations: u32, mut index: u32) -> u32 {
    if considered <= 1 {
        return index;
    }
    let phases = considered.next_power_of_two().ilog2();
    let (mut survivors, mut visits) = (considered, 0);
    loop {
        let rounds = (simulations / (phases * survivors)).max(1);
        if survivors == 2 || index < rounds * survivors {
            return visits + index / survivors;
        }
        index -= rounds * survivors;
        visits += rounds;
        survivors = (survivors / 2).max(2);
    }
}

#[cfg(test)]
mod tests {
    use super::visits_due;

    /// From mctx 0.0.71: `seq_halving.get_sequence_of_considered_visits(considered, simulations)`.
    #[test]
    fn sequential_halving_has_the_schedules_of_mctx() {
        let schedules: [(u32, &[u32]); 5] = [
            (1, &[0, 1, 2, 3]),
            (3, &[0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]),
            (4, &[0, 0, 0]),
            (7, &[0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8]),
            (
                16,
                &[
                    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2,
                    2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7,
                ],
            ),
        ];
        for (considered, expected) in schedules {
            let simulations = expected.len() as u32;
            let ours = (0..simulations).map(|index| visits_due(considered, simulations, index));
            assert!(ours.eq(expected.iter().copied()), "{considered} actions");
        }
    }
}
