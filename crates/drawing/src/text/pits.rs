//! Mancala as text.

use boardhouse_core::Cell;

use crate::Scene;
use crate::scene::count;

pub fn draw(scene: &Scene) -> Vec<String> {
    let last = scene.board.columns - 1;
    let pits = |row, text_of: &dyn Fn(&Cell) -> String, wall: &str| {
        let pit = |column| scene.cell_at(column, row).map_or(String::new(), text_of);
        (1..last).map(|column| format!("{:>3} {wall}", pit(column))).collect::<String>()
    };
    let seeds = |row| format!("|    |{}    |", pits(row, &|pit| count(pit).to_string(), "|"));
    let numbers = |row| format!("      {}", pits(row, &|pit| scene.label(pit), " "));
    let store = |column, row| scene.cell_at(column, row).map_or(0, count);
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
