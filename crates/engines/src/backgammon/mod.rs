//! A value network judges the checkers, and a model of the cube prices its chances.

mod bear_off;
mod equity;
mod features;
mod match_equity;
mod td;

use std::sync::LazyLock;

pub use bear_off::bear_off_value;
use boardhouse_backgammon::checkers::HOME;
use boardhouse_backgammon::position::Phase;
use boardhouse_backgammon::{Backgammon, Position};
use boardhouse_core::{Result, Seat};
use boardhouse_search::{Evaluator, POINT};
use equity::{Chances, Model, before_a_game};
use features::features;
use match_equity::payoffs;
pub use match_equity::stake;
pub use td::TdNetwork;

use crate::{Evaluated, Input, Knowledge, Nnue, NnueInput};

impl Evaluated for Backgammon {
    fn evaluator(&self, knowledge: &Knowledge) -> Result<impl Evaluator<Backgammon>> {
        let bear_off = knowledge.small_tables.then(|| LazyLock::force(&bear_off::TABLE));
        let td = knowledge.td.clone().unwrap_or_else(TdNetwork::built_in);
        Ok(BackgammonEvaluator { network: knowledge.network(), td, has_table: bear_off.is_some() })
    }

    /// The network knows nothing of the cube, the score or the start.
    fn shares_weights_with(&self, other: &Backgammon) -> bool {
        (self.point_limit, self.checkers_per_seat) == (other.point_limit, other.checkers_per_seat)
    }
}

#[derive(Clone)]
struct BackgammonEvaluator {
    network: Option<Nnue<Backgammon>>,
    /// The plain evaluation, which the network replaces.
    td: TdNetwork,
    has_table: bool,
}

impl Evaluator<Backgammon> for BackgammonEvaluator {
    fn evaluate(&mut self, rules: &Backgammon, at: &Position, seat: Seat) -> i32 {
        equity(rules, at, seat, || {
            if self.has_table
                && let Some(win) = bear_off::chance_to_win(rules, at)
            {
                return Chances { win, bonus_rates: Default::default() };
            }
            let read = self.network.as_mut().and_then(|network| network.read(rules, at));
            Chances::of_logits(at, read.map_or_else(|| self.td.logits(at), |(_, logits)| logits))
        })
    }
}

/// The equity if the seat on roll throws the dice anew, with the cube as it is.
fn equity(rules: &Backgammon, at: &Position, seat: Seat, chances: impl FnOnce() -> Chances) -> i32 {
    let payoff = payoffs(rules, at);
    let equity = match at.phase {
        Phase::Opening => before_a_game(rules, at, payoff),
        _ => Model::new(rules, at, chances(), payoff).holding(at.cube),
    };
    (POINT as f32 * if seat == at.seat { equity } else { -equity }) as i32
}

impl NnueInput for Backgammon {
    /// The seat's [`features`], and then the other's.
    type Features = [u64; 10];

    const STAGES: usize = 5;
    /// As in [`Chances::of_logits`].
    const OUTPUTS: usize = 5;

    fn board_name(&self) -> &'static str {
        "backgammon"
    }

    #[inline(always)]
    fn nnue_input(&self, at: &Position) -> Option<Input<[u64; 10]>> {
        let seats = [at.seat.other(), at.seat];
        let [a, b, c, d, e] = features(&at.checkers, seats[0]);
        let [f, g, h, i, j] = features(&at.checkers, seats[1]);
        let [waiting, on_roll] =
            seats.map(|seat| usize::from(at.checkers.rearmost(seat) <= 2 * HOME));
        let stage = if at.checkers.in_contact() { 1 + waiting + 2 * on_roll } else { 0 };
        Some(Input {
            seat: seats[0],
            features: [[a, b, c, d, e, f, g, h, i, j], [f, g, h, i, j, a, b, c, d, e]],
            stage,
        })
    }
}
