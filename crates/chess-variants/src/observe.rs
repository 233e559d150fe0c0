//! The planes that three-check and crazyhouse add to those of chess.

use boardhouse_chess::observe::PLANES;
use boardhouse_chess::square::flip;
use boardhouse_core::Seat;

use crate::{Kind, Position};

/// How many of each role one pocket can hold in a game from the start. More are shown as this many.
pub(crate) const POCKET_HIGHS: [u8; 5] = [16, 4, 4, 4, 2];

impl Kind {
    /// `out` is a whole observation. Of two seats' planes, the viewer's come first.
    #[inline]
    pub(crate) fn write_own_planes(self, at: &Position, seat: Seat, out: &mut [u8]) {
        let planes: &mut [[u8; 64]] = &mut out.as_chunks_mut().0[PLANES..];
        match self {
            Kind::ThreeCheck => {
                planes[0] = [at.checks[seat]; 64];
                planes[1] = [at.checks[seat.other()]; 64];
            }
            Kind::Crazyhouse => {
                let promoted = if seat == at.board.mover { at.promoted } else { flip(at.promoted) };
                for (square, entry) in planes[0].iter_mut().enumerate() {
                    *entry = (promoted >> square & 1) as u8;
                }
                for (role, high) in POCKET_HIGHS.into_iter().enumerate() {
                    planes[1 + role] = [at.pockets[seat][role].min(high); 64];
                    planes[6 + role] = [at.pockets[seat.other()][role].min(high); 64];
                }
            }
            _ => {}
        }
    }
}
