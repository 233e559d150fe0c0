//! Mancala for the engine, and Kalah's solver.

mod bounds;
mod endings;
mod solve;

use std::sync::Arc;

use boardhouse_core::{Action, Result, Seat};
use boardhouse_mancala::rules::Ending;
use boardhouse_mancala::{Mancala, Position};
use boardhouse_search::{Evaluator, MAX_EVAL, TableResult, Techniques};
use endings::Endings;
pub use solve::{SolveBudget, solve};

use crate::{Evaluated, Input, Knowledge, Nnue, NnueInput};

/// The board that networks are for.
const PITS: usize = 6;

impl Evaluated for Mancala {
    /// One sowing can swing the score by any amount.
    fn techniques(&self) -> Techniques {
        Techniques {
            futility: false,
            null_move: false,
            reverse_futility: false,
            ..Techniques::USUAL
        }
    }

    fn evaluator(&self, knowledge: &Knowledge) -> Result<impl Evaluator<Mancala>> {
        let has_table = knowledge.small_tables && self.play.ending == Ending::EitherSideEmpty;
        let endings = has_table.then(|| Endings::shared(self)).transpose()?;
        Ok(MancalaEvaluator { network: knowledge.network(), endings })
    }

    /// The options can change one variant into another, so the rules decide.
    fn weights_name<'a>(&self, _: &'a str) -> Option<&'a str> {
        (self.pits == PITS).then_some(match self.play.ending {
            Ending::Starvation => "mancala-oware",
            _ if self.play.extra_turn => "mancala-kalah",
            _ => "mancala-playtive",
        })
    }

    fn shares_weights_with(&self, other: &Mancala) -> bool {
        (self.pits, self.seeds_per_pit, self.play) == (other.pits, other.seeds_per_pit, other.play)
    }
}

#[derive(Clone)]
struct MancalaEvaluator {
    network: Option<Nnue<Mancala>>,
    endings: Option<Arc<Endings>>,
}

impl Evaluator<Mancala> for MancalaEvaluator {
    fn evaluate(&mut self, rules: &Mancala, at: &Position, seat: Seat) -> i32 {
        // Seeds on one's own side tend to end up in one's own store.
        let worth = |seat: Seat| {
            let side = &at.sides[seat];
            75 * i32::from(side[rules.pits]) + 15 * i32::from(rules.seeds_in_pits(side))
        };
        let (mut score, clear_lead) = (worth(seat) - worth(seat.other()), self.clear_lead());
        if let Some(network) = &mut self.network {
            score += network.correction(rules, at, seat, clear_lead);
        }
        score.clamp(-MAX_EVAL, MAX_EVAL)
    }

    fn tactical_score(&self, rules: &Mancala, at: &Position, action: Action) -> i32 {
        let sowing = rules.sow(&mut { *at }, action.into());
        if rules.play.extra_turn && sowing.last_cell == rules.pits {
            // The pit nearest the store first, since it leaves the other extra turns intact.
            return 1000 + i32::from(action);
        }
        if sowing.taken_pits == 0 { 0 } else { i32::from(sowing.seeds_taken) }
    }

    #[inline]
    fn probe(&self, rules: &Mancala, at: &Position) -> Option<TableResult> {
        let endings = self.endings.as_ref()?;
        let store = |seat: Seat| i16::from(at.sides[seat][rules.pits]);
        let seeds = rules.seeds_in_pits(&at.sides[0]) + rules.seeds_in_pits(&at.sides[1]);
        let margin = endings.gain(rules, at, seeds)? + store(at.seat) - store(at.seat.other());
        let winner = if margin > 0 { at.seat } else { at.seat.other() };
        // Every move makes progress, so the widest margin may count as the nearest win.
        let distance = u8::MAX - margin.unsigned_abs() as u8;
        Some(TableResult { winner: (margin != 0).then_some(winner), distance })
    }
}

impl NnueInput for Mancala {
    /// For each pit and the store, the bit of its count: the seat's below, and the other's above.
    type Features = [u64; PITS + 1];

    const STAGES: usize = 6;

    fn board_name(&self) -> &'static str {
        if self.pits == PITS { "mancala-6" } else { "a board that networks are not for" }
    }

    #[inline(always)]
    fn nnue_input(&self, at: &Position) -> Option<Input<Self::Features>> {
        let (own, other) = (&at.sides[at.seat], &at.sides[at.seat.other()]);
        let (mut features, mut seeds) = ([[0; PITS + 1]; 2], 0);
        for cell in 0..=PITS {
            features[0][cell] = 1_u64 << own[cell].min(31) | 1 << (32 + other[cell].min(31));
            features[1][cell] = features[0][cell].rotate_left(32);
            seeds += if cell < PITS { own[cell] + other[cell] } else { 0 };
        }
        Some(Input { seat: at.seat, features, stage: usize::from(seeds / 8).min(Self::STAGES - 1) })
    }
}
