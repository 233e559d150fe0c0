//! The start positions.

use crate::position::{Position, Role};
use crate::square::{Set, Square, flip, rank_set};

pub const START_POSITIONS: u32 = 960;

/// The start position with Scharnagl's `number`, whose digits in a mixed base place the pieces.
pub fn start_position(number: u32) -> Position {
    const KNIGHT_PLACES: [(u32, u32); 10] =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
    let bishops = 2 << (number % 4 * 2) | 1 << (number / 4 % 4 * 2);
    let queen = nth_free(bishops, number / 16 % 6);
    let (first, second) = KNIGHT_PLACES[number as usize / 96];
    let knights = nth_free(bishops | queen, first) | nth_free(bishops | queen, second);
    let king = nth_free(bishops | queen | knights, 1);
    let rooks = rank_set(0) & !(bishops | queen | knights | king);

    let mut at = Position::with_kings(Square::lowest(king), Square::lowest(king).flip());
    at.ours = rank_set(0) | rank_set(1);
    at.theirs = flip(at.ours);
    for (role, white) in Role::ALL.into_iter().zip([rank_set(1), knights, bishops, rooks, queen]) {
        at.assign(white | flip(white), role);
    }
    (at.our_castling, at.their_castling) = (rooks as u8, rooks as u8);
    at
}

/// The square that has `skipped` free squares before it.
fn nth_free(taken: Set, skipped: u32) -> Set {
    Square::lowest((0..skipped).fold(!taken, |free, _| free & (free - 1))).bit()
}
