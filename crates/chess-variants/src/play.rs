//! What a move does to a position.

use boardhouse_chess::action::Move;
use boardhouse_chess::position::Role;
use boardhouse_chess::square::{Set, Square, flip};
use boardhouse_core::Seat;

use crate::laws::blast;
use crate::position::{Board, forget_kings, have_kings};
use crate::{Kind, Play, Position};

impl Kind {
    /// The position after a legal move.
    #[inline]
    pub(crate) fn after(self, at: &Position, play: Play) -> Position {
        let legal @ Move { from, to, .. } = match play {
            Play::Move(legal) => legal,
            Play::Drop(role, to) => return after_drop(at, role, to),
        };
        let (board, mut next) = (&at.board, Position { board: at.board.after(legal), ..*at });
        match self {
            Kind::ThreeCheck => next.checks[board.mover] += u8::from(next.board.is_check()),
            Kind::Crazyhouse => pocket_victim(at, legal, &mut next),
            Kind::Atomic => {
                let blast = blast(board, from, to);
                if blast != 0 {
                    remove(&mut next.board, flip(blast | to.bit()));
                }
            }
            _ => {}
        }
        self.settle_kings(&mut next.board);
        // A double step from the first rank cannot be captured en passant.
        let is_double_step = from.is_in(board.pawns) && (from.rank(), to.rank()) == (1, 3);
        next.board.en_passant_file = u8::from(is_double_step) << to.file();
        self.settle_en_passant(&mut next.board);
        next
    }

    /// Gives each side that has no king to guard the square that says so.
    #[inline]
    pub(crate) fn settle_kings(self, board: &mut Board) {
        let unguarded = match self {
            Kind::Antichess => [true; 2],
            Kind::Horde => [board.mover == Seat::Zero, board.mover == Seat::One],
            Kind::Atomic => have_kings(board).map(|has_king| !has_king),
            _ => return,
        };
        forget_kings(board, unguarded);
    }

    /// Forgets a double step that cannot be captured en passant.
    #[inline]
    pub(crate) fn settle_en_passant(self, board: &mut Board) {
        if board.en_passant_file != 0 && self.en_passant_capturers(board) == 0 {
            board.en_passant_file = 0;
        }
    }
}

fn after_drop(at: &Position, role: Role, to: Square) -> Position {
    let mut dropped = *at;
    dropped.pockets[at.board.mover][role as usize] -= 1;
    dropped.board.ours |= to.bit();
    dropped.board.assign(to.bit(), role);
    let mut next = dropped.passed();
    if role == Role::Pawn {
        next.board.halfmove_clock = 0;
    }
    next
}

/// Puts what a move takes into the mover's pocket, and follows the promoted pieces.
fn pocket_victim(at: &Position, legal @ Move { from, to, .. }: Move, next: &mut Position) {
    let (board, victim) = (&at.board, at.board.victim(from, to));
    if victim != 0
        && let Some(role) = board.role_at(Square::lowest(victim))
    {
        let role = if victim & at.promoted == 0 { role } else { Role::Pawn };
        next.pockets[board.mover][role as usize] += 1;
    }
    let is_promoted = from.is_in(at.promoted) || board.promotion(legal).is_some();
    let others = at.promoted & !from.bit() & !to.bit();
    next.promoted = flip(others | Set::from(is_promoted) << to.index());
}

fn remove(board: &mut Board, squares: Set) {
    board.ours &= !squares;
    board.theirs &= !squares;
    board.pawns &= !squares;
    board.knights &= !squares;
    board.diagonal_sliders &= !squares;
    board.straight_sliders &= !squares;
    board.our_castling &= !(squares as u8);
    board.their_castling &= !(flip(squares) as u8);
}
