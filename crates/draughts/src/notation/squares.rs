//! The names of squares.

use boardhouse_core::excerpt;

use crate::Draughts;
use crate::geometry::{Grid, Square};
use crate::rule_set::Naming;

impl Draughts {
    /// How many columns lie between two squares of a row.
    fn spacing(&self) -> u8 {
        if self.rules.grid == Grid::AllEight { 1 } else { 2 }
    }

    pub(super) fn num_squares(&self) -> u8 {
        self.rules.grid.size().pow(2) / self.spacing()
    }

    /// A square's number. Where a file numbers the squares of an algebraic variant, it starts at
    /// the top left.
    #[inline]
    fn number(&self, square: Square) -> u8 {
        let (size, (column, row)) = (self.rules.grid.size(), self.rules.grid.place(square));
        let index = match self.rules.naming {
            Naming::NumbersFromBottomRight => row * size + (size - 1 - column),
            _ => (size - 1 - row) * size + column,
        };
        1 + if self.spacing() == 2 { index / 2 } else { index }
    }

    pub(super) fn numbered(&self, number: u8) -> Option<Square> {
        let (grid, spacing) = (self.rules.grid, self.spacing() as i8);
        let index = (1..=self.num_squares()).contains(&number).then(|| number as i8 - 1)? * spacing;
        let size = grid.size() as i8;
        (index..index + spacing).find_map(|index| match self.rules.naming {
            Naming::NumbersFromBottomRight => grid.square_at(size - 1 - index % size, index / size),
            _ => grid.square_at(index % size, size - 1 - index / size),
        })
    }

    /// Sorts squares by name: numbers ascending, or a1, a3, ... h8.
    #[inline]
    pub(crate) fn place_in_order(&self, square: Square) -> u8 {
        match self.rules.naming {
            Naming::Algebraic => square % 8 * 8 + square / 8,
            _ => self.number(square),
        }
    }

    /// A square's name as one or two ASCII bytes, from the lowest up.
    #[inline]
    pub(super) fn packed_name(&self, square: Square) -> u16 {
        let ((column, row), number) = (self.rules.grid.place(square), self.number(square));
        u16::from_le_bytes(match self.rules.naming {
            Naming::Algebraic => [b'a' + column, b'1' + row],
            _ if number < 10 => [b'0' + number, 0],
            _ => [b'0' + number / 10, b'0' + number % 10],
        })
    }

    #[inline]
    pub(super) fn write_square(&self, square: Square, out: &mut String) {
        let [first, second] = self.packed_name(square).to_le_bytes().map(char::from);
        out.push(first);
        out.extend((second != '\0').then_some(second));
    }

    pub(super) fn name(&self, square: Square) -> String {
        let mut name = String::new();
        self.write_square(square, &mut name);
        name
    }

    /// Reads a square by its number or, on a board of eight, by its letter and digit.
    pub(super) fn square_named(&self, text: &str) -> Option<Square> {
        let grid = self.rules.grid;
        match text.as_bytes() {
            [letter @ (b'a'..=b'h' | b'A'..=b'H'), digit @ b'1'..=b'8'] if grid.size() == 8 => {
                grid.square_at((letter.to_ascii_lowercase() - b'a') as i8, (digit - b'1') as i8)
            }
            _ => read_number(text).and_then(|number| self.numbered(number)),
        }
    }

    /// [`Draughts::square_named`], or else what the squares are called.
    pub(crate) fn read_square(&self, text: &str) -> Result<Square, String> {
        self.square_named(text).ok_or_else(|| {
            let known = match (self.rules.naming, self.rules.grid) {
                (Naming::Algebraic, Grid::AllEight) => "a1 to h8".into(),
                (Naming::Algebraic, _) => "the dark ones from a1 to h8".into(),
                _ => format!("1 to {}", self.num_squares()),
            };
            format!("{} is not a square that is played on; those are {known}", excerpt(text))
        })
    }
}

/// Reads digits, without the sign that `parse` would allow.
pub(super) fn read_number(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
