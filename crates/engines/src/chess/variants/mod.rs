//! Lichess's variants for the engine. Each has a handcrafted evaluation, in centipawns for the side
//! to move, whose weights are not tuned.

mod antichess;
mod atomic;
mod crazyhouse;
mod hill;
mod horde;
mod racing;
mod three_check;

use boardhouse_chess::Position as Board;
use boardhouse_chess::position::Role;
use boardhouse_chess::square::Set;
use boardhouse_chess_variants::{ChessVariant, Kind, Play, Position, laws};
use boardhouse_core::{Action, Result, Rules, Seat};
use boardhouse_search::{Evaluator, MAX_EVAL, Techniques};

use super::sets::count;
use super::{tactical_score, threats};
use crate::{Evaluated, Input, Knowledge, NnueInput};

/// The tactical score of a move that wins at once.
const WINNING: i32 = 10_000;

impl Evaluated for ChessVariant {
    /// Where most moves force the reply, extensions make a depth many times as costly and gain nothing.
    fn techniques(&self) -> Techniques {
        let extensions = !matches!(self.kind, Kind::Antichess | Kind::Atomic);
        Techniques { extensions, ..Techniques::USUAL }
    }

    fn evaluator(&self, _: &Knowledge) -> Result<impl Evaluator<ChessVariant>> {
        Ok(VariantEvaluator(self.kind))
    }
}

/// No network reads these variants.
impl NnueInput for ChessVariant {
    type Features = [u64; 1];

    const STAGES: usize = 1;

    fn board_name(&self) -> &'static str {
        "chess-variant"
    }

    fn nnue_input(&self, _: &Position) -> Option<Input<[u64; 1]>> {
        None
    }
}

#[derive(Clone)]
struct VariantEvaluator(Kind);

impl Evaluator<ChessVariant> for VariantEvaluator {
    fn evaluate(&mut self, _: &ChessVariant, at: &Position, seat: Seat) -> i32 {
        let board = &at.board;
        let score = match self.0 {
            Kind::KingOfTheHill => hill::evaluate(board),
            Kind::ThreeCheck => three_check::evaluate(at),
            Kind::RacingKings => racing::evaluate(board),
            Kind::Antichess => antichess::evaluate(board),
            Kind::Atomic => atomic::evaluate(board),
            Kind::Horde => horde::evaluate(board),
            Kind::Crazyhouse => crazyhouse::evaluate(at),
        };
        (if seat == board.mover { score } else { -score }).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline]
    fn tactical_score(&self, _: &ChessVariant, at: &Position, action: Action) -> i32 {
        let (board, Play::Move(legal)) = (&at.board, self.0.play_of(action)) else { return 0 };
        let toward_goal = match self.0 {
            // Where there is a capture, every move is one.
            Kind::Antichess => return 0,
            Kind::Atomic => return atomic::tactical_score(board, legal),
            Kind::KingOfTheHill => hill::tactical_score(board, legal),
            Kind::ThreeCheck => three_check::tactical_score(at, legal),
            Kind::RacingKings => racing::tactical_score(board, legal),
            Kind::Horde | Kind::Crazyhouse => 0,
        };
        toward_goal + tactical_score(board, action)
    }

    fn quiet_scores(&self, at: &Position) -> impl Fn(Action) -> i32 {
        let (kind, of_chess) = (self.0, threats::quiet_scores(&at.board));
        move |action| match (kind, kind.play_of(action)) {
            (_, Play::Drop(role, to)) => crazyhouse::drop_score(&at.board, role, to),
            // An attack by a cheaper piece means nothing in these.
            (Kind::Antichess | Kind::Atomic, _) => 0,
            _ => of_chess(action),
        }
    }

    /// Not in check, with a capture due, or when the other side threatens to win at once.
    fn can_stand_pat(&self, _: &ChessVariant, at: &Position) -> bool {
        let board = &at.board;
        let must_act = match self.0 {
            Kind::Antichess => laws::can_capture(board),
            Kind::KingOfTheHill => hill::is_threatened(board),
            Kind::RacingKings => racing::is_threatened(board),
            Kind::Atomic => atomic::is_threatened(board),
            _ => false,
        };
        !must_act && !self.0.is_check(board)
    }

    /// Not in antichess or with pawns alone, where zugzwang is common.
    fn null_move(&self, rules: &ChessVariant, at: &Position) -> Option<Position> {
        let pieces = at.board.all_but_kings() & !at.board.pawns & at.board.ours;
        (self.0 != Kind::Antichess && pieces != 0).then(|| rules.null_move(at)).flatten()
    }
}

/// What `score` gives our side, less what it gives theirs.
#[inline(always)]
fn lead_in(board: &Board, score: impl Fn(&Board) -> i32) -> i32 {
    score(board) - score(&board.turned())
}

/// The worth of the pieces on these squares, by `values` for each role.
#[inline(always)]
fn material(board: &Board, squares: Set, values: [i32; 6]) -> i32 {
    Role::ALL
        .into_iter()
        .map(|role| values[role as usize] * count(board.pieces(role) & squares))
        .sum()
}
