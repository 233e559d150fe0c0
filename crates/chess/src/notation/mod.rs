//! Positions and moves as text, and as a board to draw.

pub mod explain;
pub mod fen;
mod laws;
pub mod pattern;
mod read;
mod usual_san;
pub mod write;

use boardhouse_core::{
    Action, Board, Cell, CellKind, HopEffect, Layout, MoveKind, MovePath, NextHop, Notation,
    Result, Seat, Stack,
};

pub use fen::write_fen;
pub use laws::Laws;
pub use read::read_move;

use crate::action::Move;
use crate::castling::Castling;
use crate::position::{Position, Role};
use crate::square::{DARK_SQUARES, Set, Square, squares};
use crate::stepping::Chess;

impl Notation for Chess {
    const MOVE_NOTATIONS: &'static [&'static str] = &["uci", "san"];
    const POSITION_NOTATIONS: &'static [&'static str] = &["fen"];

    fn explain(&self) -> String {
        self.in_words()
    }

    #[inline]
    fn each_packed_move(&self, at: &Position, actions: &[Action], visit: impl FnMut(u64)) -> bool {
        actions.iter().map(|&action| write::packed_uci(at, Move::of(action))).for_each(visit);
        true
    }

    fn read_position(&self, text: &str) -> Result<Position> {
        fen::read_fen(text, self.chess960)
    }

    fn write_position(&self, at: &Position, _notation: &str) -> String {
        write_fen(at)
    }

    fn read_move(&self, at: &Position, text: &str) -> Result<Vec<Action>> {
        Ok(vec![read_move(self, at, text)?.action()])
    }

    #[inline]
    fn find_action(&self, at: &Position, text: &str) -> Option<(Seat, Action)> {
        let found = usual_san::find(at, text).or_else(|| read_move(self, at, text).ok());
        Some((at.mover, found?.action()))
    }

    fn write_move(&self, at: &Position, actions: &[Action], notation: &str, out: &mut String) {
        match notation {
            "san" => write::san(self, at, Move::of(actions[0]), out),
            _ => write::uci(at, Move::of(actions[0]), out),
        }
    }

    fn empty_board(&self) -> Board {
        let cell = |square: Square| {
            let dark = square.is_in(DARK_SQUARES);
            let kind = if dark { CellKind::DarkSquare } else { CellKind::LightSquare };
            Cell::new(square.name(), kind, square.file(), square.rank())
        };
        Board::new(Layout::Squares, 8, 8, squares(Set::MAX).map(cell).collect())
    }

    fn fill_board(&self, at: &Position, board: &mut Board) {
        board.check = at.is_check().then(|| square_name(at, at.our_king));
        board.cells.iter_mut().for_each(|cell| cell.stack = None);
        let at = at.seen_by(Seat::Zero);
        for role in Role::ALL {
            for square in squares(at.pieces(role)) {
                let seat = if square.is_in(at.ours) { Seat::Zero } else { Seat::One };
                board.cells[square.index()].stack = Stack::of(1, role.name(), Some(seat));
            }
        }
    }

    fn path(&self, at: &Position, actions: &[Action]) -> MovePath {
        path(at, Move::of(actions[0]))
    }

    /// A hop leads where UCI says, so that no castling looks like a king's step.
    fn next_hop(&self, at: &Position, action: Action) -> NextHop {
        let mut hop = NextHop::new(action, self.write_action(at, action), self.path(at, &[action]));
        hop.to = Some(square_name(at, Move::of(action).to));
        hop
    }
}

/// Where a legal move goes, and what it takes.
pub fn path(at: &Position, legal @ Move { from, to, .. }: Move) -> MovePath {
    let name = |square| square_name(at, square);
    let mut path = MovePath::default();
    if let Some(Castling { king, king_to, rook, rook_to }) = Castling::meant_by(from, to, at) {
        path.kind = MoveKind::Castling;
        path.push(name(king), name(king_to), HopEffect::default());
        path.push(name(rook), name(rook_to), HopEffect::default());
    } else {
        let effect = HopEffect::capturing(squares(at.victim(from, to)).map(name));
        path.push(name(from), name(to), effect);
        path.promotion = at.promotion(legal).map(|role| role.name());
    }
    path
}

/// The name of a square in the mover's view.
pub fn square_name(at: &Position, square: Square) -> String {
    at.orient(square).name().to_owned()
}
