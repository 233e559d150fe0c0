//! The board as cells, seen from seat 0, whose home is at the bottom right.

use boardhouse_core::{
    Action, Board, Cell, CellKind, Cube, HopEffect, Layout, MoveKind, MovePath, Score, Seat, Stack,
};

use crate::action::{NO_MOVE, Step};
use crate::checkers::{BAR, OFF};
use crate::position::Phase;
use crate::{Backgammon, Position};

const BAR_COLUMN: u8 = 6;
const OFF_COLUMN: u8 = 13;

pub fn empty() -> Board {
    let mut cells = Vec::new();
    for point in 1..BAR {
        let (row, from_left) = if point <= 12 { (0, 12 - point) } else { (1, point - 13) };
        let column = from_left + u8::from(from_left >= BAR_COLUMN);
        cells.push(Cell::new(cell_name(Seat::Zero, point), CellKind::Point, column, row));
    }
    for seat in Seat::BOTH {
        for (slot, kind, column) in
            [(BAR, CellKind::Bar, BAR_COLUMN), (OFF, CellKind::Off, OFF_COLUMN)]
        {
            let mut cell = Cell::new(cell_name(seat, slot), kind, column, seat.index() as u8);
            cell.owner = Some(seat);
            cells.push(cell);
        }
    }
    Board::new(Layout::Points, OFF_COLUMN + 1, 2, cells)
}

pub fn fill(rules: &Backgammon, at: &Position, board: &mut Board) {
    let stack = |seat, slot| Stack::of(at.checkers.count(seat, slot), "checker", Some(seat));
    let on_points = (1..BAR).map(|it| stack(Seat::Zero, it).or(stack(Seat::One, BAR - it)));
    let beside = Seat::BOTH.map(|seat| [stack(seat, BAR), stack(seat, OFF)]).into_iter().flatten();
    for (cell, stack) in board.cells.iter_mut().zip(on_points.chain(beside)) {
        cell.stack = stack;
    }
    board.dice.clear();
    if let Phase::Moving(dice) = at.phase {
        board.dice.extend(dice.each());
    }
    board.cube = rules.has_cube().then_some(Cube {
        value: at.cube.value(),
        owner: at.cube.owner(),
        offered: at.phase.has_offer(),
    });
    board.score = rules.is_match().then_some(Score {
        points: at.score,
        match_length: rules.match_length,
        crawford: at.crawford,
    });
    board.pips = Some(Seat::BOTH.map(|seat| at.checkers.pips(seat)));
}

pub fn path(at: &Position, actions: &[Action]) -> MovePath {
    let kind = match actions {
        [NO_MOVE] => MoveKind::Pass,
        &[word] if Step::of(word).is_none() => MoveKind::Cube,
        _ => MoveKind::Ordinary,
    };
    let mut path = MovePath { kind, ..MovePath::default() };
    for step in actions.iter().filter_map(|&action| Step::of(action)) {
        let (from, to) = (cell_name(at.seat, step.from), cell_name(at.seat, step.to()));
        let hits = at.checkers.is_blot(at.seat, step.to()) && !path.captures.contains(&to);
        let mut effect = HopEffect::capturing(hits.then(|| to.clone()));
        effect.die = Some(step.die);
        path.push(from, to, effect);
    }
    path
}

fn cell_name(seat: Seat, slot: u8) -> String {
    match (slot, seat) {
        (BAR, _) => format!("{seat}/bar"),
        (OFF, _) => format!("{seat}/off"),
        (_, Seat::Zero) => slot.to_string(),
        (_, Seat::One) => (BAR - slot).to_string(),
    }
}
