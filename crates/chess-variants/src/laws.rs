//! Which of the moves that a piece could make are legal, and what counts as check.

use boardhouse_chess::action::Move;
use boardhouse_chess::attacks;
use boardhouse_chess::broken_rules::KING_WOULD_BE_IN_CHECK;
use boardhouse_chess::castling::{Wing, castle};
use boardhouse_chess::position::Role;
use boardhouse_chess::square::{Set, Square, squares};
use boardhouse_core::{BrokenRule, Seat};

use crate::Kind;
use crate::position::{Board, have_kings};

const CAPTURE_IS_COMPULSORY: BrokenRule =
    BrokenRule::new("capture_is_compulsory", "capture is compulsory");
const CHECK_IS_FORBIDDEN: BrokenRule =
    BrokenRule::new("check_is_forbidden", "no move may give check");
const KING_CANNOT_CAPTURE: BrokenRule =
    BrokenRule::new("king_cannot_capture", "a king cannot capture, since it would explode");
const OWN_KING_WOULD_EXPLODE: BrokenRule =
    BrokenRule::new("own_king_would_explode", "the capture would blow up the player's own king");

impl Kind {
    /// Whether the mover has a king that must be kept out of check.
    #[inline]
    pub(crate) fn guards_king(self, board: &Board) -> bool {
        match self {
            Kind::Antichess => false,
            Kind::Horde => board.mover == Seat::One,
            Kind::Atomic => have_kings(board) == [true; 2],
            _ => true,
        }
    }

    #[inline]
    pub fn is_check(self, board: &Board) -> bool {
        self.guards_king(board) && self.is_attacked(board, board.our_king, board.occupied())
    }

    /// Whether our king would be in check on `square`, with only the pieces in `occupied` left.
    #[inline]
    fn is_attacked(self, board: &Board, square: Square, occupied: Set) -> bool {
        // To capture a king that touches one's own would blow up both.
        let is_sheltered = self == Kind::Atomic && square.is_in(attacks::king(board.their_king));
        !is_sheltered && board.attackers(square, occupied) & occupied != 0
    }

    /// The rule against a move that its piece could otherwise make. It is not castling.
    #[inline]
    pub(crate) fn broken_rule(self, board: &Board, from: Square, to: Square) -> Option<BrokenRule> {
        match self {
            Kind::Antichess => {
                (board.victim(from, to) == 0 && can_capture(board)).then_some(CAPTURE_IS_COMPULSORY)
            }
            Kind::Atomic => atomic_broken_rule(board, from, to),
            _ if self.guards_king(board) && !board.is_safe(from, to) => {
                Some(KING_WOULD_BE_IN_CHECK)
            }
            Kind::RacingKings if gives_check(board, from, to) => Some(CHECK_IS_FORBIDDEN),
            _ => None,
        }
    }

    /// Our castling on a wing, or the rule against it.
    pub(crate) fn castle(self, board: &Board, wing: Wing) -> Result<Move, BrokenRule> {
        castle(board, wing, false, |square, occupied| self.is_attacked(board, square, occupied))
    }

    /// Our pawns that can legally capture en passant.
    #[inline]
    pub(crate) fn en_passant_capturers(self, board: &Board) -> Set {
        let to = Square::lowest(board.en_passant());
        let beside = attacks::pawns_down(board.en_passant()) & board.pawns & board.ours;
        let legal = squares(beside).filter(|&from| self.broken_rule(board, from, to).is_none());
        legal.fold(0, |all, from| all | from.bit())
    }
}

fn atomic_broken_rule(board: &Board, from: Square, to: Square) -> Option<BrokenRule> {
    let (by_king, blast) = (from == board.our_king, blast(board, from, to));
    let (king, occupied) = match blast {
        0 => (if by_king { to } else { board.our_king }, board.occupied() ^ from.bit() | to.bit()),
        _ if by_king => return Some(KING_CANNOT_CAPTURE),
        _ if board.our_king.is_in(blast) => return Some(OWN_KING_WOULD_EXPLODE),
        // Blowing up their king wins, even out of check.
        _ if board.their_king.is_in(blast) => return None,
        _ => (board.our_king, board.occupied() & !blast),
    };
    Kind::Atomic.is_attacked(board, king, occupied).then_some(KING_WOULD_BE_IN_CHECK)
}

/// The pieces that a move blows up in atomic chess, the mover included. A move that takes nothing
/// blows up none.
#[inline]
pub fn blast(board: &Board, from: Square, to: Square) -> Set {
    match board.victim(from, to) {
        0 => 0,
        victim => victim | from.bit() | attacks::king(to) & board.occupied() & !board.pawns,
    }
}

/// Whether a move gives check. It overlooks what castling, promotion and en passant add.
#[inline]
pub fn gives_check(board: &Board, from: Square, to: Square) -> bool {
    let (king, occupied) = (board.their_king, board.occupied() ^ from.bit() | to.bit());
    let after =
        |set: Set| set & board.ours & !from.bit() | if from.is_in(set) { to.bit() } else { 0 };
    let checkers = attacks::pawns_down(king.bit()) & after(board.pawns)
        | attacks::knight(king) & after(board.knights)
        | attacks::diagonal(king, occupied) & after(board.diagonal_sliders)
        | attacks::straight(king, occupied) & after(board.straight_sliders);
    checkers != 0
}

/// Whether one of our pieces could capture, if checks did not matter.
#[inline]
pub fn can_capture(board: &Board) -> bool {
    board.en_passant_file != 0 || attacked(board, board.ours) & board.theirs != 0
}

/// The squares that these pieces of ours attack.
#[inline]
pub fn attacked(board: &Board, pieces: Set) -> Set {
    let mut all =
        attacks::pawns_up(pieces & board.pawns) | attacks::knights(pieces & board.knights);
    for from in squares(pieces & board.pieces(Role::King)) {
        all |= attacks::king(from);
    }
    for from in squares(pieces & board.diagonal_sliders) {
        all |= attacks::diagonal(from, board.occupied());
    }
    for from in squares(pieces & board.straight_sliders) {
        all |= attacks::straight(from, board.occupied());
    }
    all
}
