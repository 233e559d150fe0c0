//! Atomic chess: material, room, and attacks on the pieces around a king.

use boardhouse_chess::action::Move;
use boardhouse_chess::attacks;
use boardhouse_chess::position::Role;
use boardhouse_chess::square::{Set, squares};
use boardhouse_chess_variants::laws::{attacked, blast};

use super::{Board, WINNING, lead_in, material};
use crate::chess::sets::count;

/// Any piece takes only once, so they differ less than in chess.
const VALUES: [i32; 6] = [100, 190, 210, 300, 620, 0];
const MOBILITY: i32 = 5;
/// For each piece beside its own king, where capturing it would win.
const BESIDE_KING: i32 = -12;
/// For each square beside their king that we attack.
const PRESSURE: i32 = 22;
/// By rank.
const PAWN_ADVANCE: [i32; 8] = [0, 0, 4, 10, 22, 45, 100, 0];

pub fn evaluate(board: &Board) -> i32 {
    let lead = lead_in(board, |side| {
        let (reach, pawns) = (reach(side), squares(side.ours & side.pawns));
        material(side, side.ours, VALUES)
            + MOBILITY * count(reach & !side.ours)
            + BESIDE_KING * count(attacks::king(side.our_king) & side.ours)
            + PRESSURE * count(attacks::king(side.their_king) & reach)
            + pawns.map(|pawn| PAWN_ADVANCE[usize::from(pawn.rank())]).sum::<i32>()
    });
    // A king that keeps touching the other is hard to get at.
    if board.our_king.distance(board.their_king) == 1 { lead / 2 } else { lead }
}

/// The squares on which we could capture.
fn reach(board: &Board) -> Set {
    attacked(board, board.ours & board.all_but_kings())
}

/// Captures whose blast costs them more than us, and promotions to a queen.
pub fn tactical_score(board: &Board, legal @ Move { from, to, .. }: Move) -> i32 {
    match blast(board, from, to) {
        0 if board.promotion(legal) == Some(Role::Queen) => VALUES[Role::Queen as usize],
        0 => 0,
        blast if board.their_king.is_in(blast) => WINNING,
        blast => {
            material(board, blast & board.theirs, VALUES)
                - material(board, blast & board.ours, VALUES)
        }
    }
}

/// Whether they could blow up our king.
pub fn is_threatened(board: &Board) -> bool {
    let fuses = attacks::king(board.our_king) & !attacks::king(board.their_king) & board.ours;
    squares(fuses).any(|fuse| board.attackers(fuse, board.occupied()) != 0)
}
