//! Chess and draughts as text.

use boardhouse_core::{Cell, Colour, Seat, Stack};

use crate::Scene;
use crate::words::initial;

pub fn draw(scene: &Scene) -> Vec<String> {
    let pieces = grid(scene, |cell| square(scene, cell));
    let Some((files, ranks)) = scene.files_and_ranks() else {
        // A piece would hide its square's number, so the numbers get a board of their own.
        let numbers = grid(scene, number);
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
fn grid(scene: &Scene, text_of: impl Fn(&Cell) -> [char; 3]) -> Vec<String> {
    let (columns, rows) = (usize::from(scene.board.columns), usize::from(scene.board.rows));
    let mut squares = vec![[' '; 3]; columns * rows];
    for cell in &scene.board.cells {
        squares[usize::from(cell.row) * columns + usize::from(cell.column)] = text_of(cell);
    }
    let edge = format!("+{}+", "---".repeat(columns));
    let line = |row: &[[char; 3]]| ['|'].iter().chain(row.as_flattened()).chain(&['|']).collect();
    [edge.clone()]
        .into_iter()
        .chain(squares.chunks(columns).rev().map(line))
        .chain([edge])
        .collect()
}

fn square(scene: &Scene, cell: &Cell) -> [char; 3] {
    let symbol = match cell.stack {
        Some(stack) => letter(scene, stack),
        None if scene.was_captured(cell) => 'x',
        None => '.',
    };
    if scene.was_visited(cell) { ['(', symbol, ')'] } else { [' ', symbol, ' '] }
}

/// A square's number, which has one or two digits.
fn number(cell: &Cell) -> [char; 3] {
    let mut digits = cell.name.chars().rev();
    let [ones, tens] = [digits.next(), digits.next()].map(|digit| digit.unwrap_or(' '));
    [tens, ones, ' ']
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
