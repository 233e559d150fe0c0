//! How the board ends a game: by a variant's goal, for want of moves, or for want of material.

use boardhouse_chess::attacks;
use boardhouse_chess::position::Role;
use boardhouse_chess::square::{DARK_SQUARES, Set, flip, rank_set, squares};
use boardhouse_core::{Outcome, Reason, Seat};

use crate::position::{Board, have_kings};
use crate::{Kind, Position};

/// The squares d4, e4, d5 and e5.
pub const HILL: Set = 0x0000_0018_1800_0000;
/// The checks that win three-check.
pub(crate) const CHECKS_TO_WIN: u8 = 3;

impl Kind {
    /// The outcome, if a side has reached the variant's own goal.
    #[inline]
    pub(crate) fn goal(self, at: &Position) -> Option<Outcome> {
        let (board, mover) = (&at.board, at.board.mover);
        let ([we_won, they_won], reason) = match self {
            Kind::KingOfTheHill => {
                ([board.our_king, board.their_king].map(|it| it.is_in(HILL)), Reason::KingOnHill)
            }
            Kind::ThreeCheck => {
                let has_won = |seat: Seat| at.checks[seat] >= CHECKS_TO_WIN;
                ([has_won(mover), has_won(mover.other())], Reason::ThreeChecks)
            }
            Kind::RacingKings => return race_result(board),
            Kind::Antichess => ([board.ours == 0, board.theirs == 0], Reason::NoPieces),
            Kind::Atomic => {
                let [ours, theirs] = have_kings(board);
                ([!theirs, !ours], Reason::KingExploded)
            }
            Kind::Horde => ([board.theirs == 0, board.ours == 0], Reason::NoPieces),
            Kind::Crazyhouse => return None,
        };
        (we_won || they_won)
            .then(|| Outcome::win(if we_won { mover } else { mover.other() }, reason))
    }

    /// The outcome when the mover has no move.
    pub(crate) fn without_moves(self, board: &Board) -> Outcome {
        if self == Kind::Antichess {
            Outcome::win(board.mover, Reason::NoMoves)
        } else if self.is_check(board) {
            Outcome::win(board.mover.other(), Reason::Checkmate)
        } else {
            Outcome::draw(Reason::Stalemate)
        }
    }

    /// Whether Lichess calls the game drawn because neither side can win with what is left.
    #[inline]
    pub(crate) fn is_dead(self, board: &Board) -> bool {
        match self {
            Kind::ThreeCheck => board.all_but_kings() == 0,
            Kind::Antichess => {
                let bishops = board.pieces(Role::Bishop);
                let (ours, theirs) = (bishops & board.ours, bishops & board.theirs);
                (bishops | board.pawns) == board.occupied()
                    && ours != 0
                    && theirs != 0
                    && never_meet(ours, board.theirs)
                    && never_meet(theirs, board.ours)
                    && pawns_are_locked(board)
            }
            Kind::Atomic => is_dead_in_atomic(board),
            _ => false,
        }
    }
}

/// Black, who moves second, may still draw level by reaching the last rank with the next move.
fn race_result(board: &Board) -> Option<Outcome> {
    let mover = board.mover;
    let goal = rank_set(if mover == Seat::Zero { 7 } else { 0 });
    let can_follow = || {
        let is_legal = |to| Kind::RacingKings.broken_rule(board, board.our_king, to).is_none();
        mover == Seat::One
            && squares(attacks::king(board.our_king) & goal & !board.ours).any(is_legal)
    };
    match [board.our_king, board.their_king].map(|king| king.is_in(goal)) {
        [true, true] => Some(Outcome::draw(Reason::EighthRank)),
        [true, false] => Some(Outcome::win(mover, Reason::EighthRank)),
        [false, true] if !can_follow() => Some(Outcome::win(mover.other(), Reason::EighthRank)),
        [false, _] => None,
    }
}

fn is_dead_in_atomic(board: &Board) -> bool {
    let (men, bishops) = (board.all_but_kings(), board.pieces(Role::Bishop));
    let is_one_sided = |set: Set| set & board.ours == 0 || set & board.theirs == 0;
    let is_too_little = match men.count_ones() {
        0 | 1 => board.pawns | board.pieces(Role::Queen) == 0,
        2 if is_one_sided(men) => men == board.knights,
        2 => men == bishops && never_meet(bishops & board.ours, men & board.theirs),
        _ => false,
    };
    let opponents = if bishops & board.ours != 0 { board.theirs } else { board.ours };
    is_too_little
        || men == bishops | board.pawns
            && is_one_sided(bishops)
            && (bishops == 0 || never_meet(bishops, men & opponents))
            && pawns_are_locked(board)
}

/// Whether all the `bishops` are on one colour, and all the `others` on the other.
#[inline]
fn never_meet(bishops: Set, others: Set) -> bool {
    [DARK_SQUARES, !DARK_SQUARES].iter().any(|colour| bishops & !colour | others & colour == 0)
}

/// Whether every pawn has a pawn in front of it, and nothing to capture.
fn pawns_are_locked(board: &Board) -> bool {
    let is_locked = |pawns: Set, all_pawns: Set, prey: Set| {
        pawns << 8 & !all_pawns | attacks::pawns_up(pawns) & prey == 0
    };
    let Board { pawns, ours, theirs, .. } = *board;
    is_locked(pawns & ours, pawns, theirs | board.en_passant())
        && is_locked(flip(pawns & theirs), flip(pawns), flip(ours))
}
