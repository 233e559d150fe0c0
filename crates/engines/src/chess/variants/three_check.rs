//! Three-check: chess, and each check, given or at hand, is worth more than the one before.

use boardhouse_chess::action::Move;
use boardhouse_chess::attacks;
use boardhouse_chess_variants::Position;
use boardhouse_chess_variants::laws::{attacked, gives_check};

use super::{WINNING, lead_in};
use crate::chess::plain::{self, FULL_PHASE};
use crate::chess::sets::count;

/// By the checks given: what those are worth, each square from which to give another, and each
/// open square on a line to the other king.
const GIVEN: [i32; 4] = [0, 190, 560, 0];
const AT_HAND: [i32; 4] = [20, 45, 150, 0];
const OPEN_LINE: [i32; 4] = [4, 7, 12, 0];

pub fn evaluate(at: &Position) -> i32 {
    let checks = lead_in(&at.board, |side| {
        let (given, king) = (usize::from(at.checks[side.mover]), side.their_king);
        let diagonals = attacks::diagonal(king, side.occupied());
        let lines = attacks::straight(king, side.occupied());
        let checking = attacked(side, side.ours & side.knights) & attacks::knight(king)
            | attacked(side, side.ours & side.diagonal_sliders) & diagonals
            | attacked(side, side.ours & side.straight_sliders & !side.diagonal_sliders) & lines;
        GIVEN[given]
            + AT_HAND[given] * count(checking & !side.ours).min(3)
            + OPEN_LINE[given] * count((diagonals | lines) & !side.occupied())
    });
    // A king is never safe enough to come out as it does in an endgame.
    plain::lead(&at.board, plain::phase(&at.board).midpoint(FULL_PHASE)) + checks
}

/// The third check, and any other that does not give the piece away.
pub fn tactical_score(at: &Position, Move { from, to, .. }: Move) -> i32 {
    let board = &at.board;
    match at.checks[board.mover] {
        _ if !gives_check(board, from, to) => 0,
        2 => WINNING,
        _ if board.attackers(to, board.occupied() ^ from.bit()) == 0 => GIVEN[1],
        _ => 0,
    }
}
