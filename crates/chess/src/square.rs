//! Squares, and sets of them as bitboards.

use core::fmt;

/// A set of squares: bit `8 * rank + file`, so that a1 is the lowest and h8 the highest.
pub type Set = u64;

pub const FILE_A: Set = 0x0101_0101_0101_0101;
pub const FILE_H: Set = FILE_A << 7;
pub const DARK_SQUARES: Set = 0xaa55_aa55_aa55_aa55;

/// The file with this number, from 0.
pub const fn file_set(file: u8) -> Set {
    FILE_A << file
}

/// The rank with this number, from 0.
pub const fn rank_set(rank: u8) -> Set {
    0xff << (8 * rank)
}

/// The set as the other player sees it: ranks reversed, files kept.
#[inline(always)]
pub const fn flip(set: Set) -> Set {
    set.swap_bytes()
}

#[inline(always)]
pub const fn has_several(set: Set) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The squares one file to the left and to the right of those in `set`.
#[inline(always)]
pub const fn beside(set: Set) -> Set {
    (set & !FILE_A) >> 1 | (set & !FILE_H) << 1
}

/// The squares of a set, lowest first.
#[inline(always)]
pub fn squares(set: Set) -> impl Iterator<Item = Square> {
    Squares(set)
}

struct Squares(Set);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::lowest(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }
}

/// One of the 64 squares.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Square(u8);

impl Square {
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Square {
        Square(8 * rank + file)
    }

    pub const fn from_index(index: usize) -> Square {
        Square(index as u8)
    }

    /// Reads a file letter, in either case, and a rank digit.
    #[inline]
    pub fn from_ascii(file: u8, rank: u8) -> Option<Square> {
        Some(Square::new(read_file(file)?, read_rank(rank)?))
    }

    /// The lowest square of a set, or a1 if it is empty.
    #[inline(always)]
    pub const fn lowest(set: Set) -> Square {
        Square(set.trailing_zeros() as u8 & 63)
    }

    /// An index into a table of 64. The mask spares the bounds check.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline(always)]
    pub const fn bit(self) -> Set {
        1 << self.index()
    }

    #[inline(always)]
    pub const fn is_in(self, set: Set) -> bool {
        set & self.bit() != 0
    }

    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    /// The square as the other player sees it.
    #[inline(always)]
    pub const fn flip(self) -> Square {
        Square(self.0 ^ 56)
    }

    /// The square so many files to the right and ranks up, if that is on the board.
    pub const fn offset(self, (files, ranks): (i8, i8)) -> Option<Square> {
        match (self.file() as i8 + files, self.rank() as i8 + ranks) {
            (file @ 0..8, rank @ 0..8) => Some(Square::new(file as u8, rank as u8)),
            _ => None,
        }
    }

    /// How many moves a king needs to get there on an empty board.
    #[inline(always)]
    pub fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// Its name, such as `e4`.
    #[inline]
    pub fn name(self) -> &'static str {
        const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                             a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
        &NAMES[2 * self.index()..2 * self.index() + 2]
    }

    #[inline]
    pub fn file_letter(self) -> char {
        char::from(b'a' + self.file())
    }

    #[inline]
    pub fn rank_digit(self) -> char {
        char::from(b'1' + self.rank())
    }
}

#[inline]
pub fn read_file(letter: u8) -> Option<u8> {
    Some(letter.to_ascii_lowercase().wrapping_sub(b'a')).filter(|&file| file < 8)
}

#[inline]
pub fn read_rank(digit: u8) -> Option<u8> {
    Some(digit.wrapping_sub(b'1')).filter(|&rank| rank < 8)
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A constant table with an entry for each square; `array::from_fn` is not `const`.
#[macro_export]
macro_rules! per_square {
    (|$square:ident| $entry:expr) => {{
        let mut table = [{
            let $square = $crate::square::Square::from_index(0);
            $entry
        }; 64];
        let mut index = 1;
        while index < 64 {
            let $square = $crate::square::Square::from_index(index);
            table[index] = $entry;
            index += 1;
        }
        table
    }};
}
pub use per_square;
