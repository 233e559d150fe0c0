//! The engine's evaluation in games without dice: the plain one, corrected by a network.

use boardhouse_core::{Action, Seat};
use boardhouse_search::{Evaluator, TableResult};

use crate::Evaluated;
use crate::nnue::{Nnue, NnueInput};
use crate::weights::Weights;

/// What the engine knows of a family without dice, beyond its plain evaluation.
pub trait Studied: Evaluated + NnueInput {
    /// A table of exact results.
    type Endings: Clone + Default + Send + Sync;

    /// The score, over 100, at which a game is won three times as often as it is lost.
    const CLEAR_LEAD: f64;
    /// The score that one unit of the network's output is worth.
    const SCORE_OF_LOGIT: f32 = (100.0 * Self::CLEAR_LEAD / 1.098_612) as f32;

    /// How many values to keep, where they cost more to work out again than to look up.
    const REMEMBERED_VALUES: usize = 0;

    /// What the table says of a position between moves.
    fn look_up(&self, _endings: &Self::Endings, _at: &Self::Position) -> Option<TableResult> {
        None
    }

    /// `seat`'s score, as corrected by what is known of the endgame.
    fn adjusted(_at: &Self::Position, _seat: Seat, score: i32) -> i32 {
        score
    }

    /// Whether a tactical action gives up more than it gains.
    fn loses_material(&self, _at: &Self::Position, _action: Action) -> bool {
        false
    }

    /// As [`Evaluator::quiet_scores`].
    fn quiet_scores(_at: &Self::Position) -> impl Fn(Action) -> i32 {
        |_| 0
    }
}

/// The plain evaluation, what a network has learned to add to it, and the exact endings.
#[derive(Clone)]
pub struct Corrected<R: Studied> {
    plain: R::Plain,
    network: Option<Nnue<R>>,
    endings: R::Endings,
    /// The latest values for seat 0, by the positions' keys.
    remembered: Vec<(u32, i32)>,
}

impl<R: Studied> Corrected<R> {
    /// One with these weights, if there are any for the board.
    pub fn new(rules: &R, weights: Option<Weights>, endings: R::Endings) -> Corrected<R> {
        let remembered = vec![(0, 0); R::REMEMBERED_VALUES];
        Corrected { plain: rules.plain(), network: weights.map(Nnue::new), endings, remembered }
    }

    #[inline]
    fn work_out(&mut self, rules: &R, at: &R::Position, seat: Seat) -> i32 {
        let correction = match self.network.as_mut().and_then(|network| network.read(rules, at)) {
            Some((of, [logit, ..])) if of == seat => logit,
            Some((_, [logit, ..])) => -logit,
            None => 0.0,
        };
        let plain = self.plain.evaluate(rules, at, seat);
        R::adjusted(at, seat, plain + (correction * R::SCORE_OF_LOGIT) as i32)
            .clamp(-20_000, 20_000)
    }
}

impl<R: Studied> Evaluator<R> for Corrected<R> {
    #[inline]
    fn evaluate(&mut self, rules: &R, at: &R::Position, seat: Seat) -> i32 {
        let Some(key) = (R::REMEMBERED_VALUES > 0).then(|| rules.repetition_key(at)).flatten()
        else {
            return self.work_out(rules, at, seat);
        };
        let (slot, check) = (key as usize % R::REMEMBERED_VALUES, (key >> 32) as u32);
        if self.remembered[slot].0 != check {
            self.remembered[slot] = (check, self.work_out(rules, at, Seat::Zero));
        }
        if seat == Seat::Zero { self.remembered[slot].1 } else { -self.remembered[slot].1 }
    }

    #[inline]
    fn probe(&self, rules: &R, at: &R::Position) -> Option<TableResult> {
        rules.look_up(&self.endings, at)
    }

    fn clear_lead(&self) -> f64 {
        R::CLEAR_LEAD
    }

    #[inline(always)]
    fn tactical_score(&self, rules: &R, at: &R::Position, action: Action) -> i32 {
        let tactical_score = self.plain.tactical_score(rules, at, action);
        if tactical_score > 0 && rules.loses_material(at, action) { 0 } else { tactical_score }
    }

    #[inline]
    fn quiet_scores(&self, at: &R::Position) -> impl Fn(Action) -> i32 {
        R::quiet_scores(at)
    }

    #[inline]
    fn can_stand_pat(&self, rules: &R, at: &R::Position) -> bool {
        self.plain.can_stand_pat(rules, at)
    }

    fn null_move(&self, rules: &R, at: &R::Position) -> Option<R::Position> {
        self.plain.null_move(rules, at)
    }
}
