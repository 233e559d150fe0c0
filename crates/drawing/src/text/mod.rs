//! Boards as text. It is plain ASCII, so that it lines up in every terminal and log.

mod pits;
mod points;
mod squares;

use boardhouse_core::{Cell, Layout};

use crate::Scene;

impl Scene {
    /// The board and, on the last line, whose turn it is. There is no final newline.
    pub fn text(&self) -> String {
        let mut lines = match self.board.layout {
            Layout::Pits => pits::draw(self),
            Layout::Points => points::draw(self),
            _ => squares::draw(self),
        };
        lines.push(self.caption());
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    /// What lies at each place of the grid, row after row.
    fn places(&self) -> Vec<Option<&Cell>> {
        let columns = usize::from(self.board.columns);
        let mut places = vec![None; columns * usize::from(self.board.rows)];
        for cell in &self.board.cells {
            places[usize::from(cell.row) * columns + usize::from(cell.column)] = Some(cell);
        }
        places
    }
}

/// What is drawn for one cell. Formatting each as a string would take most of the time.
type Spot = [char; 3];

const BLANK: Spot = [' '; 3];

/// A text of at most two characters, against the spot's middle.
fn spot(text: &str) -> Spot {
    let mut last_first = text.chars().rev();
    let [units, tens] = [(); 2].map(|()| last_first.next().unwrap_or(' '));
    [tens, units, ' ']
}

/// Spots in a row, between two `wall`s.
fn walled(wall: char, spots: impl Iterator<Item = Spot>) -> String {
    let mut line = String::with_capacity(80);
    line.push(wall);
    spots.for_each(|spot| line.extend(spot));
    line.push(wall);
    line
}
