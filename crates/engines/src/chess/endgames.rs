//! Endgames in which material misleads: the book draws, and king and pawn against king.

use boardhouse_chess::attacks;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::{DARK_SQUARES, FILE_A, FILE_H, Set, Square, has_several};

use super::kpk;
use super::sets::{above, count};

/// In any of these endgames, with the kings and without the pawns.
pub const MOST_PIECES: i32 = 6;
/// What a lead is divided by where best play draws, but a mistake may still lose.
const DRAWISH: i32 = 12;
/// A won pawn ending. It stays below a queen, so that the pawn promotes.
const WON: i32 = 500;

/// The mover's `score`, as corrected by what is known of the endgame.
#[inline(always)]
pub fn adjusted(at: &Position, score: i32) -> i32 {
    match count(at.occupied() & !at.pawns) {
        pieces if pieces > MOST_PIECES => score,
        2 if count(at.pawns) == 1 && at.pawns & at.ours != 0 => pawn_ending(at, true),
        2 if count(at.pawns) == 1 => -pawn_ending(&at.turned(), false),
        _ if score >= 0 => scaled(at, score),
        _ => -scaled(&at.turned(), -score),
    }
}

fn pawn_ending(at: &Position, is_our_turn: bool) -> i32 {
    let pawn = Square::lowest(at.pawns);
    let wins = kpk::wins(pawn, at.our_king, at.their_king, is_our_turn);
    if wins { WON + 30 * i32::from(pawn.rank()) - i32::from(at.our_king.distance(pawn)) } else { 0 }
}

/// What our `lead` is worth.
fn scaled(at: &Position, lead: i32) -> i32 {
    let (ours, theirs) = (Pieces::of(at, at.ours), Pieces::of(at, at.theirs));
    let (pawns, their_pawns) = (at.pawns & at.ours, at.pawns & at.theirs);
    let (is_draw, is_drawish) = match pawns {
        0 => (
            ours.cannot_force_mate() && (their_pawns == 0 || ours.worth <= 3)
                || holds_off_queen(at),
            ours.cannot_force_mate() || is_too_small_a_lead(ours, theirs),
        ),
        _ => (
            holds_the_corner(at, pawns, ours),
            !has_several(pawns) && stops_the_pawn(at, pawns, ours, theirs),
        ),
    };
    if is_draw { 0 } else { lead / if is_drawish { DRAWISH } else { 1 } }
}

/// One side's pieces, without its king and pawns.
#[derive(Clone, Copy)]
struct Pieces {
    all: Set,
    knights: Set,
    bishops: Set,
    queens: Set,
    /// In pawns.
    worth: i32,
}

impl Pieces {
    fn of(at: &Position, side: Set) -> Pieces {
        let [knights, bishops, rooks, queens] =
            [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|it| at.pieces(it) & side);
        let worth = 3 * count(knights | bishops) + 5 * count(rooks) + 9 * count(queens);
        Pieces { all: knights | bishops | rooks | queens, knights, bishops, queens, worth }
    }

    /// Whether there is nothing but bishops on these squares.
    fn are_bishops_on(self, colour: Set) -> bool {
        self.all == self.bishops & colour
    }

    /// Up to two knights, or bishops of one colour.
    fn cannot_force_mate(self) -> bool {
        self.all == self.knights && count(self.all) <= 2
            || self.are_bishops_on(DARK_SQUARES)
            || self.are_bishops_on(!DARK_SQUARES)
    }
}

/// Without pawns, a lead of up to a minor piece draws. But a queen beats two minor pieces, and two
/// bishops beat a knight.
fn is_too_small_a_lead(ours: Pieces, theirs: Pieces) -> bool {
    let are_minors = theirs.all == theirs.knights | theirs.bishops;
    let is_exception =
        ours.queens != 0 && are_minors || has_several(ours.bishops) && theirs.all == theirs.knights;
    ours.worth - theirs.worth <= 3 && !is_exception
}

/// A rook's or bishop's pawn on its seventh rank draws against a lone queen by stalemate, if its
/// king is near the corner and ours is far.
fn holds_off_queen(at: &Position) -> bool {
    if count(at.occupied()) != 4 || at.pawns == 0 || at.pieces(Role::Queen) & at.ours == 0 {
        return false;
    }
    let pawn = Square::lowest(at.pawns);
    let corner = Square::new(if pawn.file() < 4 { 0 } else { 7 }, 0);
    pawn.rank() == 1
        && matches!(pawn.file(), 0 | 2 | 5 | 7)
        && at.their_king.distance(corner) <= 3
        && at.our_king.distance(pawn) > 3
        && at.pawns >> 8 & at.ours == 0
}

/// Pawns on one rook's file cannot drive a king from their corner: not alone, not with bishops of
/// the wrong colour, and not with a knight once a pawn is on the seventh rank.
fn holds_the_corner(at: &Position, pawns: Set, ours: Pieces) -> bool {
    let corner = Square::new(Square::lowest(pawns).file(), 7);
    let wrong_colour = if corner.is_in(DARK_SQUARES) { !DARK_SQUARES } else { DARK_SQUARES };
    let has_lone_knight = ours.all == ours.knights && ours.worth == 3;
    (pawns & !FILE_A == 0 || pawns & !FILE_H == 0)
        && at.their_king.is_in(attacks::king(corner) | corner.bit())
        && (ours.are_bishops_on(wrong_colour) || has_lone_knight && pawns << 8 == corner.bit())
}

/// A piece and a pawn draw against an equal piece whose king is in the pawn's way, as in Philidor's
/// position, and against a bishop of the opposite colour.
fn stops_the_pawn(at: &Position, pawn: Set, ours: Pieces, theirs: Pieces) -> bool {
    let bishops = ours.bishops | theirs.bishops;
    let are_opposite = count(bishops) == 2 && count(bishops & DARK_SQUARES) == 1;
    count(ours.all) == 1
        && ours.worth <= theirs.worth
        && (at.their_king.is_in(above(pawn)) || are_opposite && bishops == ours.all | theirs.all)
}
