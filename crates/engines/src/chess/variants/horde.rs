//! Horde: the pawns must advance together, and Black's pieces must get behind them.

use boardhouse_chess::attacks;
use boardhouse_chess::square::{beside, squares};
use boardhouse_chess_variants::laws::attacked;
use boardhouse_core::Seat;

use super::{Board, material};
use crate::chess::sets::{above, below, count};

const WHITE_VALUES: [i32; 6] = [100, 300, 300, 450, 800, 0];
const BLACK_VALUES: [i32; 6] = [140, 350, 350, 520, 1000, 0];
/// By rank.
const PAWN_ADVANCE: [i32; 8] = [0, 3, 7, 13, 26, 55, 120, 0];
/// For each white pawn that another guards or stands beside.
const CONNECTED: i32 = 12;
const BLACK_MOBILITY: i32 = 3;
/// For each rook or queen of Black's with a white pawn ahead of it and none behind.
const BROKEN_THROUGH: i32 = 160;
/// Makes the start about level.
const WHITE_OFFSET: i32 = 250;

pub fn evaluate(board: &Board) -> i32 {
    let (white, black) = (board.seen_by(Seat::Zero), board.seen_by(Seat::One));
    let pawns = white.ours & white.pawns;
    let behind = white.theirs & white.straight_sliders & !above(pawns);
    let lead = material(&white, white.ours, WHITE_VALUES)
        + squares(pawns).map(|pawn| PAWN_ADVANCE[usize::from(pawn.rank())]).sum::<i32>()
        + CONNECTED * count(pawns & (attacks::pawns_up(pawns) | beside(pawns)))
        - material(&white, white.theirs, BLACK_VALUES)
        - BLACK_MOBILITY * count(attacked(&black, black.ours & !black.pawns) & !black.ours)
        - BROKEN_THROUGH * count(behind & below(pawns))
        + WHITE_OFFSET;
    if board.mover == Seat::Zero { lead } else { -lead }
}
