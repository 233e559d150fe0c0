//! PGN, PDN and match files as tags and moves. Nothing here knows whether a move is legal.
//!
//! Bytes are unpacked and transcoded (`input`), split into `lines`, and handed by the [`Reader`] to
//! the lexer of whichever format the next game is in.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod input;
mod lexer;
mod lines;
pub mod mat;
mod movetext;
mod reader;
mod sheet;
mod tags;
mod words;

pub use input::{Charset, Source};
pub use movetext::Movetext;
pub use reader::{Parsed, Reader};
pub use sheet::{Sheet, Token};
pub use tags::{Tags, one_line};
pub use words::{Squares, Verdict, clock, squares_of};

/// The most text in one game or match, and so in one line.
pub const MAX_RECORD_BYTES: usize = 8 << 20;
/// The most moves in the main line of one game, or in one match.
pub const MAX_MOVES: usize = 50_000;
/// The most tags of one game.
pub const MAX_TAGS: usize = 1000;
/// The deepest nesting of variations.
pub const MAX_DEPTH: usize = 255;

/// What is wrong with a game or a file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The line, counted from 1.
    pub line: u64,
    /// The move at fault: its ply, counted from 1, and its text.
    pub at_move: Option<(usize, String)>,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    /// A fault that lies in no particular move.
    pub fn new(line: u64, cause: impl ToString) -> Fault {
        Fault { line, at_move: None, cause: cause.to_string() }
    }

    /// A fault in the move `text`.
    pub fn in_move(line: u64, ply: usize, text: &str, cause: impl ToString) -> Fault {
        Fault { at_move: Some((ply, text.to_owned())), ..Fault::new(line, cause) }
    }

    fn too_long(line: u64) -> Fault {
        Fault::new(line, format!("a game has at most {} MiB of text", MAX_RECORD_BYTES >> 20))
    }

    fn too_many(line: u64, limit: usize, what: &str) -> Fault {
        Fault::new(line, format!("a game has at most {limit} {what}"))
    }
}
