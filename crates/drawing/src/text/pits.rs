//! Mancala as text.

use boardhouse_core::Cell;

use crate::Scene;
use crate::scene::count;

pub fn draw(scene: &Scene) -> Vec<String> {
    let last = scene.board.columns - 1;
    let places = scene.places();
    let cell_at = |column: u8, row: u8| places[usize::from(row * scene.board.columns + column)];
    let pits = |row, text_of: &dyn Fn(&Cell) -> String, wall: &str| {
        let mut line = String::with_capacity(80);
        for text in (1..last).map(|column| cell_at(column, row).map_or(String::new(), text_of)) {
            line.extend([&"   "[text.len()..], &text, " ", wall]);
        }
        line
    };
    let seeds = |row| format!("|    |{}    |", pits(row, &|pit| count(pit).to_string(), "|"));
    let numbers = |row| format!("      {}", pits(row, &|pit| scene.label(pit), " "));
    let store = |column, row| cell_at(column, row).map_or(0, count);
    let rule = |cells: u8| format!("+{}", "----+".repeat(cells.into()));
    vec![
        format!("{} <- {}", numbers(1), scene.player(scene.near.other())),
        rule(last + 1),
        seeds(1),
        format!("|{:>3} {}{:>3} |", store(0, 1), rule(last - 1), store(last, 0)),
        seeds(0),
        rule(last + 1),
        format!("{} {} ->", numbers(0), scene.player(scene.near)),
    ]
}
