//! The planes that a network sees. Row 0 is the viewer's own back rank, and column 0 the a-file.

use boardhouse_core::{Observe, Seat};

use crate::dispatch;
use crate::position::{Position, Role};
use crate::rules::{Chess, DrawLimits};
use crate::square::{Set, flip};

/// Planes that mark squares: the viewer's six roles, the opponent's six, the rooks that may
/// castle, and the target of a capture en passant.
const SQUARE_PLANES: usize = 14;
/// The highest values of the planes that hold one number all over: whether the viewer is to move,
/// whether the viewer is Black, the position's earlier occurrences, and the halfmove clock.
const NUMBER_HIGHS: [u8; 4] = [1, 1, DrawLimits::FINAL.occurrences - 1, DrawLimits::FINAL.plies];
const PLANES: usize = SQUARE_PLANES + NUMBER_HIGHS.len();

type Plane = [u8; 64];

impl Observe for Chess {
    fn observation_shape(&self) -> Vec<usize> {
        vec![PLANES, 8, 8]
    }

    fn observation_high(&self) -> Vec<u8> {
        [1; SQUARE_PLANES].into_iter().chain(NUMBER_HIGHS).flat_map(|high| [high; 64]).collect()
    }

    #[inline]
    fn observe(&self, at: &Position, seat: Seat, occurrences: u8, out: &mut [u8]) {
        dispatch::observe(at, seat, occurrences, out);
    }
}

#[inline(always)]
pub fn write_planes(at: &Position, seat: Seat, occurrences: u8, out: &mut [u8]) {
    let planes: &mut [Plane] = &mut out.as_chunks_mut().0[..PLANES];
    let (view, to_move) = (at.seen_by(seat), seat == at.mover);
    for role in Role::ALL {
        mark(&mut planes[role as usize], view.pieces(role) & view.ours);
        mark(&mut planes[role as usize + 6], view.pieces(role) & view.theirs);
    }
    mark(&mut planes[12], Set::from(view.our_castling) | flip(view.their_castling.into()));
    mark(&mut planes[13], if to_move { at.en_passant() } else { flip(at.en_passant()) });

    let clock = u8::try_from(at.halfmove_clock).unwrap_or(u8::MAX);
    let numbers = [u8::from(to_move), seat as u8, occurrences.saturating_sub(1), clock];
    for (index, number) in numbers.into_iter().enumerate() {
        planes[SQUARE_PLANES + index] = [number.min(NUMBER_HIGHS[index]); 64];
    }
}

/// Writes 1 on the squares of `set` and 0 elsewhere.
#[inline(always)]
fn mark(plane: &mut Plane, set: Set) {
    /// The eight bytes of a row, by its eight bits.
    static ROWS: [[u8; 8]; 256] = {
        let (mut rows, mut entry) = ([[0; 8]; 256], 0);
        while entry < 256 * 8 {
            let (bits, file) = (entry / 8, entry % 8);
            rows[bits][file] = (bits >> file & 1) as u8;
            entry += 1;
        }
        rows
    };
    for (row, bits) in plane.as_chunks_mut().0.iter_mut().zip(set.to_le_bytes()) {
        *row = ROWS[usize::from(bits)];
    }
}
