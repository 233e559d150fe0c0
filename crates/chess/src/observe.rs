//! The planes that a network sees. Row 0 is the viewer's own back rank, and column 0 the a-file.

use boardhouse_core::Seat;

use crate::position::{Position, Role};
use crate::square::{FILE_A, Set, flip};
use crate::stepping::DrawLimits;

/// Planes that mark squares: the viewer's six roles, the opponent's six, the rooks that may
/// castle, and the target of a capture en passant.
pub const SQUARE_PLANES: usize = 14;
/// The highest values of the planes that hold one number all over: whether the viewer is to move,
/// whether the viewer is Black, the position's earlier occurrences, and the halfmove clock.
pub const NUMBER_HIGHS: [u8; 4] =
    [1, 1, DrawLimits::FINAL.occurrences - 1, DrawLimits::FINAL.plies];
pub const PLANES: usize = SQUARE_PLANES + NUMBER_HIGHS.len();

type Plane = [u8; 64];

#[inline(always)]
pub fn write_planes(at: &Position, seat: Seat, occurrences: u8, out: &mut [u8]) {
    let planes: &mut [Plane] = &mut out.as_chunks_mut().0[..PLANES];
    let (view, to_move) = (at.seen_by(seat), seat == at.mover);
    // Two more than are needed, to fill the last vector.
    let mut sets = [0; SQUARE_PLANES + 2];
    for role in Role::ALL {
        sets[role as usize] = view.pieces(role) & view.ours;
        sets[role as usize + 6] = view.pieces(role) & view.theirs;
    }
    sets[12] = Set::from(view.our_castling) | flip(view.their_castling.into());
    sets[13] = if to_move { at.en_passant() } else { flip(at.en_passant()) };

    // In a transposed set a rank has one bit in each byte, so a shift and a mask make its row.
    for set in &mut sets {
        *set = transpose(*set);
    }
    for (plane, set) in planes[..SQUARE_PLANES].iter_mut().zip(sets) {
        for (rank, row) in plane.as_chunks_mut().0.iter_mut().enumerate() {
            *row = (set >> rank & FILE_A).to_le_bytes();
        }
    }

    let clock = u8::try_from(at.halfmove_clock).unwrap_or(u8::MAX);
    let numbers = [u8::from(to_move), seat as u8, occurrences.saturating_sub(1), clock];
    for (index, number) in numbers.into_iter().enumerate() {
        planes[SQUARE_PLANES + index] = [number.min(NUMBER_HIGHS[index]); 64];
    }
}

/// Swaps files and ranks: first within blocks of two squares by two, then of four, then of eight.
#[inline(always)]
fn transpose(mut set: Set) -> Set {
    const SWAPS: [(Set, u32); 3] =
        [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0x0000_0000_f0f0_f0f0, 28)];
    for (lower, distance) in SWAPS {
        let differing = (set ^ set >> distance) & lower;
        set ^= differing | differing << distance;
    }
    set
}
