//! Chess and draughts as a picture.

use boardhouse_core::{Cell, CellKind};
use svg::Node;
use svg::node::element::{Group, Rectangle};

use super::pieces::piece;
use super::shapes::{Point, arrow, bold, capture_ring, coordinate, cross, rectangle};
use super::{Drawing, palette};
use crate::Scene;

const SQUARE: f32 = 100.;
const MARGIN: f32 = 44.;

pub fn draw(scene: &Scene) -> Drawing {
    let board = &scene.board;
    let (width, height) = (SQUARE * f32::from(board.columns), SQUARE * f32::from(board.rows));
    let mut content = Group::new().add(rectangle((MARGIN, MARGIN), width, height, palette::MAPLE));
    for cell in &board.cells {
        content.append(patch(scene, cell, SQUARE, SQUARE));
    }
    content.append(last_move(scene));
    content.append(coordinates(scene));
    for cell in &board.cells {
        let Some(stack) = cell.stack else { continue };
        let mut group = scene.cell_group(cell, centre(scene, cell));
        if scene.was_captured(cell) && !scene.was_visited(cell) {
            // It has been jumped, and leaves when the move is over.
            group.assign("opacity", 0.45);
        }
        content.append(group.add(piece(stack.piece, scene.colour(stack.seat))));
    }
    Drawing { width: width + 2. * MARGIN, height: height + 2. * MARGIN, content }
}

fn centre(scene: &Scene, cell: &Cell) -> Point {
    (middle(cell.column), middle(scene.board.rows - 1 - cell.row))
}

/// The middle of the square that is `index` squares from the left or from the top.
fn middle(index: u8) -> f32 {
    MARGIN + SQUARE * (f32::from(index) + 0.5)
}

/// A square, or a part of it that begins at its top left corner.
fn patch(scene: &Scene, cell: &Cell, width: f32, height: f32) -> Rectangle {
    let fill = match (cell.kind == CellKind::DarkSquare, scene.was_visited(cell)) {
        (false, false) => palette::MAPLE,
        (false, true) => palette::LIT_MAPLE,
        (true, false) => palette::WALNUT,
        (true, true) => palette::LIT_WALNUT,
    };
    let (x, y) = centre(scene, cell);
    rectangle((x - SQUARE / 2., y - SQUARE / 2.), width, height, fill)
}

/// Files and ranks on the frame, or else each square's number in its corner.
fn coordinates(scene: &Scene) -> Group {
    let mut group = Group::new();
    let Some((files, ranks)) = scene.files_and_ranks() else {
        for cell in &scene.board.cells {
            let (x, y) = centre(scene, cell);
            // A diagonal arrow would run through the number.
            group.append(patch(scene, cell, 26., 20.));
            group.append(bold((x - 36., y - 39.), 17., palette::FRAME, &cell.name));
        }
        return group;
    };
    let below = 1.5 * MARGIN + SQUARE * f32::from(scene.board.rows);
    for (column, file) in (0..).zip(files) {
        group.append(coordinate((middle(column), below), file));
    }
    for (from_top, rank) in (0..).zip(ranks.into_iter().rev()) {
        group.append(coordinate((MARGIN / 2., middle(from_top)), rank));
    }
    group
}

fn last_move(scene: &Scene) -> Group {
    let mut group = Group::new();
    let place = |name| scene.board.cell(name).map(|cell| centre(scene, cell));
    for hop in &scene.last_move.hops {
        let Some((from, to)) = place(&hop.from).zip(place(&hop.to)) else { continue };
        let is_occupied = scene.board.cell(&hop.to).is_some_and(|cell| cell.stack.is_some());
        group.append(arrow(from, from, to, if is_occupied { 44. } else { 8. }));
    }
    for cell in scene.board.cells.iter().filter(|cell| scene.was_captured(cell)) {
        if cell.stack.is_some() && scene.was_visited(cell) {
            group.append(capture_ring(centre(scene, cell), 46.));
        } else {
            group.append(cross(centre(scene, cell)));
        }
    }
    group
}
