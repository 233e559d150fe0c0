//! Draughts for the engine.

mod cache;
mod endings;
mod other_goals;
mod plain;

use std::sync::LazyLock;

use boardhouse_core::{Action, Result, Seat, Variant};
use boardhouse_draughts::geometry::Grid;
use boardhouse_draughts::position::Stage;
use boardhouse_draughts::rule_set::{Goal, RuleSet};
use boardhouse_draughts::{Draughts, Position, VARIANTS};
use boardhouse_search::{Evaluator, MAX_EVAL, TableResult, Techniques};
pub use endings::Endings;

use crate::{Evaluated, Input, Knowledge, Nnue, NnueInput};

/// Each variant's id and rules.
static RULE_SETS: LazyLock<Vec<(&str, RuleSet)>> = LazyLock::new(|| {
    let named =
        |it: &Variant<Draughts>| (it.info.id, *it.rules("").expect("defaults are valid").rules);
    VARIANTS.iter().map(named).collect()
});

impl Evaluated for Draughts {
    /// A quiet move is often a sacrifice, whose point lies several moves on.
    fn techniques(&self) -> Techniques {
        Techniques { futility: false, null_move: false, ..Techniques::USUAL }
    }

    fn evaluator(&self, knowledge: &Knowledge) -> Result<impl Evaluator<Draughts>> {
        let endings = if knowledge.large_tables { Endings::cached(self)? } else { None };
        Ok(DraughtsEvaluator { network: knowledge.network(), endings })
    }

    /// The nearest variant, unless the board, the goal or the kings' reach differs. Those change
    /// what the pieces are worth.
    fn weights_name<'a>(&self, variant: &'a str) -> Option<&'a str> {
        let essence =
            |it: &RuleSet| (it.grid, it.goal, it.kings_fly() || it.goal == Goal::FirstKing);
        let alike = RULE_SETS.iter().filter(|(_, rules)| essence(rules) == essence(&self.rules));
        let nearest =
            alike.min_by_key(|(id, rules)| (rules.differences(&self.rules), *id != variant));
        nearest.map(|(id, _)| *id)
    }

    fn shares_weights_with(&self, other: &Draughts) -> bool {
        self.rules.plays_like(&other.rules)
    }
}

#[derive(Clone)]
struct DraughtsEvaluator {
    network: Option<Nnue<Draughts>>,
    endings: Option<&'static Endings>,
}

impl Evaluator<Draughts> for DraughtsEvaluator {
    fn evaluate(&mut self, rules: &Draughts, at: &Position, seat: Seat) -> i32 {
        let (mut score, clear_lead) = (plain::evaluate(rules, at, seat), self.clear_lead());
        if let Some(network) = &mut self.network {
            score += network.correction(rules, at, seat, clear_lead);
        }
        score.clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline]
    fn probe(&self, rules: &Draughts, at: &Position) -> Option<TableResult> {
        self.endings?.look_up(rules, at)
    }

    fn clear_lead(&self) -> f64 {
        0.6
    }

    #[inline(always)]
    fn tactical_score(&self, rules: &Draughts, at: &Position, action: Action) -> i32 {
        plain::tactical_score(rules, at, action)
    }

    fn can_stand_pat(&self, rules: &Draughts, at: &Position) -> bool {
        at.stage == Stage::Start && rules.capturers(at) == 0
    }
}

impl NnueInput for Draughts {
    /// The seat's men and kings and then the other's, with the board turned its way.
    type Features = [u64; 4];

    const STAGES: usize = 8;

    fn board_name(&self) -> &'static str {
        match self.rules.grid {
            Grid::Eight => "draughts-32",
            Grid::MirroredEight => "draughts-32-mirrored",
            Grid::Ten => "draughts-50",
            Grid::AllEight => "draughts-64",
        }
    }

    #[inline(always)]
    fn nnue_input(&self, at: &Position) -> Option<Input<[u64; 4]>> {
        let pieces = (at.pieces[0] | at.pieces[1]).count_ones();
        let at_the_start = 2 * self.rules.grid.most_pieces();
        let stage = 2 * (4 * pieces / at_the_start).min(3) as usize + usize::from(at.kings != 0);
        let features = [features(self, at, at.seat), features(self, at, at.seat.other())];
        Some(Input { seat: at.seat, features, stage })
    }
}

#[inline(always)]
fn features(rules: &Draughts, at: &Position, seat: Seat) -> [u64; 4] {
    let other = seat.other();
    let mut sets = [at.men_of(seat), at.kings_of(seat), at.men_of(other), at.kings_of(other)];
    if seat == Seat::One {
        for set in &mut sets {
            *set = set.reverse_bits() >> (63 - rules.rules.grid.turned(Seat::One, 0));
        }
    }
    sets
}
