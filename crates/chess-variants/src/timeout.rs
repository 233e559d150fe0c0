//! Whether a side could still win, with the other's help. If not, the other's flag fall is a draw.

use boardhouse_chess::position::Role;
use boardhouse_chess::square::{DARK_SQUARES, Set};
use boardhouse_core::Seat;

use crate::Kind;
use crate::position::Board;

impl Kind {
    /// Judged by material, as Lichess judges it.
    pub(crate) fn can_win(self, board: &Board, seat: Seat) -> bool {
        let view = board.seen_by(seat);
        match self {
            Kind::ThreeCheck | Kind::Atomic => view.ours & view.all_but_kings() != 0,
            Kind::Antichess
                if view.occupied() == view.knights && view.knights.count_ones() == 2 =>
            {
                // A knight changes colour with each move, so only one of the two can ever be taken.
                let share_colour = (view.knights & DARK_SQUARES).count_ones() != 1;
                share_colour == (seat == board.mover)
            }
            Kind::Horde if seat == Seat::Zero => horde_can_mate(&view),
            _ => true,
        }
    }
}

/// With no king of its own, a small horde needs Black's pieces to hem their king in.
fn horde_can_mate(board: &Board) -> bool {
    let bishops = board.pieces(Role::Bishop);
    let colour =
        if bishops & board.ours & DARK_SQUARES != 0 { DARK_SQUARES } else { !DARK_SQUARES };
    // The bishops are counted apart: those on the colour of one of ours, and the others.
    let material = |side: Set| {
        let [rooks, queens] = [Role::Rook, Role::Queen].map(|role| board.pieces(role));
        [board.pawns, board.knights, bishops & colour, bishops & !colour, rooks, queens]
            .map(|set| (set & side).count_ones())
    };
    let [pawns, knights, alike, unlike, rooks, queens] = material(board.theirs);
    let men = board.theirs.count_ones() - 1;
    let kinds = |counts: &[u32]| counts.iter().filter(|&&count| count > 0).count();
    let by_queen = pawns + rooks > 0 || alike > 1 || unlike > 1;
    let by_knight = men > 2
        && (pawns > 1 || knights > 1 || kinds(&[pawns, knights, alike + unlike, rooks]) > 1)
        && [alike, unlike].iter().all(|&bishops| bishops < 2 || men - bishops > 1);
    match material(board.ours) {
        [0, 0, 0, 0, 0, 0] => false,
        [1, 0, 0, 0, 0, 0] => by_queen || by_knight,
        [0, 0, 0, 0, 0, 1] => by_queen,
        [0, 1, 0, 0, 0, 0] => by_knight,
        [0, 0, 0, 0, 1, 0] => pawns > 1 || kinds(&[pawns, knights, rooks]) > 1,
        [0, 0, 1, 0, 0, 0] => pawns + unlike > 1,
        [0, 0, (2..), 0, 0, 0] => pawns + unlike + knights > 1,
        [0, 0, 1, 1, 0, 0] => pawns + alike + unlike > 0 || knights > 0 && rooks + queens > 0,
        [0, 2, 0, 0, 0, 0] => pawns + knights + alike + unlike > 0,
        [0, 1, 1, 0, 0, 0] => pawns + unlike > 0 || men - alike > 1,
        [0, 1, (2..), 0, 0, 0] => men > 0,
        [0, 0, 1, 0, 1, 0] => men > alike,
        _ => true,
    }
}
