//! The engine's evaluation in games without dice: the plain one, corrected by a network.

use boardhouse_core::{Action, Seat};
use boardhouse_search::{Evaluator, Proof};

use crate::Evaluated;
use crate::network::{Encoded, Network};
use crate::weights::Weights;

/// What the engine knows of a family without dice, beyond its plain evaluation.
pub trait Studied: Evaluated + Encoded {
    /// A table of exact results.
    type Endings: Clone + Default + Send + Sync;

    /// The score, over 100, at which a game is won three times as often as it is lost.
    const CLEAR_LEAD: f64;
    /// The score that one unit of the network's output is worth.
    const SCORE_OF_LOGIT: f32 = (100.0 * Self::CLEAR_LEAD / 1.098_612) as f32;

    /// What the table says of a position between moves.
    fn look_up(&self, _endings: &Self::Endings, _at: &Self::Position) -> Option<Proof> {
        None
    }

    /// Whether an urgent action gives up more than it gains.
    fn loses_material(&self, _at: &Self::Position, _action: Action) -> bool {
        false
    }
}

/// The plain evaluation, what a network has learned to add to it, and the exact endings.
#[derive(Clone)]
pub struct Corrected<R: Studied> {
    plain: R::Plain,
    network: Option<Network<R>>,
    endings: R::Endings,
}

impl<R: Studied> Corrected<R> {
    /// One with these weights, if there are any for the board.
    pub fn new(rules: &R, weights: Option<Weights>, endings: R::Endings) -> Corrected<R> {
        Corrected { plain: rules.plain(), network: weights.map(Network::new), endings }
    }
}

impl<R: Studied> Evaluator<R> for Corrected<R> {
    #[inline]
    fn evaluate(&mut self, rules: &R, at: &R::Position, seat: Seat) -> i32 {
        let correction = match self.network.as_mut().and_then(|network| network.read(rules, at)) {
            Some((of, [logit, ..])) if of == seat => logit,
            Some((_, [logit, ..])) => -logit,
            None => 0.0,
        };
        let plain = self.plain.evaluate(rules, at, seat);
        (plain + (correction * R::SCORE_OF_LOGIT) as i32).clamp(-20_000, 20_000)
    }

    #[inline]
    fn proof(&self, rules: &R, at: &R::Position) -> Option<Proof> {
        rules.look_up(&self.endings, at)
    }

    fn clear_lead(&self) -> f64 {
        R::CLEAR_LEAD
    }

    #[inline]
    fn urgency(&self, rules: &R, at: &R::Position, action: Action) -> i32 {
        let urgency = self.plain.urgency(rules, at, action);
        if urgency > 0 && rules.loses_material(at, action) { 0 } else { urgency }
    }

    #[inline]
    fn can_stand_pat(&self, rules: &R, at: &R::Position) -> bool {
        self.plain.can_stand_pat(rules, at)
    }

    fn pass(&self, rules: &R, at: &R::Position) -> Option<R::Position> {
        self.plain.pass(rules, at)
    }
}
