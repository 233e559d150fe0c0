//! Backgammon as text.

use boardhouse_core::{Cell, CellKind, Colour, Seat};

use crate::Scene;

/// The checkers that fit on a point. A taller stack ends with its count.
const HEIGHT: u8 = 5;

pub fn draw(scene: &Scene) -> Vec<String> {
    let edge = format!("+{}+", across(scene, 0, '+', |_| "---".into()));
    let numbers = |row| format!(" {}", across(scene, row, ' ', |cell| label(scene, cell)));
    let middle = |cell: &Cell| if cell.kind == CellKind::Bar { "bar" } else { "" }.to_owned();

    let mut lines = vec![numbers(1), edge.clone()];
    lines.extend(half(scene, 1, scene.near.other(), (1..=HEIGHT).collect()));
    lines.push(format!("|{}|", across(scene, 0, '|', middle)));
    lines.extend(half(scene, 0, scene.near, (1..=HEIGHT).rev().collect()));
    lines.extend([edge, numbers(0)]);
    lines.extend(dice_and_cube(scene));
    lines
}

/// One row of stacks, a line for each of the `levels`, with `seat`'s particulars beside it.
fn half(scene: &Scene, row: u8, seat: Seat, levels: Vec<u8>) -> Vec<String> {
    let mut notes = vec![format!("{}: {}", symbol(scene, Some(seat)), scene.player(seat))];
    notes.extend(scene.standing(seat));
    if let off @ 1.. = scene.borne_off(seat) {
        notes.push(format!("{off} off"));
    }
    notes.resize(levels.len(), String::new());
    let line = |(level, note)| {
        format!("|{}|  {note}", across(scene, row, '|', |cell| checker(scene, cell, level)))
    };
    levels.into_iter().zip(notes).map(line).collect()
}

/// Three characters for each point of a row and for the bar, which stands between two `wall`s.
fn across(scene: &Scene, row: u8, wall: char, text_of: impl Fn(&Cell) -> String) -> String {
    let cells = (0..scene.board.columns).filter_map(|column| scene.cell_at(column, row));
    let text = |cell: &Cell| match cell.kind {
        CellKind::Off => String::new(),
        CellKind::Bar => format!("{wall}{:3}{wall}", text_of(cell)),
        _ => format!("{:3}", text_of(cell)),
    };
    cells.map(text).collect()
}

fn label(scene: &Scene, cell: &Cell) -> String {
    format!("{:>2}", scene.label(cell))
}

fn checker(scene: &Scene, cell: &Cell, level: u8) -> String {
    match cell.stack {
        Some(stack) if level == HEIGHT && stack.count > HEIGHT => format!("{:>2}", stack.count),
        Some(stack) if level <= stack.count => format!(" {}", symbol(scene, stack.seat)),
        None if level == 1 && cell.kind == CellKind::Point => " .".into(),
        _ => String::new(),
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
