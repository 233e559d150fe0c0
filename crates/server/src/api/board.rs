//! What the rules say, as messages.

use boardhouse::{
    Board, Cell, CellKind, Colour, Game, HopEffect, Layout, LegalMove, MoveKind, Outcome, Seat,
};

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

/// The notation that a request names, if it names one.
pub fn notation(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|name| !name.is_empty())
}

pub fn legal_moves(game: &Game, notation_field: &str) -> Result<Vec<proto::Move>> {
    Ok(game.describe_moves(notation(notation_field))?.into_iter().map(described).collect())
}

pub fn described(legal: LegalMove) -> proto::Move {
    PlayedMove::from(legal).into()
}

pub fn kind(kind: MoveKind) -> proto::MoveKind {
    match kind {
        MoveKind::Castling => proto::MoveKind::Castling,
        MoveKind::Huff => proto::MoveKind::Huff,
        MoveKind::Pass => proto::MoveKind::Pass,
        MoveKind::Cube => proto::MoveKind::Cube,
        MoveKind::Drop => proto::MoveKind::Drop,
        MoveKind::Explosion => proto::MoveKind::Explosion,
        MoveKind::Ordinary => proto::MoveKind::Unspecified,
    }
}

pub fn hop((from_cell, to_cell): (String, String), effect: HopEffect) -> proto::Hop {
    let (die, captures, sown) = (effect.die.map_or(0, i32::from), effect.captures, effect.sown);
    proto::Hop { from_cell, to_cell, die, captures, sown, ..Default::default() }
}

impl From<PlayedMove> for proto::Move {
    fn from(played: PlayedMove) -> proto::Move {
        let mut effects = played.effects.into_iter();
        let with_effect = |cells| hop(cells, effects.next().unwrap_or_default());
        proto::Move {
            text: played.text,
            path: played.path.into_iter().map(with_effect).collect(),
            captures: played.captures,
            promotion: played.promotion.unwrap_or_default(),
            kind: kind(played.kind).into(),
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
            check_cell: board.check.unwrap_or_default(),
            pockets: board.pockets.into_iter().map(Into::into).collect(),
            checks: numbers(board.checks.into_iter().flatten()),
            goal_cells: board.goal,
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
            CellKind::Pocket => proto::CellKind::Pocket,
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
