//! King of the Hill: chess, and a king near the centre is worth more as the board empties.

use boardhouse_chess::action::Move;
use boardhouse_chess::attacks;
use boardhouse_chess::square::squares;
use boardhouse_chess_variants::HILL;

use super::{Board, WINNING, lead_in};
use crate::chess::plain::{self, FULL_PHASE};

/// By the king's steps to the hill, on a full board. On an empty one it counts three times.
const NEARNESS: [i32; 4] = [0, 170, 65, 0];

pub fn evaluate(board: &Board) -> i32 {
    let phase = plain::phase(board);
    let nearness = lead_in(board, |side| {
        let steps = squares(HILL).map(|square| side.our_king.distance(square)).min();
        NEARNESS[usize::from(steps.unwrap_or(0))]
    });
    plain::lead(board, phase) + nearness * (3 * FULL_PHASE - 2 * phase) / FULL_PHASE
}

pub fn tactical_score(board: &Board, Move { from, to, .. }: Move) -> i32 {
    if from == board.our_king && to.is_in(HILL) { WINNING } else { 0 }
}

/// Whether their king could step onto the hill.
pub fn is_threatened(board: &Board) -> bool {
    let steps = attacks::king(board.their_king) & HILL & !board.theirs;
    steps != 0 && {
        let turned = board.turned();
        squares(steps).any(|to| turned.is_safe(turned.our_king, to.flip()))
    }
}
