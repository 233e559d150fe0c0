//! A value network judges the checkers, and a model of the cube prices its chances.

mod equity;
mod match_equity;
mod network;

use boardhouse_backgammon::position::Phase;
use boardhouse_backgammon::{Backgammon, Position};
use boardhouse_core::Seat;
use boardhouse_search::{Evaluator, POINT};
pub use network::Network;

use crate::Evaluated;
use equity::{Model, before_a_game};
use match_equity::payoffs;

impl Evaluated for Backgammon {
    type Evaluator = Network;

    fn evaluator(&self) -> Network {
        Network::built_in()
    }
}

impl Evaluator<Backgammon> for Network {
    /// The equity if the seat on roll throws the dice anew, with the cube as it is.
    fn evaluate(&mut self, rules: &Backgammon, at: &Position, seat: Seat) -> i32 {
        let payoff = payoffs(rules, at);
        let equity = match at.phase {
            Phase::Opening => before_a_game(rules, at, payoff),
            _ => Model::new(rules, at, self.chances(at), payoff).holding(at.cube),
        };
        (POINT as f32 * if seat == at.seat { equity } else { -equity }) as i32
    }
}
