//! Mancala as a picture.

use boardhouse_core::{Cell, CellKind};
use svg::Node;
use svg::node::element::{Group, Rectangle};

use super::shapes::{Point, at, bold, circle, coordinate, outlined, rectangle, text};
use super::{Drawing, palette};
use crate::Scene;
use crate::scene::count;

const MARGIN: f32 = 44.;
/// From the picture's side to the first column.
const INSET: f32 = 36.;
const COLUMN: f32 = 124.;
const RADIUS: f32 = 54.;
const HEIGHT: f32 = 372.;
const MIDDLE: f32 = MARGIN + HEIGHT / 2.;
/// From the middle of the board to the centre of a pit, and to that of a store's round end.
const ROW_OFFSET: f32 = 78.;

const WOOD: &str = "#c99a66";
const HOLLOW: &str = "#7d5434";
const HOLLOW_SHADE: &str = "#5a3a23";
const HOLLOW_LIP: &str = "#e3bf90";
pub const SEEDS: [&str; 5] = ["#f6ecd4", "#6fb7ac", "#f0bd4c", "#e2795a", "#a9c8e8"];

pub fn draw(scene: &Scene) -> Drawing {
    let width = COLUMN * f32::from(scene.board.columns) + 2. * INSET;
    let slab = |top, fill| rectangle((18., top), width - 36., HEIGHT, fill).set("rx", 76);
    let mut content = Group::new().add(slab(MARGIN + 5., palette::RECESS)).add(slab(MARGIN, WOOD));
    for cell in &scene.board.cells {
        let x = INSET + COLUMN * (f32::from(cell.column) + 0.5);
        let outward = if cell.row == 0 { 1. } else { -1. };
        let is_store = cell.kind == CellKind::Store;
        let (offset, stretch) = if is_store { (0., ROW_OFFSET) } else { (ROW_OFFSET, 0.) };
        let tally = (0., outward * (stretch + RADIUS + 27.));
        content.append(
            (scene.cell_group(cell, (x, MIDDLE + outward * offset)))
                .add(hollow(scene, cell, stretch))
                .add(seeds(cell, stretch))
                .add(bold(tally, 28., palette::FRAME, &count(cell).to_string())),
        );
        let on_frame = (x, MIDDLE + outward * (HEIGHT + MARGIN + 4.) / 2.);
        content.append(match cell.owner.filter(|_| is_store) {
            Some(owner) if scene.mover() == Some(owner) => {
                bold(on_frame, 22., palette::GOLD, &scene.player(owner))
            }
            Some(owner) => text(on_frame, 22., palette::IVORY, &scene.player(owner)),
            None => coordinate(on_frame, &scene.label(cell)),
        });
    }
    Drawing { width, height: HEIGHT + 2. * MARGIN, content }
}

/// A circle whose halves are pulled `stretch` up and down.
fn capsule((x, y): Point, radius: f32, stretch: f32, fill: &str) -> Rectangle {
    let corner = (x - radius, y - radius - stretch);
    rectangle(corner, 2. * radius, 2. * (radius + stretch), fill).set("rx", radius)
}

/// A pit or a store, with a rim where the last move began, ended or captured.
fn hollow(scene: &Scene, cell: &Cell, stretch: f32) -> Group {
    let group = Group::new()
        .add(capsule((0., 3.), RADIUS, stretch, HOLLOW_LIP))
        .add(capsule((0., 0.), RADIUS, stretch, HOLLOW_SHADE))
        .add(capsule((0., 4.), RADIUS - 4., stretch, HOLLOW));
    let rim = |colour| outlined(capsule((0., 1.), RADIUS + 2., stretch, "none"), colour, 6.);
    if scene.was_captured(cell) {
        group.add(rim(palette::CAPTURE).set("data-mark", "capture"))
    } else if scene.last_move.hops.iter().any(|hop| hop.from == cell.name) {
        group.add(rim(palette::ARROW).set("stroke-dasharray", "4 12").set("data-mark", "hop"))
    } else if scene.was_visited(cell) {
        group.add(rim(palette::ARROW))
    } else {
        group
    }
}

/// Every seed of a cell. They shrink once they would not fit.
fn seeds(cell: &Cell, stretch: f32) -> Group {
    let total = usize::from(count(cell));
    // So that no two cells look alike.
    let variety = usize::from(cell.column) * 2 + usize::from(cell.row) * 7;
    let mut radius = 12.;
    while heap(radius, stretch, variety).count() < total {
        radius *= 0.96;
    }
    let mut group = at((0., 3.));
    for (index, place) in heap(radius, stretch, variety).take(total).enumerate() {
        let colour = SEEDS[(index + variety) % SEEDS.len()];
        let piece = cell.stack.map_or("", |stack| stack.piece);
        group.append(seed(place, radius, colour).set("data-piece", piece));
    }
    group
}

pub fn seed(place: Point, radius: f32, colour: &str) -> Group {
    let glint = circle((-0.3 * radius, -0.35 * radius), 0.28 * radius, "#fff");
    at(place)
        .add(outlined(circle((0., 0.), radius, colour), palette::FRAME, radius / 9.))
        .add(glint.set("opacity", 0.6))
}

/// The places for seeds of this radius within a hollow, from the middle out as in a sunflower.
fn heap(radius: f32, stretch: f32, turn: usize) -> impl Iterator<Item = Point> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    /// The spiral's growth, in seed radii, at which neighbours just touch.
    const SPACING: f32 = 1.2;
    let room = RADIUS - 5. - radius;
    (0..=u16::MAX)
        .map(f32::from)
        .map(move |index| {
            (SPACING * radius * (index + 0.4).sqrt(), index * GOLDEN_ANGLE + turn as f32)
        })
        .take_while(move |&(distance, _)| distance <= room + stretch)
        .map(|(distance, angle)| (distance * angle.cos(), distance * angle.sin()))
        .filter(move |&(x, y)| x.hypot((y.abs() - stretch).max(0.)) <= room)
}
