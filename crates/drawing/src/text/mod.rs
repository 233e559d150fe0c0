//! Boards as text. It is plain ASCII, so that it lines up in every terminal and log.

mod pits;
mod points;
mod squares;

use boardhouse_core::Layout;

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
}
