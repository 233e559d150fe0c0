//! Backgammon as text.

use boardhouse_core::{Cell, CellKind, Colour, Seat};

use super::{BLANK, Spot, spot};
use crate::Scene;

/// The checkers that fit on a point. A taller stack ends with its count.
const HEIGHT: u8 = 5;

pub fn draw(scene: &Scene) -> Vec<String> {
    let places = scene.places();
    let (near, far) = places.split_at(scene.board.columns.into());
    let edge = across(near, '+', |_| ['-'; 3]);
    let numbers = |row| across(row, ' ', |cell| spot(&scene.label(cell)));
    let middle = |cell: &Cell| if cell.kind == CellKind::Bar { ['b', 'a', 'r'] } else { BLANK };

    let mut lines = vec![numbers(far), edge.clone()];
    lines.extend(half(scene, far, scene.near.other(), (1..=HEIGHT).collect()));
    lines.push(across(near, '|', middle));
    lines.extend(half(scene, near, scene.near, (1..=HEIGHT).rev().collect()));
    lines.extend([edge, numbers(near)]);
    lines.extend(dice_and_cube(scene));
    lines
}

/// One row of stacks, a line for each of the `levels`, with `seat`'s particulars beside it.
fn half(scene: &Scene, row: &[Option<&Cell>], seat: Seat, levels: Vec<u8>) -> Vec<String> {
    let mut notes = vec![format!("{}: {}", symbol(scene, Some(seat)), scene.player(seat))];
    notes.extend(scene.standing(seat));
    if let off @ 1.. = scene.borne_off(seat) {
        notes.push(format!("{off} off"));
    }
    notes.resize(levels.len(), String::new());
    let line = |(level, note): (u8, String)| {
        across(row, '|', |cell| checker(scene, cell, level)) + "  " + &note
    };
    levels.into_iter().zip(notes).map(line).collect()
}

/// A spot for each point of a row and for the bar, with a `wall` at each end and beside the bar.
fn across(row: &[Option<&Cell>], wall: char, spot_of: impl Fn(&Cell) -> Spot) -> String {
    let mut line = String::with_capacity(80);
    line.push(wall);
    for cell in row.iter().flatten() {
        match cell.kind {
            CellKind::Off => {}
            CellKind::Bar => line.extend([wall].into_iter().chain(spot_of(cell)).chain([wall])),
            _ => line.extend(spot_of(cell)),
        }
    }
    line.push(wall);
    line
}

fn checker(scene: &Scene, cell: &Cell, level: u8) -> Spot {
    match cell.stack {
        Some(stack) if level == HEIGHT && stack.count > HEIGHT => spot(&stack.count.to_string()),
        Some(stack) if level <= stack.count => [' ', symbol(scene, stack.seat), ' '],
        None if level == 1 && cell.kind == CellKind::Point => spot("."),
        _ => BLANK,
    }
}

fn symbol(scene: &Scene, seat: Option<Seat>) -> char {
    if scene.colour(seat) == Some(Colour::Dark) { 'X' } else { 'O' }
}

fn dice_and_cube(scene: &Scene) -> Option<String> {
    let mut parts = Vec::new();
    if !scene.board.dice.is_empty() {
        let dice: Vec<_> = scene.board.dice.iter().map(u8::to_string).collect();
        parts.push(format!("Dice: {}", dice.join(" ")));
    }
    if let Some(cube) = scene.board.cube {
        let state = match cube.owner {
            _ if cube.offered => format!("offered at {}", 2 * u32::from(cube.value)),
            Some(owner) => format!("owned by {}", scene.player(owner)),
            None => "centred".into(),
        };
        parts.push(format!("Cube: {}, {state}", cube.value));
    }
    if scene.is_crawford() {
        parts.push("Crawford game".into());
    }
    (!parts.is_empty()).then(|| parts.join("   "))
}
