//! Backgammon as a picture.

use boardhouse_core::{Cell, CellKind, Seat};
use svg::Node;
use svg::node::element::Group;

use super::Drawing;
use super::dice::{self, cube, die};
use super::palette::{self, Paint, paint};
use super::pieces::checker;
use super::shapes::{
    Point, arrow, bold, capture_ring, circle, coordinate, outlined, polygon, rectangle, ring, text,
};
use crate::Scene;
use crate::scene::count;

const COLUMN: f32 = 66.;
const RADIUS: f32 = 30.;
/// The checkers that fit on a point without overlapping.
const FULL_POINT: u8 = 5;
const BAR_COLUMN: u8 = 6;

/// The cube's well, and the trays opposite it, have this much frame on both sides.
const WALL: f32 = 16.;
const LEFT: f32 = COLUMN + 2. * WALL;
const HALF_WIDTH: f32 = 6. * COLUMN;
const WIDTH: f32 = 2. * (LEFT + HALF_WIDTH) + COLUMN;
const TOP: f32 = 92.;
const FIELD_HEIGHT: f32 = 700.;
const MIDDLE: f32 = TOP + FIELD_HEIGHT / 2.;
const TRAY_HEIGHT: f32 = 310.;

pub fn draw(scene: &Scene) -> Drawing {
    let mut content = Group::new().add(field(scene)).add(last_move(scene));
    for cell in &scene.board.cells {
        let Some(stack) = cell.stack else { continue };
        let (group, paint) = (scene.cell_group(cell, base(cell)), paint(scene.colour(stack.seat)));
        content.append(match cell.kind {
            CellKind::Off => borne_off(group, cell, &paint),
            _ => stacked(group, cell, &paint),
        });
    }
    content.append(dice_and_cube(scene));
    for seat in Seat::BOTH {
        content.append(particulars(scene, seat));
    }
    Drawing { width: WIDTH, height: 2. * MIDDLE, content }
}

/// 1 if the cell's stack grows down the picture, and -1 if it grows up.
fn inward(cell: &Cell) -> f32 {
    if cell.row == 0 { -1. } else { 1. }
}

/// The middle of the edge on which a cell's stack stands.
fn base(cell: &Cell) -> Point {
    let beyond_wall = if cell.kind == CellKind::Off { WALL } else { 0. };
    let x = LEFT + COLUMN * (f32::from(cell.column) + 0.5) + beyond_wall;
    (x, MIDDLE - inward(cell) * FIELD_HEIGHT / 2.)
}

/// The middle of a seat's right-hand half of the board, where it throws its dice.
fn right_hand(scene: &Scene, seat: Seat) -> Point {
    let side = if seat == scene.near { 1. } else { -1. };
    ((WIDTH + side * (HALF_WIDTH + COLUMN)) / 2., MIDDLE)
}

/// The empty board, with its numbers.
fn field(scene: &Scene) -> Group {
    let mut group = Group::new()
        .add(rectangle((WALL, TOP), COLUMN, FIELD_HEIGHT, palette::BAR).set("rx", 8))
        .add(rectangle((LEFT, TOP), WIDTH - 2. * LEFT, FIELD_HEIGHT, palette::MAPLE))
        .add(rectangle((LEFT + HALF_WIDTH, TOP), COLUMN, FIELD_HEIGHT, palette::BAR));
    for cell in &scene.board.cells {
        let ((x, y), inward) = (base(cell), inward(cell));
        if cell.kind == CellKind::Off {
            let corner = (x - COLUMN / 2., y.min(y + inward * TRAY_HEIGHT));
            group.append(rectangle(corner, COLUMN, TRAY_HEIGHT, palette::BAR).set("rx", 8));
        } else if cell.kind == CellKind::Point {
            let index = cell.column + cell.row + u8::from(cell.column > BAR_COLUMN);
            let colour = [palette::TEAL, palette::WALNUT][usize::from(index % 2)];
            let tip = (x, y + inward * 2. * RADIUS * f32::from(FULL_POINT));
            group.append(polygon(&[(x - RADIUS - 1., y), tip, (x + RADIUS + 1., y)], colour));
            group.append(coordinate((x, y - inward * 20.), &scene.label(cell)));
        }
    }
    group
}

/// How far from its cell's base a checker's centre lies, down the picture. Level 0 is the lowest.
fn rise(cell: &Cell, level: u8) -> f32 {
    let gaps = f32::from(FULL_POINT - 1);
    let step = 2. * RADIUS * gaps / gaps.max(f32::from(count(cell)) - 1.).max(level.into());
    let top = RADIUS + 2. * RADIUS * gaps;
    inward(cell)
        * match cell.kind {
            CellKind::Off => 13. + 20. * f32::from(level),
            // Hit checkers wait near the middle, where they are not taken for a point's.
            CellKind::Bar => top - step * f32::from(level),
            _ => RADIUS + step * f32::from(level),
        }
}

fn stacked(mut group: Group, cell: &Cell, paint: &Paint) -> Group {
    let total = count(cell);
    for level in 0..total {
        group.append(checker((0., rise(cell, level)), RADIUS, paint));
    }
    if total > FULL_POINT {
        group.append(bold((0., rise(cell, total - 1)), 24., paint.ink, &total.to_string()));
    }
    group
}

/// Checkers on edge in their tray, and their count.
fn borne_off(mut group: Group, cell: &Cell, paint: &Paint) -> Group {
    for level in 0..count(cell) {
        let edge =
            rectangle((2. - RADIUS, rise(cell, level) - 8.), 2. * RADIUS - 4., 16., paint.body);
        group.append(outlined(edge, paint.outline, 2.).set("rx", 5).set("data-piece", "checker"));
    }
    group.add(text((0., -inward(cell) * 20.), 22., palette::IVORY, &format!("{} off", count(cell))))
}

/// An arrow for each die, from where the checker stood to where it landed.
fn last_move(scene: &Scene) -> Group {
    let place = |cell: &Cell, level| (base(cell).0, base(cell).1 + rise(cell, level));
    let hops = &scene.last_move.hops;
    let mut group = Group::new();
    for (index, hop) in hops.iter().enumerate() {
        let Some((from, to)) = scene.board.cell(&hop.from).zip(scene.board.cell(&hop.to)) else {
            continue;
        };
        // The height of a stack just after this hop, from its height now and the later hops.
        let height = |cell: &Cell| {
            let later = &hops[index + 1..];
            let left = later.iter().filter(|hop| hop.from == cell.name).count() as u8;
            let arrived = later.iter().filter(|hop| hop.to == cell.name).count() as u8;
            (count(cell) + left).saturating_sub(arrived)
        };
        let start = place(from, height(from));
        if count(from) <= height(from) && !hops[..index].iter().any(|hop| hop.to == from.name) {
            group.append(circle(start, RADIUS - 2., palette::ARROW).set("opacity", 0.25));
        }
        if to.kind == CellKind::Off {
            let tray = (WIDTH - LEFT + WALL / 2., start.1 + inward(to) * 3. * RADIUS);
            group.append(arrow(start, (start.0, tray.1), tray, 0.));
            continue;
        }
        let end = place(to, height(to).saturating_sub(1));
        let is_there = count(to) >= height(to);
        if scene.was_captured(to) && height(to) == 1 {
            group.append(capture_ring(end, RADIUS + 2.));
        } else if is_there {
            group.append(ring(end, RADIUS + 2., palette::GOLD, 6.));
        }
        // Along one row, the arrow arches over the checkers between.
        let arch = inward(to) * (110. + 0.25 * (end.0 - start.0).abs());
        let over = ((start.0 + end.0) / 2., (start.1 + end.1) / 2. + arch);
        let via = if from.row == to.row { over } else { start };
        group.append(arrow(start, via, end, if is_there { RADIUS + 6. } else { 0. }));
    }
    group
}

fn dice_and_cube(scene: &Scene) -> Group {
    const PITCH: f32 = dice::SIZE + 16.;
    let mut group = Group::new();
    let (x, y) = right_hand(scene, scene.mover().unwrap_or(scene.near));
    let first = x - PITCH * (scene.board.dice.len() as f32 - 1.) / 2.;
    for (index, &value) in scene.board.dice.iter().enumerate() {
        let centre = (first + PITCH * index as f32, y);
        group.append(die(centre, value, &paint(scene.colour(scene.mover()))));
    }
    let Some(stakes) = scene.board.cube else { return group };
    if stakes.offered {
        return group.add(cube((x, y), 2 * u32::from(stakes.value)));
    }
    let side = stakes.owner.map_or(0., |owner| if owner == scene.near { 1. } else { -1. });
    let in_well = (LEFT / 2., MIDDLE + side * (FIELD_HEIGHT - COLUMN) / 2.);
    group.add(cube(in_well, stakes.value.into()))
}

/// A seat's name, pips and score, on its side of the frame.
fn particulars(scene: &Scene, seat: Seat) -> Group {
    let y = if seat == scene.near { 2. * MIDDLE - 32. } else { 32. };
    let paint = paint(scene.colour(Some(seat)));
    let mut standing = scene.standing(seat);
    standing.extend(scene.is_crawford().then(|| "Crawford game".into()));
    let name = text((LEFT + 36., y), 24., palette::IVORY, &scene.player(seat));
    let standing = text((WIDTH - LEFT, y), 24., palette::IVORY, &standing.join(" \u{b7} "));
    Group::new()
        .add(outlined(circle((LEFT + 13., y), 12., paint.body), palette::LABEL, 2.))
        .add(name.set("text-anchor", "start"))
        .add(standing.set("text-anchor", "end"))
}
