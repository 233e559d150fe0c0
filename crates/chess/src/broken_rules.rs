//! The rules that an illegal move can break. Their names are public, and never change.

use boardhouse_core::BrokenRule;

pub const NO_PIECE_THERE: BrokenRule =
    BrokenRule::new("no_piece_there", "the player to move has no such piece there");
pub const OPPONENTS_PIECE: BrokenRule =
    BrokenRule::new("opponents_piece", "that piece belongs to the other player");
pub const OWN_PIECE_ON_TARGET: BrokenRule =
    BrokenRule::new("own_piece_on_target", "the square holds one of the player's own pieces");
pub const PIECE_CANNOT_REACH: BrokenRule =
    BrokenRule::new("piece_cannot_reach", "that piece does not move that way");
pub const PATH_IS_BLOCKED: BrokenRule =
    BrokenRule::new("path_is_blocked", "another piece is in the way");
pub const PAWN_HAS_NOTHING_TO_CAPTURE: BrokenRule = BrokenRule::new(
    "pawn_has_nothing_to_capture",
    "a pawn moves diagonally only to capture, and en passant only straight after the double step",
);
pub const KING_WOULD_BE_IN_CHECK: BrokenRule =
    BrokenRule::new("king_would_be_in_check", "the king would be in check");

pub const PROMOTION_PIECE_MISSING: BrokenRule = BrokenRule::new(
    "promotion_piece_missing",
    "a pawn that reaches the last rank must name its new piece, as in e7e8q or e8=Q",
);
pub const PROMOTION_PIECE_NOT_ALLOWED: BrokenRule = BrokenRule::new(
    "promotion_piece_not_allowed",
    "a pawn becomes a queen, a rook, a bishop or a knight",
);
pub const NOT_A_PROMOTION: BrokenRule =
    BrokenRule::new("not_a_promotion", "only a pawn that reaches the last rank is promoted");

pub const CASTLING_RIGHT_LOST: BrokenRule =
    BrokenRule::new("castling_right_lost", "castling needs a king and a rook that have not moved");
pub const CASTLING_IS_BLOCKED: BrokenRule = BrokenRule::new(
    "castling_is_blocked",
    "castling needs the squares that king and rook cross and land on to be empty",
);
pub const CASTLING_OUT_OF_CHECK: BrokenRule =
    BrokenRule::new("castling_out_of_check", "a king in check cannot castle");
pub const CASTLING_THROUGH_CHECK: BrokenRule =
    BrokenRule::new("castling_through_check", "the king cannot castle across an attacked square");
pub const CASTLING_INTO_CHECK: BrokenRule =
    BrokenRule::new("castling_into_check", "the king cannot castle onto an attacked square");
