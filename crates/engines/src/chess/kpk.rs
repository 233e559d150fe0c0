//! The bitbase of king and pawn against king, by retrograde analysis. The pawn moves up.

use std::sync::LazyLock;

use boardhouse_chess::attacks;
use boardhouse_chess::square::{Set, Square, beside, squares};

/// By the square of the pawn's king: the squares on which the other king loses, with the pawn's
/// side to move and with the other.
type Wins = [[Set; 2]; 64];

/// By the pawn's square. It takes under a millisecond to compute.
static WINS: LazyLock<Vec<Wins>> = LazyLock::new(|| {
    let mut table = vec![[[0; 2]; 64]; 64];
    for pawn in (8..64).rev().map(Square::from_index) {
        table[pawn.index()] = if pawn.rank() == 7 { promoted(pawn) } else { solve(pawn, &table) };
    }
    table
});

pub fn wins(pawn: Square, king: Square, other_king: Square, is_pawns_turn: bool) -> bool {
    other_king.is_in(WINS[pawn.index()][king.index()][usize::from(!is_pawns_turn)])
}

/// A new queen wins unless it is taken at once. Where it would stalemate, a rook wins.
fn promoted(queen: Square) -> Wins {
    std::array::from_fn(|king| {
        let is_guarded = Square::from_index(king).distance(queen) == 1;
        [0, if is_guarded { Set::MAX } else { !attacks::king(queen) }]
    })
}

/// `table` must hold the squares ahead of the pawn.
fn solve(pawn: Square, table: &[Wins]) -> Wins {
    let (mut wins, step) = ([[0; 2]; 64], pawn.bit() << 8);
    loop {
        let before = wins;
        for king in squares(!pawn.bit()) {
            let after_push = |steps: usize, path: Set| match king.is_in(path) {
                true => 0,
                false => table[pawn.index() + 8 * steps][king.index()][1] & !path,
            };
            let mut won = after_push(1, step);
            if pawn.rank() == 1 {
                won |= after_push(2, step | step << 8);
            }
            for to in squares(attacks::king(king) & !pawn.bit()) {
                won |= wins[to.index()][1] & !attacks::king(to);
            }
            let near = attacks::king(king) | king.bit();
            let open = !near & !attacks::pawns_up(pawn.bit());
            won &= open & !pawn.bit();
            // The other king loses if it has a move, and none that escapes.
            let lost = neighbours(open) & !neighbours(open & !won) & !near & !pawn.bit();
            wins[king.index()] = [won, lost];
        }
        if wins == before {
            return wins;
        }
    }
}

/// The squares from which a king can step into `set`.
fn neighbours(set: Set) -> Set {
    let row = set | beside(set);
    beside(set) | row << 8 | row >> 8
}
