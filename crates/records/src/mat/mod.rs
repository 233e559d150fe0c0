//! Backgammon match files: JellyFish's two columns, as gnubg, XG and online sites write them.

mod read;
mod write;

use boardhouse_core::Seat;

pub(crate) use read::{Header, match_length, read};

use crate::Tags;

/// A match, or one money game. Seat 0 has the left column.
#[derive(Clone, Debug, Default)]
pub struct Match {
    /// The tags of the header.
    pub tags: Tags,
    /// The lines of comment, wherever they stood.
    pub comments: Vec<String>,
    /// The line on which it begins.
    pub line: u64,
    /// The points that win the match, or 0 for a money game.
    pub length: u32,
    /// The names above the columns.
    pub players: [String; 2],
    /// The games.
    pub games: Vec<MatchGame>,
}

/// One game of a match.
#[derive(Clone, Debug, Default)]
pub struct MatchGame {
    /// The line of its score.
    pub line: u64,
    /// Each seat's points before it.
    pub score: [u32; 2],
    /// The board and cube from which it begins, in XG's `Set Pos` notation.
    pub setup: Option<String>,
    /// What happened, in order.
    pub entries: Vec<Entry>,
}

/// What one column of one line says.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line.
    pub line: u64,
    /// Whose column it is in.
    pub seat: Seat,
    /// What that seat does.
    pub act: Act,
}

/// What a seat does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    /// Rolls the dice and plays them.
    Roll {
        /// The dice, in either order.
        dice: [u8; 2],
        /// The move: empty if there is none to make, and `None` if the game stopped first.
        play: Option<String>,
    },
    /// Offers a double, to this stake if one is stated.
    Double(Option<u32>),
    /// Takes a double and turns the cube again at once, to this stake if one is stated.
    Beaver(Option<u32>),
    /// Takes a double.
    Take,
    /// Refuses a double.
    Drop,
    /// Wins the game.
    Win {
        /// What it is worth.
        points: u32,
        /// Whether the match is won with it.
        ends_match: bool,
    },
}
