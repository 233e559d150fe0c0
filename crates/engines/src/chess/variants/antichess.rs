//! Antichess: pieces are a burden, and squares to go to are a defence against being forced.

use boardhouse_chess_variants::laws::attacked;

use super::{Board, lead_in, material};
use crate::chess::sets::count;

/// What it costs to still have each role. A king is the hardest to force into a capture.
const BURDEN: [i32; 6] = [30, 30, 70, 50, 50, 0];
const MOBILITY: i32 = 5;

pub fn evaluate(board: &Board) -> i32 {
    lead_in(board, |side| {
        let free = attacked(side, side.ours & !side.pawns) | (side.ours & side.pawns) << 8;
        MOBILITY * count(free & !side.occupied()) - material(side, side.ours, BURDEN)
    })
}
