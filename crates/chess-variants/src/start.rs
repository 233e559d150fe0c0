//! The start positions.

use boardhouse_chess::position::Role;
use boardhouse_chess::square::{Set, Square};

use crate::Kind;
use crate::position::Board;

impl Kind {
    /// The start, given that of chess.
    pub(crate) fn start(self, usual: Board) -> Board {
        let mut board = match self {
            Kind::RacingKings => racing_kings(),
            Kind::Horde => horde(usual),
            _ => usual,
        };
        self.settle_kings(&mut board);
        board
    }
}

/// Both sides stand on the first two ranks: `krbnNBRK` above `qrbnNBRQ`.
fn racing_kings() -> Board {
    let mut board = Board::with_kings(Square::new(7, 1), Square::new(0, 1));
    (board.ours, board.theirs) = (0xf0f0, 0x0f0f);
    board.assign(0x1818, Role::Knight);
    board.assign(0x2424, Role::Bishop);
    board.assign(0x4242, Role::Rook);
    board.assign(0x0081, Role::Queen);
    board
}

/// White has pawns on the first four ranks, and on b5, c5, f5 and g5.
fn horde(usual: Board) -> Board {
    const PAWNS: Set = 0x66_ffff_ffff;
    Board {
        ours: PAWNS,
        pawns: usual.pawns | PAWNS,
        knights: usual.knights & !PAWNS,
        diagonal_sliders: usual.diagonal_sliders & !PAWNS,
        straight_sliders: usual.straight_sliders & !PAWNS,
        ..usual
    }
}
