//! What goes wrong in reading.

use std::fmt;

use crate::MAX_RECORD_BYTES;

/// What is wrong with a game or a file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: u64,
    /// The move at fault: its ply, counted from 1, and its text.
    pub at_move: Option<(usize, String)>,
    pub cause: String,
}

impl Fault {
    pub fn new(line: u64, cause: impl ToString) -> Fault {
        Fault { line, at_move: None, cause: cause.to_string() }
    }

    /// Makes a fault of an error on this line.
    pub fn on<E: ToString>(line: u64) -> impl Fn(E) -> Fault {
        move |cause| Fault::new(line, cause)
    }

    pub(crate) fn in_move(self, ply: usize, text: &str) -> Fault {
        Fault { at_move: Some((ply, text.to_owned())), ..self }
    }

    pub(crate) fn too_long(line: u64) -> Fault {
        Fault::new(line, format!("a game has at most {} MiB of text", MAX_RECORD_BYTES >> 20))
    }

    pub(crate) fn too_many(line: u64, limit: usize, what: &str) -> Fault {
        Fault::new(line, format!("a game has at most {limit} {what}"))
    }

    /// The error that this is in the file of this name.
    pub fn in_file(self, file: &str) -> RecordError {
        let (ply, move_text) = self.at_move.unzip();
        RecordError { file: file.to_owned(), line: self.line, ply, move_text, cause: self.cause }
    }
}

/// A game, or the rest of a file, that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordError {
    /// The name of the file.
    pub file: String,
    /// The line, counted from 1.
    pub line: u64,
    /// Which move of the game is at fault, counting both sides' from 1, if one is.
    pub ply: Option<usize>,
    /// That move as it is written.
    pub move_text: Option<String>,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.file, self.line)?;
        if let Some(ply) = self.ply {
            write!(f, "ply {ply}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for RecordError {}
