//! Static exchange evaluation: both sides go on capturing on one square, the cheapest piece first.

use boardhouse_chess::action::Move;
use boardhouse_chess::attacks;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::{Set, Square};
use boardhouse_core::Action;
use multiversion::multiversion;

/// By role, in pawns.
const VALUES: [i32; 6] = [1, 3, 3, 5, 9, 100];

/// Pins are overlooked, and a pawn is never taken to lose anything.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn loses_material(at: &Position, action: Action) -> bool {
    let Move { from, to, .. } = Move::of(action);
    let (Some(mut exposed), Some(victim)) = (at.role_at(from), at.role_at(to)) else {
        return false;
    };
    let (mut lead, mut occupied) = (VALUES[victim as usize], at.occupied() ^ from.bit());
    loop {
        for (side, sign) in [(at.theirs, -1), (at.ours, 1)] {
            let is_settled = |lead: i32| (lead >= 0) == (sign > 0);
            let after = lead + sign * VALUES[exposed as usize];
            // A side takes only if that turns the balance its way.
            if is_settled(lead) || !is_settled(after) {
                return lead < 0;
            }
            let takers = attackers(at, to, occupied) & side;
            let Some(role) = Role::ALL.into_iter().find(|&role| takers & at.pieces(role) != 0)
            else {
                return lead < 0;
            };
            occupied ^= Square::lowest(takers & at.pieces(role)).bit();
            (lead, exposed) = (after, role);
        }
    }
}

/// The pieces of both sides among `occupied` that attack a square.
#[inline(always)]
fn attackers(at: &Position, square: Square, occupied: Set) -> Set {
    let pawns =
        attacks::pawns_up(square.bit()) & at.theirs | attacks::pawns_down(square.bit()) & at.ours;
    let all = pawns & at.pawns
        | attacks::knight(square) & at.knights
        | attacks::diagonal(square, occupied) & at.diagonal_sliders
        | attacks::straight(square, occupied) & at.straight_sliders
        | attacks::king(square) & at.pieces(Role::King);
    all & occupied
}
