//! Orders quiet moves by whether they escape an attack by a cheaper piece, or walk into one.

use boardhouse_chess::action::Move;
use boardhouse_chess::attacks;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::squares;
use boardhouse_core::Action;

#[inline]
pub fn quiet_scores(at: &Position) -> impl Fn(Action) -> i32 {
    let (theirs, occupied) = (|role| at.pieces(role) & at.theirs, at.occupied());
    let to_minors = attacks::pawns_down(theirs(Role::Pawn));
    let to_rooks = squares(theirs(Role::Bishop))
        .fold(to_minors | attacks::knights(theirs(Role::Knight)), |all, from| {
            all | attacks::diagonal(from, occupied)
        });
    let to_queens = squares(theirs(Role::Rook))
        .fold(to_rooks, |all, from| all | attacks::straight(from, occupied));
    let dangers = [0, to_minors, to_rooks, to_queens];
    move |action| {
        let Move { from, to, .. } = Move::of(action);
        let danger = dangers[usize::from(from.is_in(at.knights | at.diagonal_sliders))
            + 2 * usize::from(from.is_in(at.straight_sliders))];
        2 * i32::from(from.is_in(danger)) - 3 * i32::from(to.is_in(danger))
            + i32::from(to.is_in(at.theirs))
    }
}
