//! Positions and moves as PDN text, and as a board to draw.

mod explain;
mod fen;
mod read_move;
mod recorded;
mod refusal;
mod squares;
mod steps;

use boardhouse_core::{
    Action, Board, Cell, CellKind, HopEffect, Layout, MoveKind, MovePath, Notation, Result, Seat,
    Stack,
};

use crate::geometry::{Act, Grid, Square, bit, each};
use crate::{Draughts, Position};

const MAN: &str = "man";
const KING: &str = "crowned";

impl Notation for Draughts {
    const MOVE_NOTATIONS: &'static [&'static str] = &["pdn"];
    const POSITION_NOTATIONS: &'static [&'static str] = &["fen", "pdn"];

    fn explain(&self) -> String {
        self.rules.in_words()
    }

    fn read_position(&self, text: &str) -> Result<Position> {
        self.read_fen(text).map_err(boardhouse_core::Error::Position)
    }

    fn write_position(&self, at: &Position, notation: &str) -> String {
        let mut text = self.write_pieces(at);
        if notation == "fen" {
            self.write_counters(at, &mut text);
        }
        text
    }

    fn read_move(&self, at: &Position, text: &str) -> Result<Vec<Action>> {
        self.read_step(at, text).map_or_else(|| self.find_move(at, text), Ok)
    }

    #[inline]
    fn each_packed_move(&self, at: &Position, actions: &[Action], visit: impl FnMut(u64)) -> bool {
        self.has_only_steps(at) && {
            self.packed_steps(at, actions).for_each(visit);
            true
        }
    }

    /// CheckerBoard's collections have plain steps with the mark of a capture, as in `11x15`.
    fn read_recorded_move(&self, at: &Position, text: &str) -> Result<Vec<Action>> {
        let as_step = || self.find_move(at, &text.replace(['x', 'X', ':'], "-"));
        self.read_move(at, text).or_else(|error| as_step().map_err(|_| error))
    }

    fn recorded_move(&self, at: &Position, actions: &[Action]) -> Option<String> {
        self.recorded_capture(at, actions)
    }

    fn write_move(&self, at: &Position, actions: &[Action], _notation: &str, out: &mut String) {
        for (index, &action) in actions.iter().enumerate() {
            match self.side(at).act(action) {
                Act::Hop(hop) => {
                    if index == 0 {
                        self.write_square(hop.from, out);
                    }
                    out.push(if hop.between & at.enemy() != 0 { 'x' } else { '-' });
                    self.write_square(hop.to, out);
                }
                Act::Huff(square) => {
                    out.push_str(if index == 0 { "huff " } else { " huff " });
                    self.write_square(square, out);
                }
            }
        }
    }

    fn empty_board(&self) -> Board {
        let size = self.rules.grid.size();
        let cells = each(self.geometry.squares).map(|square| self.cell(square)).collect();
        let mut board = Board::new(Layout::Squares, size, size, cells);
        board.colours = self.rules.colours();
        board
    }

    fn fill_board(&self, at: &Position, board: &mut Board) {
        let mut standing = at.pieces;
        if !self.rules.removed_in_passing {
            standing[at.seat.other()] |= at.jumped();
        }
        for (cell, square) in board.cells.iter_mut().zip(each(self.geometry.squares)) {
            let owner = Seat::BOTH.into_iter().find(|&seat| standing[seat] & bit(square) != 0);
            let piece = if at.kings & bit(square) != 0 { KING } else { MAN };
            cell.stack = Stack::of(owner.is_some().into(), piece, owner);
        }
    }

    fn path(&self, at: &Position, actions: &[Action]) -> MovePath {
        let (mut path, mut now) = (MovePath::default(), *at);
        for &action in actions {
            let before = now;
            self.play(&mut now, action);
            match self.side(at).act(action) {
                Act::Hop(hop) => {
                    let victims = each(hop.between & before.enemy());
                    let effect = HopEffect::capturing(victims.map(|square| self.name(square)));
                    path.push(self.name(hop.from), self.name(hop.to), effect);
                    if before.kings & bit(hop.from) == 0 && now.kings & bit(hop.to) != 0 {
                        path.promotion = Some(KING);
                    }
                }
                Act::Huff(square) => {
                    path.kind = MoveKind::Huff;
                    path.captures.push(self.name(square));
                    if path.hops.last().is_some_and(|hop| hop.to == self.name(square)) {
                        path.promotion = None;
                    }
                }
            }
        }
        path
    }
}

impl Draughts {
    fn cell(&self, square: Square) -> Cell {
        let (column, row) = self.rules.grid.place(square);
        let is_light = self.rules.grid == Grid::AllEight && (column + row) % 2 == 1;
        let kind = if is_light { CellKind::LightSquare } else { CellKind::DarkSquare };
        Cell::new(self.name(square), kind, column, row)
    }
}
