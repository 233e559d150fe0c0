//! The `td` agent: a value network looks one move ahead, and a model of the cube prices its chances.

mod equity;
mod match_equity;
mod network;

use boardhouse_core::{Action, Seat};

pub use network::Network;

use crate::action::{BEAVER, DOUBLE, DROP, ROLL, TAKE};
use crate::checkers::Checkers;
use crate::position::{Cube, Phase};
use crate::stakes::value_of_loss;
use crate::{Backgammon, Position};
use equity::{Model, before_a_game};
use match_equity::payoffs;

impl Network {
    /// The whole move, or its rest, for the seat to act. It is empty if no seat is to act.
    pub fn choose(&self, rules: &Backgammon, at: &Position) -> Vec<Action> {
        match at.phase {
            Phase::Moving(dice) => {
                let (mut best, mut best_equity) = (Vec::new(), f32::NEG_INFINITY);
                rules.mover(at).each_play(dice, &mut |actions, mover| {
                    let equity = self.equity_of_play(rules, at, mover.seated(at.seat));
                    if equity > best_equity || best.is_empty() {
                        actions.clone_into(&mut best);
                        best_equity = equity;
                    }
                });
                best
            }
            Phase::MayDouble | Phase::Doubled | Phase::Beavered => {
                vec![self.cube_decision(rules, at).0]
            }
            _ => Vec::new(),
        }
    }

    /// What any position is worth to `seat`: points in a money game, and from -1 to 1 in a match.
    /// Dice that are yet to be played count as not yet rolled.
    pub(crate) fn equity(&self, rules: &Backgammon, at: &Position, seat: Seat) -> f32 {
        let for_seat_on_roll = match at.phase {
            Phase::Opening => before_a_game(rules, at, payoffs(rules, at)),
            Phase::Rolling | Phase::Moving(_) => self.model(rules, at).holding(at.cube),
            Phase::MayDouble | Phase::Doubled | Phase::Beavered => self.cube_decision(rules, at).1,
            Phase::BorneOff => rules.borne_off_outcome(at).points.into(),
            Phase::Dropped => at.cube.value().into(),
            Phase::MatchWon => 1.0,
        };
        if seat == at.seat { for_seat_on_roll } else { -for_seat_on_roll }
    }

    fn model<'a>(
        &self,
        rules: &'a Backgammon,
        at: &'a Position,
    ) -> Model<'a, impl Fn(Seat, u32) -> f32 + use<'a>> {
        Model::new(rules, at, self.chances(at), payoffs(rules, at))
    }

    fn equity_of_play(&self, rules: &Backgammon, at: &Position, checkers: Checkers) -> f32 {
        let (mover, mut next) = (at.seat, Position { checkers, ..*at });
        if checkers.all_off(mover) {
            let points = rules.points(at, value_of_loss(&next, mover.other()));
            return payoffs(rules, at)(mover, points.into());
        }
        (next.seat, next.phase) = (mover.other(), Phase::Rolling);
        self.equity(rules, &next, mover)
    }

    /// The best cube action of the seat to act, and what that leaves the seat on roll.
    fn cube_decision(&self, rules: &Backgammon, at: &Position) -> Choice {
        let model = self.model(rules, at);
        let (doubler, taker) = (at.seat, at.seat.other());
        let answer_beaver = |cube: Cube| {
            higher((TAKE, model.holding(cube.turned_to(taker))), (DROP, -model.cash(taker, cube)))
        };
        let answer_double = || {
            let taken = at.cube.turned_to(taker);
            let answer = lower((TAKE, model.holding(taken)), (DROP, model.cash(doubler, at.cube)));
            match rules.bar_to_beavering(at) {
                None => lower(answer, (BEAVER, answer_beaver(taken).1)),
                Some(_) => answer,
            }
        };
        match at.phase {
            Phase::Beavered => answer_beaver(at.cube),
            Phase::Doubled => answer_double(),
            _ => higher((ROLL, model.holding(at.cube)), (DOUBLE, answer_double().1)),
        }
    }
}

/// A cube action, and its equity for the seat on roll.
type Choice = (Action, f32);

fn higher(first: Choice, second: Choice) -> Choice {
    if second.1 > first.1 { second } else { first }
}

fn lower(first: Choice, second: Choice) -> Choice {
    if second.1 < first.1 { second } else { first }
}
