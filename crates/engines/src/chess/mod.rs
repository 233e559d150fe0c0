//! Chess for the engine.

mod attack_map;
mod counts;
mod endgames;
mod features;
mod kpk;
mod plain;
mod see;
mod sets;
mod threats;
mod variants;

use boardhouse_chess::action::Move;
use boardhouse_chess::dispatch::actions_within;
use boardhouse_chess::generate::Threats;
use boardhouse_chess::list::ActionList;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::{has_several, rank_set, squares};
use boardhouse_chess::{Chess, attacks};
use boardhouse_core::{Action, Result, Rules, Seat};
use boardhouse_search::{Evaluator, MAX_EVAL, Techniques};
use sets::count;

use crate::{Evaluated, Input, Knowledge, Nnue, NnueInput};

impl Evaluated for Chess {
    /// Its evaluation is slow, and a capture gains little more than its victim.
    fn techniques(&self) -> Techniques {
        let usual = Techniques::USUAL;
        Techniques { razoring: true, quiescence_table: true, delta_pruning: true, ..usual }
    }

    fn evaluator(&self, knowledge: &Knowledge) -> Result<impl Evaluator<Chess>> {
        Ok(ChessEvaluator { network: knowledge.network() })
    }
}

#[derive(Clone)]
struct ChessEvaluator {
    network: Option<Nnue<Chess>>,
}

impl Evaluator<Chess> for ChessEvaluator {
    fn evaluate(&mut self, rules: &Chess, at: &Position, seat: Seat) -> i32 {
        let (mut score, clear_lead) = (plain::evaluate(at), self.clear_lead());
        if let Some(network) = &mut self.network {
            score += network.correction(rules, at, at.mover, clear_lead);
        }
        let score = endgames::adjusted(at, score).clamp(-MAX_EVAL, MAX_EVAL);
        if seat == at.mover { score } else { -score }
    }

    fn is_worth_caching(&self) -> bool {
        self.network.is_some()
    }

    #[inline(always)]
    fn tactical_score(&self, _: &Chess, at: &Position, action: Action) -> i32 {
        tactical_score(at, action)
    }

    /// Among few pieces, taking a pawn can turn a lost game into a book draw.
    #[inline]
    fn delta_margin(&self, at: &Position) -> Option<i32> {
        (count(at.occupied() & !at.pawns) - 1 > endgames::MOST_PIECES).then_some(150)
    }

    /// The captures of pieces that are worth enough, unless a pawn may promote or take en passant.
    #[inline]
    fn list_tactical(&self, at: &Position, least: i32, out: &mut Vec<Action>) -> bool {
        if at.en_passant_file != 0 || at.pawns & at.ours & rank_set(6) != 0 {
            return false;
        }
        let (king, victims) = (at.our_king, plain::worth_more(at, least));
        let by_king = squares(attacks::king(king) & victims).filter(|&to| at.is_safe(king, to));
        out.extend(by_king.map(|to| Move::new(king, to).action()));
        out.extend(actions_within(at, &Threats::to_our_king(at), victims, &mut ActionList::new()));
        true
    }

    #[inline]
    fn quiet_scores(&self, at: &Position) -> impl Fn(Action) -> i32 {
        threats::quiet_scores(at)
    }

    #[inline]
    fn can_stand_pat(&self, _: &Chess, at: &Position) -> bool {
        !at.is_check()
    }

    /// Not with pawns alone, where zugzwang is common.
    fn null_move(&self, rules: &Chess, at: &Position) -> Option<Position> {
        let pieces = at.knights | at.diagonal_sliders | at.straight_sliders;
        (at.ours & pieces != 0).then(|| rules.null_move(at)).flatten()
    }
}

/// Captures that lose no material, and promotions to a queen.
#[inline(always)]
fn tactical_score(at: &Position, action: Action) -> i32 {
    let legal @ Move { from, to, promotion } = Move::of(action);
    // Most moves neither take nor promote, and cost only this test.
    let is_quiet = promotion != Role::Queen || at.victim(from, to) == 0 && to.rank() != 7;
    if is_quiet || see::loses_material(at, action) { 0 } else { plain::mvv_lva(at, legal) }
}

/// The seat's pieces by role and then the other's, mirrored so that its king is on the left. Then
/// its handcrafted features, and the other's.
type Features = [u64; PIECE_WORDS + 2 * features::WORDS];
const PIECE_WORDS: usize = 12;

impl NnueInput for Chess {
    type Features = Features;

    const STAGES: usize = 4;

    fn board_name(&self) -> &'static str {
        "chess"
    }

    #[inline(always)]
    fn nnue_input(&self, at: &Position) -> Option<Input<Features>> {
        // Against a bare king, the plain evaluation shows the way to mate.
        if !has_several(at.ours) || !has_several(at.theirs) {
            return None;
        }
        let stage = (at.occupied().count_ones() as usize - 1).min(31) / 8;
        let turned = at.turned();
        let [ours, theirs] = features::of_both(at, &turned);
        let features = [with_pieces(at, [ours, theirs]), with_pieces(&turned, [theirs, ours])];
        Some(Input { seat: at.mover, features, stage })
    }
}

#[inline(always)]
fn with_pieces(at: &Position, handcrafted: [features::Handcrafted; 2]) -> Features {
    let mut features = Features::default();
    let (pieces, rest) = features.split_at_mut(PIECE_WORDS);
    for (index, role) in Role::ALL.into_iter().enumerate() {
        pieces[index] = at.pieces(role) & at.ours;
        pieces[6 + index] = at.pieces(role) & at.theirs;
    }
    if at.our_king.file() >= 4 {
        for set in pieces {
            *set = set.reverse_bits().swap_bytes();
        }
    }
    rest.copy_from_slice(handcrafted.as_flattened());
    features
}
