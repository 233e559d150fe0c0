//! What the rules say, as messages.

use boardhouse::{Board, Cell, CellKind, Colour, Game, Layout, Outcome, Seat};

use crate::failure::Result;
use crate::game::PlayedMove;
use crate::proto;

pub fn seat(seat: Seat) -> i32 {
    seat.index() as i32
}

fn numbers<T: Into<i32>>(values: impl IntoIterator<Item = T>) -> Vec<i32> {
    values.into_iter().map(Into::into).collect()
}

pub fn roll(dice: &[u8]) -> proto::Roll {
    proto::Roll { dice: numbers(dice.iter().copied()) }
}

pub fn legal_moves(game: &Game, notation: &str) -> Result<Vec<proto::Move>> {
    let moves = game.describe_moves(Some(notation.trim()).filter(|name| !name.is_empty()))?;
    Ok(moves.into_iter().map(|legal| PlayedMove::from(legal).into()).collect())
}

impl From<PlayedMove> for proto::Move {
    fn from(played: PlayedMove) -> proto::Move {
        let hop = |(from_cell, to_cell)| proto::Hop { from_cell, to_cell };
        proto::Move {
            text: played.text,
            path: played.path.into_iter().map(hop).collect(),
            captures: played.captures,
            promotion: played.promotion.unwrap_or_default(),
        }
    }
}

impl From<Outcome> for proto::Outcome {
    fn from(outcome: Outcome) -> proto::Outcome {
        proto::Outcome {
            winner: outcome.winner.map(seat),
            returns: outcome.returns().into(),
            reason: outcome.reason.name().into(),
        }
    }
}

impl From<Board> for proto::Board {
    fn from(board: Board) -> proto::Board {
        let layout = match board.layout {
            Layout::Squares => proto::Layout::Squares,
            Layout::Pits => proto::Layout::Pits,
            Layout::Points => proto::Layout::Points,
            _ => proto::Layout::Unspecified,
        };
        let colours = board.colours.map(|colour| match colour {
            Colour::Light => proto::Colour::Light,
            Colour::Dark => proto::Colour::Dark,
        });
        proto::Board {
            layout: layout.into(),
            columns: board.columns.into(),
            rows: board.rows.into(),
            cells: board.cells.into_iter().map(Into::into).collect(),
            colours: numbers(colours),
            dice: numbers(board.dice),
            cube: board.cube.map(|cube| proto::Cube {
                value: cube.value.into(),
                owner: cube.owner.map(seat),
                offered: cube.offered,
            }),
            score: board.score.map(|score| proto::Score {
                points: numbers(score.points),
                match_length: score.match_length.into(),
                crawford: score.crawford,
            }),
            pips: numbers(board.pips.into_iter().flatten()),
        }
    }
}

impl From<Cell> for proto::Cell {
    fn from(cell: Cell) -> proto::Cell {
        let kind = match cell.kind {
            CellKind::LightSquare => proto::CellKind::LightSquare,
            CellKind::DarkSquare => proto::CellKind::DarkSquare,
            CellKind::Pit => proto::CellKind::Pit,
            CellKind::Store => proto::CellKind::Store,
            CellKind::Point => proto::CellKind::Point,
            CellKind::Bar => proto::CellKind::Bar,
            CellKind::Off => proto::CellKind::Off,
            _ => proto::CellKind::Unspecified,
        };
        proto::Cell {
            name: cell.name,
            kind: kind.into(),
            column: cell.column.into(),
            row: cell.row.into(),
            owner: cell.owner.map(seat),
            stack: cell.stack.map(|stack| proto::Stack {
                seat: stack.seat.map(seat),
                piece: stack.piece.into(),
                count: stack.count.into(),
            }),
        }
    }
}
