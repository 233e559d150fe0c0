//! Positions and moves as text, and as a board to draw.

mod explain;
mod fen;
mod moves;

use boardhouse_chess::action::Move;
use boardhouse_chess::notation::{path, square_name};
use boardhouse_chess::position::Role;
use boardhouse_chess::square::{rank_set, squares};
use boardhouse_core::{
    Action, Board, Cell, CellKind, HopEffect, MoveKind, MovePath, Notation, Result, Seat, Stack,
};

use crate::laws::blast;
use crate::{ChessVariant, HILL, Kind, POCKET_ROLES, Play, Position};

impl Notation for ChessVariant {
    const MOVE_NOTATIONS: &'static [&'static str] = &["uci", "san"];
    const POSITION_NOTATIONS: &'static [&'static str] = &["fen", "winboard"];

    fn explain(&self) -> String {
        self.in_words()
    }

    fn read_position(&self, text: &str) -> Result<Position> {
        fen::read(self.kind, text)
    }

    fn write_position(&self, at: &Position, notation: &str) -> String {
        fen::write(self.kind, at, notation == "winboard")
    }

    fn read_move(&self, at: &Position, text: &str) -> Result<Vec<Action>> {
        Ok(vec![moves::read(self, at, text)?.action()])
    }

    fn find_action(&self, at: &Position, text: &str) -> Option<(Seat, Action)> {
        let play = moves::read(self, at, text).ok().filter(|_| self.kind.goal(at).is_none())?;
        Some((at.board.mover, play.action()))
    }

    fn write_move(&self, at: &Position, actions: &[Action], notation: &str, out: &mut String) {
        moves::write(self, at, self.kind.play_of(actions[0]), notation == "san", out);
    }

    fn empty_board(&self) -> Board {
        let mut board = self.chess.empty_board();
        let names = |set| squares(set).map(|square| square.name().to_owned()).collect();
        match self.kind {
            Kind::KingOfTheHill => board.goal = names(HILL),
            Kind::RacingKings => board.goal = names(rank_set(7)),
            Kind::Crazyhouse => board.pockets = pockets().map(pocket_cell).collect(),
            _ => {}
        }
        board
    }

    fn fill_board(&self, at: &Position, board: &mut Board) {
        self.chess.fill_board(&at.board, board);
        board.check.take_if(|_| !self.kind.is_check(&at.board));
        board.checks = (self.kind == Kind::ThreeCheck).then_some(at.checks);
        for (cell, (seat, role)) in board.pockets.iter_mut().zip(pockets()) {
            cell.stack = Stack::of(at.pockets[seat][role as usize], role.name(), Some(seat));
        }
    }

    fn path(&self, at: &Position, actions: &[Action]) -> MovePath {
        let (board, name) = (&at.board, |square| square_name(&at.board, square));
        let mut own = MovePath::default();
        match self.kind.play_of(actions[0]) {
            Play::Drop(role, to) => {
                own.kind = MoveKind::Drop;
                own.push(pocket_name(board.mover, role), name(to), HopEffect::default());
            }
            Play::Move(legal @ Move { from, to, .. })
                if self.kind == Kind::Atomic && board.victim(from, to) != 0 =>
            {
                own.kind = MoveKind::Explosion;
                let destroyed = squares(blast(board, from, to) ^ from.bit()).map(name);
                own.push(name(from), name(to), HopEffect::capturing(destroyed));
                // The piece does not last, but it tells the promotions apart.
                own.promotion = board.promotion(legal).map(Role::name);
            }
            Play::Move(legal) => return path(board, legal),
        }
        own
    }
}

fn pocket_name(seat: Seat, role: Role) -> String {
    format!("{seat}/{}", role.name())
}

fn pockets() -> impl Iterator<Item = (Seat, Role)> {
    Seat::BOTH.into_iter().flat_map(|seat| POCKET_ROLES.map(|role| (seat, role)))
}

fn pocket_cell((seat, role): (Seat, Role)) -> Cell {
    let mut cell = Cell::new(pocket_name(seat, role), CellKind::Pocket, role as u8, seat as u8);
    cell.owner = Some(seat);
    cell
}
