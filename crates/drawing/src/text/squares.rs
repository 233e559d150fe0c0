//! Chess and draughts as text.

use boardhouse_core::{Cell, Colour, Seat, Stack};

use crate::Scene;
use crate::words::initial;

pub fn draw(scene: &Scene) -> Vec<String> {
    let pieces = grid(scene, |cell| square(scene, cell));
    let Some((files, ranks)) = scene.files_and_ranks() else {
        // A piece would hide its square's number, so the numbers get a board of their own.
        let numbers = grid(scene, |cell| format!("{:>2} ", cell.name));
        return pieces
            .iter()
            .zip(numbers)
            .map(|(left, right)| format!("{left}  {right}"))
            .collect();
    };
    let width = ranks.iter().map(|rank| rank.len()).max().unwrap_or(0);
    let margin = [""].into_iter().chain(ranks.into_iter().rev()).chain([""]);
    let mut lines: Vec<_> =
        margin.zip(pieces).map(|(rank, line)| format!("{rank:>width$} {line}")).collect();
    let files: String = files.iter().map(|file| format!("{file:^3}")).collect();
    lines.push(format!("{:width$}  {files}", ""));
    lines.extend(Seat::BOTH.into_iter().filter_map(|seat| scene.holdings(seat)));
    lines
}

/// A framed board with three characters for each square.
fn grid(scene: &Scene, text_of: impl Fn(&Cell) -> String) -> Vec<String> {
    let edge = format!("+{}+", "---".repeat(scene.board.columns.into()));
    let mut lines = vec![edge.clone()];
    for row in (0..scene.board.rows).rev() {
        let squares: String = (0..scene.board.columns)
            .map(|column| scene.cell_at(column, row).map_or("   ".into(), &text_of))
            .collect();
        lines.push(format!("|{squares}|"));
    }
    lines.push(edge);
    lines
}

fn square(scene: &Scene, cell: &Cell) -> String {
    let symbol = match cell.stack {
        Some(stack) => letter(scene, stack),
        None if scene.was_captured(cell) => 'x',
        None => '.',
    };
    if scene.was_visited(cell) { format!("({symbol})") } else { format!(" {symbol} ") }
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
