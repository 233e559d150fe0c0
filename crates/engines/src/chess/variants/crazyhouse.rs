//! Crazyhouse: chess's middlegame, the pieces in hand, and the holes beside a king where they can land.

use boardhouse_chess::attacks;
use boardhouse_chess::position::Role;
use boardhouse_chess::square::{Square, flip};
use boardhouse_chess_variants::Position;
use boardhouse_chess_variants::laws::attacked;

use super::{Board, lead_in};
use crate::chess::plain::{self, FULL_PHASE};
use crate::chess::sets::count;

/// By role. A piece in hand is as good as one that is well placed.
const IN_HAND: [i32; 5] = [115, 345, 335, 470, 960];
/// For each square beside the other king that is empty, that we attack, and that we attack while
/// only the king guards it. They count in proportion to what we have to drop.
const OPEN: i32 = 2;
const ATTACKED: i32 = 3;
const WEAK: i32 = 8;

pub fn evaluate(at: &Position) -> i32 {
    let own = lead_in(&at.board, |side| {
        let (pocket, turned) = (at.pockets[side.mover].map(i32::from), side.turned());
        let ring = attacks::king(side.their_king);
        let targets = ring & attacked(side, side.ours);
        let guarded = flip(attacked(&turned, turned.ours & turned.all_but_kings()));
        let holes = OPEN * count(ring & !side.occupied())
            + ATTACKED * count(targets)
            + WEAK * count(targets & !guarded);
        let [pawns, knights, bishops, rooks, queens] = pocket;
        let force = 2 + (pawns.min(2) + 2 * (knights + bishops + rooks) + 4 * queens).min(10);
        holes * force + pocket.iter().zip(IN_HAND).map(|(count, value)| count * value).sum::<i32>()
    });
    plain::lead(&at.board, FULL_PHASE) + own
}

/// Drops near their king come first, and those where a pawn takes the piece come last.
pub fn drop_score(board: &Board, role: Role, to: Square) -> i32 {
    let is_lost = role != Role::Pawn && to.is_in(attacks::pawns_down(board.pawns & board.theirs));
    match to.distance(board.their_king) {
        _ if is_lost => -3,
        ..=2 => 1,
        _ => -1,
    }
}
