//! The squares that a seat's pieces attack.

use boardhouse_chess::attacks;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::{Set, Square, rank_set, squares};
use multiversion::multiversion;

use super::sets::{count, only_if};

/// What the mover attacks.
#[derive(Default)]
pub struct AttackMap {
    /// Apart from the king.
    pub by_role: [Set; 5],
    /// By at least one piece, and by at least two.
    pub once: Set,
    pub twice: Set,
    /// By role, the moves to squares that no pawn denies.
    pub mobility: [i32; 5],
    /// The pieces that have very few such moves.
    pub immobile: Set,
    /// The pieces that attack the squares around the other king, and the count of those attacks.
    pub king_attackers: Set,
    pub pressure: i32,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub fn attack_map(at: &Position) -> AttackMap {
    let (pawns, queens) = (at.pawns & at.ours, at.pieces(Role::Queen));
    let fixed = pawns & (at.occupied() >> 8 | rank_set(1) | rank_set(2)) | at.our_king.bit();
    let open = !fixed & !attacks::pawns_down(at.pawns & at.theirs);
    let (by_pawns, by_king) = (attacks::pawns_up(pawns), attacks::king(at.our_king));
    let mut map =
        AttackMap { once: by_pawns | by_king, twice: by_pawns & by_king, ..AttackMap::default() };
    map.by_role[0] = by_pawns;
    let ring = ring(at.their_king);
    // A slider sees through a queen, and a rook through its fellow.
    let (solid, rooks) = (at.occupied() ^ queens, at.pieces(Role::Rook) & at.ours);
    // A macro, because a closure might not be inlined into the code for the detected CPU.
    macro_rules! add_pieces {
        ($role:expr, $few:expr, |$from:ident| $attacks:expr) => {
            for $from in squares(at.pieces($role) & at.ours) {
                let (attacked, role) = ($attacks, $role as usize);
                map.twice |= map.once & attacked;
                map.once |= attacked;
                map.by_role[role] |= attacked;
                map.mobility[role] += count(attacked & open);
                map.immobile |= only_if(count(attacked & open) <= $few, $from.bit());
                map.king_attackers |= only_if(attacked & ring != 0, $from.bit());
                map.pressure += count(attacked & ring);
            }
        };
    }
    add_pieces!(Role::Knight, 2, |from| attacks::knight(from));
    add_pieces!(Role::Bishop, 2, |from| attacks::diagonal(from, solid));
    add_pieces!(Role::Rook, 3, |from| attacks::straight(from, solid ^ rooks));
    add_pieces!(Role::Queen, 4, |from| attacks::diagonal(from, at.occupied())
        | attacks::straight(from, at.occupied()));
    map
}

/// A king's square and those around it, moved off the edge.
#[inline(always)]
pub fn ring(king: Square) -> Set {
    let centre = Square::new(king.file().clamp(1, 6), king.rank().clamp(1, 6));
    attacks::king(centre) | centre.bit()
}
