use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{BrokenRule, Reason};

/// The result of anything that can refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No variant has this name.
    #[error("{0}")]
    Variant(String),
    /// An option is unknown, out of range, or contradicts another or the position.
    #[error("{0}")]
    Option(String),
    /// A position is malformed or impossible.
    #[error("bad position: {0}")]
    Position(String),
    /// Text that is no move in this variant's notation.
    #[error("cannot read the move {}: {cause}", excerpt(.text))]
    UnreadableMove {
        /// The move as given.
        text: String,
        /// What is wrong, and what would be accepted.
        cause: String,
    },
    /// A well-formed move that the rules forbid.
    #[error("illegal move {}: {}", excerpt(.text), .rule.explanation)]
    IllegalMove {
        /// The move as given.
        text: String,
        /// The rule that forbids it.
        rule: BrokenRule,
    },
    /// A short form that fits several legal moves.
    #[error("ambiguous move {}: it may be {}", excerpt(.text), .candidates.join(" or "))]
    AmbiguousMove {
        /// The move as given.
        text: String,
        /// The legal moves that it fits, written in full.
        candidates: Vec<String>,
    },
    /// An action that is out of range or not legal here.
    #[error("{0}")]
    IllegalAction(String),
    /// The game has ended.
    #[error("the game is over ({0})")]
    GameOver(Reason),
    /// The call does not fit the state of the game, such as an undo before the first move.
    #[error("{0}")]
    State(String),
    /// Any other bad argument.
    #[error("{0}")]
    Argument(String),
    /// The work would exceed a stated limit or budget.
    #[error("{0}")]
    Limit(String),
    /// Saved data is damaged, or comes from a later release.
    #[error("cannot restore: {0}")]
    Restore(String),
    /// A program or a language model that plays as an agent has hung, died or given an illegal move.
    #[error("{0}")]
    Forfeit(String),
    /// A language model's endpoint is down, or has refused a request. No game is lost by that.
    #[error("{0}")]
    Endpoint(String),
    /// The caller asked a long computation to stop.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Refuses `text` as not being a move at all.
    #[doc(hidden)]
    pub fn unreadable_move(text: &str, cause: impl Into<String>) -> Error {
        Error::UnreadableMove { text: text.to_owned(), cause: cause.into() }
    }

    /// This error as the reason why saved data is refused.
    #[doc(hidden)]
    pub fn while_restoring(self) -> Error {
        Error::Restore(self.to_string())
    }

    /// Refuses `text` as breaking `rule`.
    #[doc(hidden)]
    pub fn illegal_move(text: &str, rule: BrokenRule) -> Error {
        Error::IllegalMove { text: text.to_owned(), rule }
    }
}

/// Refuses an argument that lies outside `range`.
pub fn check_range<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (min, max) = range.into_inner();
    Err(Error::Argument(format!("{name} must be from {min} to {max}, not {value}")))
}

/// Quotes a user's text for a message: escaped, so that it cannot forge a log line, and kept short.
pub fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 80;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A text such as a file's name, with the control characters that a terminal would obey escaped.
pub fn escape_controls(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}
