//! Crazyhouse's pockets and three-check's counts, in a column beside the board.

use boardhouse_core::Seat;
use svg::Node;
use svg::node::element::{Group, Title};

use super::pieces::piece;
use super::shapes::{Point, bold, circle, rectangle, ring};
use super::{Drawing, palette};
use crate::Scene;

const WIDTH: f32 = 96.;
/// The height of one kind of piece, or of one check.
const SLOT: f32 = 78.;
const CHECKS_TO_WIN: u8 = 3;

/// Adds the column to a board with this `margin`, if the game has one.
pub fn add(scene: &Scene, mut drawing: Drawing, margin: f32) -> Drawing {
    let Drawing { width, height, .. } = drawing;
    for seat in Seat::BOTH {
        let Some(words) = scene.holdings(seat) else { return drawing };
        // Each seat's slots begin at its own edge.
        let slot = |index: u8| {
            let from_edge = margin + SLOT * (f32::from(index) + 0.5);
            let y = if seat == scene.near { height - from_edge } else { from_edge };
            (width + (WIDTH - margin) / 2., y)
        };
        let group = match scene.board.checks {
            Some(given) => checks(given[seat], slot),
            None => pocket(scene, seat, slot),
        };
        drawing.content.append(group.add(Title::new(words)));
    }
    Drawing { width: width + WIDTH, ..drawing }
}

fn checks(given: u8, slot: impl Fn(u8) -> Point) -> Group {
    let mut group = Group::new();
    for index in 0..CHECKS_TO_WIN {
        if index < given {
            group.append(circle(slot(index), 28., palette::CAPTURE).set("data-mark", "check"));
            group.append(bold(slot(index), 44., palette::IVORY, "+"));
        } else {
            group.append(ring(slot(index), 26., palette::LABEL, 3.));
        }
    }
    group
}

fn pocket(scene: &Scene, seat: Seat, slot: impl Fn(u8) -> Point) -> Group {
    let mut group = Group::new();
    for cell in scene.board.pockets.iter().filter(|cell| cell.owner == Some(seat)) {
        let (x, y) = slot(cell.column);
        let fill = if cell.stack.is_some() { palette::WALNUT } else { palette::RECESS };
        group.append(rectangle((x - 37., y - 37.), 74., 74., fill).set("rx", 10));
        let Some(stack) = cell.stack else { continue };
        let figure = piece(stack.piece, &palette::paint(scene.colour(stack.seat)));
        let small = Group::new().set("transform", "scale(0.74)").add(figure);
        group.append(scene.cell_group(cell, (x, y)).add(small));
        if stack.count > 1 {
            group.append(circle((x + 32., y + 22.), 17., palette::CAPTURE));
            group.append(bold((x + 32., y + 22.), 22., palette::IVORY, &stack.count.to_string()));
        }
    }
    group
}
