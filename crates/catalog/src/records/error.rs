use std::fmt;

use boardhouse_records::Fault;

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

impl RecordError {
    pub(super) fn new(file: &str, fault: Fault) -> RecordError {
        let (ply, move_text) = fault.at_move.unzip();
        RecordError { file: file.to_owned(), line: fault.line, ply, move_text, cause: fault.cause }
    }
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
