//! What the text of a move says, before a position gives it a meaning.
//!
//! UCI, SAN and long algebraic notation all come down to `[piece][file][rank]square[promotion]`
//! once the marks for capture, check and the like are dropped.

use crate::castling::Wing;
use crate::position::Role;
use crate::square::{Set, Square, file_set, rank_set, read_file, read_rank};

/// The most symbols that a move has, as in `Pe7e8Q` or `Pe5d6ep`.
const LONGEST: usize = 7;

pub enum Written {
    Castling(Wing),
    Move(Pattern),
}

/// The parts of a move, with squares by their real names.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub piece: Piece,
    /// The squares that the piece may come from.
    pub from: Set,
    pub to: Square,
    pub promotion: Option<Role>,
}

/// What the text says about the piece that moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Is(Role),
    /// Only its square is given, as in UCI.
    Any,
    /// A `b` before a square on the a- or c-file: a pawn's capture, unless only a bishop fits.
    PawnElseBishop,
    /// The same in capitals throughout, where case favours neither.
    PawnOrBishop,
}

#[inline]
pub fn parse(text: &str) -> Option<Written> {
    let (mut symbols, mut len) = ([0; LONGEST], 0);
    for character in text.chars() {
        if let Some(symbol) = symbol(character) {
            *symbols.get_mut(len)? = symbol;
            len += 1;
        }
    }
    match &symbols[..len] {
        b"OO" => Some(Written::Castling(Wing::King)),
        b"OOO" => Some(Written::Castling(Wing::Queen)),
        [rest @ .., b'e' | b'E', b'p' | b'P'] | rest => pattern(rest).map(Written::Move),
    }
}

/// The ASCII symbol that a character stands for, unless it is a mark that can be left out.
#[inline]
pub fn symbol(character: char) -> Option<u8> {
    Some(match character {
        'x' | 'X' | ':' | '×' | '+' | '#' | '†' | '‡' | '=' | '/' | '(' | ')' | '.' => {
            return None;
        }
        '!' | '?' | ' ' | '\t' | '\u{a0}' | '-' | '\u{2010}'..='\u{2014}' | '−' => return None,
        // Keyboards add this selector to the black pawn, to say how it is drawn.
        '\u{fe0e}' | '\u{fe0f}' => return None,
        '0' | 'o' => b'O',
        '♔' | '♚' => b'K',
        '♕' | '♛' => b'Q',
        '♖' | '♜' => b'R',
        '♗' | '♝' => b'B',
        '♘' | '♞' => b'N',
        '♙' | '♟' => b'P',
        other => u8::try_from(other).unwrap_or(u8::MAX),
    })
}

#[inline]
fn pattern(symbols: &[u8]) -> Option<Pattern> {
    let (symbols, promotion) = match symbols {
        [rest @ .., last] if last.is_ascii_alphabetic() => (rest, Some(Role::from_letter(*last)?)),
        _ => (symbols, None),
    };
    let &[ref prefix @ .., to_file, to_rank] = symbols else { return None };
    let to = Square::from_ascii(to_file, to_rank)?;
    let beside_b_file = matches!(to.file(), 0 | 2);
    let capitals = to_file.is_ascii_uppercase();
    let (piece, from) = match *prefix {
        [] => (Piece::Is(Role::Pawn), file_set(to.file())),
        [b'b'] if beside_b_file => (Piece::PawnElseBishop, file_set(1)),
        [b'B'] if beside_b_file && capitals => (Piece::PawnOrBishop, file_set(1)),
        // `B1c3` moves a bishop; `b1c3` and `B1C3` move whatever is on b1.
        [file, rank @ b'1'..=b'8'] if read_file(file).is_some() && (file != b'B' || capitals) => {
            (Piece::Any, Square::from_ascii(file, rank)?.bit())
        }
        [first, ref hints @ ..] => match (Role::from_letter(first), hints) {
            (Some(role), _) => (Piece::Is(role), origins(hints)?),
            (None, []) => (Piece::Is(Role::Pawn), file_set(read_file(first)?)),
            (None, _) => return None,
        },
    };
    Some(Pattern { piece, from, to, promotion })
}

/// The squares that fit a file, a rank, both or neither.
#[inline]
fn origins(hints: &[u8]) -> Option<Set> {
    match *hints {
        [] => Some(Set::MAX),
        [hint] => read_file(hint).map(file_set).or(read_rank(hint).map(rank_set)),
        [file, rank] => Square::from_ascii(file, rank).map(Square::bit),
        _ => None,
    }
}
