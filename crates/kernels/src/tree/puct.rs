//! AlphaZero's selection rule, with values normalised as in MuZero (Schrittwieser et al. 2020,
//! appendix B) and with the conventions of DeepMind's mctx.

use boardhouse_core::List;
use libm::logf;
use rand_distr::{Distribution, Gamma, StandardUniform};
use rand_xoshiro::SplitMix64;

use super::math::{argmax, exp};
use super::node::{Choice, Edge, SMALLEST_SPAN};

/// The paper's `c_2`: the visits after which exploration has grown by ln 2.
const GROWTH_VISITS: f32 = 19_652.0;

/// The settings of a PUCT search.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Puct {
    /// The paper's `c_1`: the weight of the prior against the values.
    pub exploration: f32,
    /// The concentration of the noise at the root. It must be above zero.
    pub dirichlet_alpha: f64,
    /// The share of the root's prior that is noise.
    pub dirichlet_fraction: f32,
    /// The action is drawn in proportion to its visits to the power of one over this.
    pub temperature: f32,
}

impl Puct {
    pub(super) fn select(&self, node: Choice<'_>) -> usize {
        let seen = node.seen();
        let normalise = seen.normaliser(Some(seen.mean_value(node.raw_value)), SMALLEST_SPAN);
        // The network's own judgement counts as the node's first visit.
        let visits = (1 + seen.visits) as f32;
        let weight = self.exploration + logf((visits + GROWTH_VISITS + 1.0) / GROWTH_VISITS);
        let reach = weight * libm::sqrtf(visits);
        argmax(node.edges.iter().map(|edge| {
            let value = if edge.visits > 0 { normalise(edge.value) } else { 0.0 };
            value + reach * edge.prior / (1 + edge.descents()) as f32
        }))
    }

    /// Mixes Dirichlet noise into the priors.
    pub(super) fn add_noise(&self, edges: &mut [Edge], random: &mut SplitMix64) {
        let gamma = Gamma::new(self.dirichlet_alpha, 1.0).expect("alpha is above zero");
        let draw = |random: &mut SplitMix64| gamma.sample(random).max(f64::MIN_POSITIVE);
        // The numbers are drawn twice, which spares a list of them.
        let mut again = random.clone();
        let total: f64 = edges.iter().map(|_| draw(random)).sum();
        for edge in edges {
            edge.prior +=
                self.dirichlet_fraction * ((draw(&mut again) / total) as f32 - edge.prior);
        }
    }

    /// Writes each edge's share of the visits, or its prior if there were none.
    pub(super) fn policy(root: Choice<'_>, out: &mut List<f32>) {
        let visits = root.visits();
        let share = |edge: &Edge| match visits {
            0 => edge.prior,
            _ => edge.visits as f32 / visits as f32,
        };
        out.clear();
        out.extend(root.edges.iter().map(share));
    }

    /// The edge to play: drawn from the `policy` if there is a `random` stream, or else its peak.
    pub(super) fn pick(
        &self,
        root: Choice<'_>,
        policy: &[f32],
        random: Option<&mut SplitMix64>,
    ) -> usize {
        let peak = policy.iter().copied().fold(0.0, f32::max);
        let best = argmax(
            root.edges
                .iter()
                .zip(policy)
                .map(|(edge, &share)| if share == peak { edge.value } else { f32::NEG_INFINITY }),
        );
        let Some(random) = random.filter(|_| self.temperature > 0.0) else { return best };
        let mut weights = policy.iter().map(|share| exp(logf(share / peak) / self.temperature));
        let total: f32 = weights.clone().sum();
        let mut ticket: f32 = StandardUniform.sample(random);
        let is_drawn = |weight: f32| {
            ticket -= weight / total;
            ticket < 0.0
        };
        weights.position(is_drawn).unwrap_or(best)
    }
}
