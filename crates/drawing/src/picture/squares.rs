//! Chess and draughts as a picture.

use boardhouse_core::{Cell, CellKind, MoveKind};
use svg::Node;
use svg::node::element::{Group, Rectangle};

use super::pieces::piece;
use super::shapes::{Point, arrow, bold, capture_ring, coordinate, cross, outlined, rectangle};
use super::{Drawing, holdings, palette};
use crate::Scene;

const SQUARE: f32 = 100.;
const MARGIN: f32 = 44.;

pub fn draw(scene: &Scene) -> Drawing {
    let board = &scene.board;
    let (width, height) = (SQUARE * f32::from(board.columns), SQUARE * f32::from(board.rows));
    let mut content = Group::new().add(rectangle((MARGIN, MARGIN), width, height, palette::MAPLE));
    for cell in &board.cells {
        content.append(square(scene, cell));
    }
    for cell in board.goal.iter().filter_map(|name| board.cell(name)) {
        let (x, y) = centre(scene, cell);
        let inset = rectangle((x - 45., y - 45.), 90., 90., "none").set("rx", 8);
        content.append(outlined(inset, palette::TEAL, 5.).set("data-mark", "goal"));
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
        content.append(group.add(piece(stack.piece, &palette::paint(scene.colour(stack.seat)))));
    }
    let drawing = Drawing { width: width + 2. * MARGIN, height: height + 2. * MARGIN, content };
    holdings::add(scene, drawing, MARGIN)
}

fn centre(scene: &Scene, cell: &Cell) -> Point {
    (middle(cell.column), middle(scene.board.rows - 1 - cell.row))
}

/// The middle of the square that is `index` squares from the left or from the top.
fn middle(index: u8) -> f32 {
    MARGIN + SQUARE * (f32::from(index) + 0.5)
}

fn square(scene: &Scene, cell: &Cell) -> Rectangle {
    let fill = match (cell.kind == CellKind::DarkSquare, scene.was_visited(cell)) {
        (false, false) => palette::MAPLE,
        (false, true) => palette::LIT_MAPLE,
        (true, false) => palette::WALNUT,
        (true, true) => palette::LIT_WALNUT,
    };
    let (x, y) = centre(scene, cell);
    rectangle((x - SQUARE / 2., y - SQUARE / 2.), SQUARE, SQUARE, fill)
}

/// Files and ranks on the frame, or else each square's number in its corner.
fn coordinates(scene: &Scene) -> Group {
    let mut group = Group::new();
    let Some((files, ranks)) = scene.files_and_ranks() else {
        let arrows = arrows(scene);
        for cell in &scene.board.cells {
            let (x, y) = centre(scene, cell);
            let top_left = (x - SQUARE / 2., y - SQUARE / 2.);
            let is_crossed = arrows.iter().any(|&(from, to)| lies_between(top_left, from, to));
            let aside = if is_crossed { 37. } else { -37. };
            group.append(bold((x + aside, y - 40.), 16., palette::FRAME, &cell.name));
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

fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

fn lies_between(point: Point, from: Point, to: Point) -> bool {
    distance(from, point) + distance(point, to) < distance(from, to) + 0.5
}

/// The hops of the first piece that moved. In castling, the rook's arrow would cross the king's.
/// A drop has none.
fn arrows(scene: &Scene) -> Vec<(Point, Point)> {
    let place = |name| scene.board.cell(name).map(|cell| centre(scene, cell));
    let mut arrows: Vec<(Point, Point)> = Vec::new();
    for hop in scene.last_move.hops.iter().filter(|_| scene.last_move.kind != MoveKind::Drop) {
        let Some((from, to)) = place(&hop.from).zip(place(&hop.to)) else { continue };
        // In Chess960 a king may castle without moving.
        if from != to && arrows.last().is_none_or(|&(_, reached)| reached == from) {
            arrows.push((from, to));
        }
    }
    arrows
}

fn last_move(scene: &Scene) -> Group {
    let mut group = Group::new();
    for (from, to) in arrows(scene) {
        let longer_side = (to.0 - from.0).abs().max((to.1 - from.1).abs());
        let to_edge = SQUARE / 2. * distance(from, to) / longer_side;
        group.append(arrow(from, from, to, (to_edge - 4.).min(48.)));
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
