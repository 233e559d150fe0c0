//! What goes wrong in reading.

use std::fmt;

use boardhouse_core::escape_controls;

use crate::MAX_RECORD_BYTES;

/// A game, or the rest of a file, that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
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

impl RecordError {
    /// An error whose file is not yet named.
    #[doc(hidden)]
    pub fn new(line: u64, cause: impl ToString) -> RecordError {
        let (file, cause) = (String::new(), cause.to_string());
        RecordError { file, line, ply: None, move_text: None, cause }
    }

    #[doc(hidden)]
    pub fn in_file(self, file: &str) -> RecordError {
        RecordError { file: file.to_owned(), ..self }
    }

    pub(crate) fn on<E: ToString>(line: u64) -> impl Fn(E) -> RecordError {
        move |cause| RecordError::new(line, cause)
    }

    pub(crate) fn in_move(self, ply: usize, text: &str) -> RecordError {
        RecordError { ply: Some(ply), move_text: Some(text.to_owned()), ..self }
    }

    pub(crate) fn too_many(line: u64, limit: usize, what: &str) -> RecordError {
        RecordError::new(line, format!("a game has at most {limit} {what}"))
    }

    pub(crate) fn too_long(line: u64) -> RecordError {
        RecordError::too_many(line, MAX_RECORD_BYTES >> 20, "MiB of text")
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", escape_controls(&self.file), self.line)?;
        if let Some(ply) = self.ply {
            write!(f, "ply {ply}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for RecordError {}
