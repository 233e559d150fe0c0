//! Chess and draughts as text.

use std::iter::repeat_n;

use boardhouse_core::{Cell, Colour, Seat, Stack};

use super::{BLANK, Spot, spot, walled};
use crate::Scene;
use crate::words::initial;

pub fn draw(scene: &Scene) -> Vec<String> {
    let mut lines = grid(scene, |cell| square(scene, cell));
    let Some((files, ranks)) = scene.files_and_ranks() else {
        // A piece would hide its square's number, so the numbers get a board of their own.
        for (line, numbers) in lines.iter_mut().zip(grid(scene, |cell| spot(&cell.name))) {
            line.extend(["  ", &numbers]);
        }
        return lines;
    };
    let width = ranks.iter().map(|rank| rank.len()).max().unwrap_or(0);
    lines.push(walled(' ', files.into_iter().map(spot)));
    let margin = [""].into_iter().chain(ranks.into_iter().rev()).chain(["", ""]);
    for (line, rank) in lines.iter_mut().zip(margin) {
        line.insert(0, ' ');
        line.insert_str(0, rank);
        (rank.len()..width).for_each(|_| line.insert(0, ' '));
    }
    lines.extend(Seat::BOTH.into_iter().filter_map(|seat| scene.holdings(seat)));
    lines
}

/// A framed board.
fn grid(scene: &Scene, spot_of: impl Fn(&Cell) -> Spot) -> Vec<String> {
    let (places, columns) = (scene.places(), scene.board.columns.into());
    let edge = || walled('+', repeat_n(['-'; 3], columns));
    let line = |row: &[Option<&Cell>]| walled('|', row.iter().map(|it| it.map_or(BLANK, &spot_of)));
    [edge()].into_iter().chain(places.chunks(columns).rev().map(line)).chain([edge()]).collect()
}

fn square(scene: &Scene, cell: &Cell) -> Spot {
    let symbol = match cell.stack {
        Some(stack) => letter(scene, stack),
        None if scene.was_captured(cell) => 'x',
        None => '.',
    };
    if scene.was_visited(cell) { ['(', symbol, ')'] } else { [' ', symbol, ' '] }
}

fn letter(scene: &Scene, stack: Stack) -> char {
    match (stack.piece, scene.colour(stack.seat) == Some(Colour::Dark)) {
        ("man", false) => 'w',
        ("man", true) => 'b',
        ("crowned", false) => 'W',
        ("crowned", true) => 'B',
        (piece, false) => initial(piece),
        (piece, true) => initial(piece).to_ascii_lowercase(),
    }
}
