//! The position: chess's, and what three-check and crazyhouse add to it.

use boardhouse_chess::position::Role;
use boardhouse_chess::square::{Set, Square, flip};
use boardhouse_core::hash_words;

/// A position of chess, as the mover sees it.
///
/// A side with no king to guard, such as either side in antichess, has its own a1 as its king's
/// square. Its kings, if it has any, are the pieces that have no other role.
pub type Board = boardhouse_chess::Position;

/// What a pocket can hold.
pub const POCKET_ROLES: [Role; 5] =
    [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// All that a FEN holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Position {
    pub board: Board,
    /// In crazyhouse, the pieces that were pawns, as the mover sees them.
    pub promoted: Set,
    /// In crazyhouse, the pieces in hand, by seat and role.
    pub pockets: [[u8; 5]; 2],
    /// In three-check, the checks that each seat has given.
    pub checks: [u8; 2],
}

impl Position {
    pub(crate) fn new(board: Board) -> Position {
        Position { board, promoted: 0, pockets: [[0; 5]; 2], checks: [0; 2] }
    }

    /// The position once the turn has gone to the other side.
    #[inline]
    pub(crate) fn passed(&self) -> Position {
        Position { board: self.board.passed(), promoted: flip(self.promoted), ..*self }
    }

    /// Hashes everything but the counters of moves.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        let [white, black] = [0, 1].map(|seat| {
            let [pawns, knights, bishops, rooks, queens] = self.pockets[seat];
            u64::from_le_bytes([pawns, knights, bishops, rooks, queens, self.checks[seat], 0, 0])
        });
        // Chess's key knows the other side's kings only by the king's square.
        hash_words([self.board.key(), self.board.theirs, self.promoted, white, black])
    }
}

/// Whether we have a king, and whether they have.
#[inline]
pub(crate) fn have_kings(board: &Board) -> [bool; 2] {
    [board.ours, board.theirs].map(|side| side & !board.all_but_kings() != 0)
}

/// Says that we, or they, have no king to guard.
#[inline]
pub(crate) fn forget_kings(board: &mut Board, [ours, theirs]: [bool; 2]) {
    const NO_KING: Square = Square::new(0, 0);
    if ours {
        (board.our_king, board.our_castling) = (NO_KING, 0);
    }
    if theirs {
        (board.their_king, board.their_castling) = (NO_KING.flip(), 0);
    }
}
