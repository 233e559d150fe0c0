//! Racing Kings: how far each king has come, and how far it could run unhindered.

use boardhouse_chess::action::Move;
use boardhouse_chess::square::{Set, Square, beside, flip};
use boardhouse_chess_variants::laws::attacked;

use super::{Board, lead_in, material};

const VALUES: [i32; 6] = [0, 150, 170, 330, 560, 0];
/// By the king's rank.
const PROGRESS: [i32; 8] = [0, 60, 130, 220, 340, 510, 760, 1200];
/// The rank from which the search follows a king's run to its end.
const HOME_STRAIGHT: u8 = 4;
const TEMPO: i32 = 40;

pub fn evaluate(board: &Board) -> i32 {
    TEMPO
        + lead_in(board, |side| {
            let (rank, turned) = (rank(side, side.our_king), side.turned());
            let closed = flip(attacked(&turned, turned.ours)) | side.ours;
            let upward = |set: Set| if side.mover.index() == 0 { set } else { flip(set) };
            let reach = rank + free_ranks(upward(side.our_king.bit()), upward(closed));
            material(side, side.ours, VALUES)
                + (3 * PROGRESS[usize::from(rank)] + PROGRESS[usize::from(reach)]) / 4
        })
}

/// How many ranks a king can climb, one with each step, without touching a `closed` square.
fn free_ranks(king: Set, closed: Set) -> u8 {
    let climb = |&front: &Set| Some((front | beside(front)) << 8 & !closed).filter(|&it| it != 0);
    std::iter::successors(climb(&king), climb).count() as u8
}

/// A square's rank from White's side, since both kings run that way.
fn rank(board: &Board, square: Square) -> u8 {
    board.orient(square).rank()
}

pub fn tactical_score(board: &Board, Move { from, to, .. }: Move) -> i32 {
    let (before, after) = (rank(board, from), rank(board, to));
    let is_running = from == board.our_king && before >= HOME_STRAIGHT && after > before;
    if is_running { PROGRESS[usize::from(after)] } else { 0 }
}

/// Whether White's king has arrived, so that Black's must follow at once.
pub fn is_threatened(board: &Board) -> bool {
    rank(board, board.their_king) == 7
}
