//! Backgammon matches: JellyFish's two columns, as gnubg, XG and online sites write them, and SGF.

mod layout;
mod parse;
mod read;
pub(crate) mod sgf;
mod write;

use boardhouse_core::Seat;

pub(crate) use parse::{MatchHeader, match_length, parse};
pub use read::read;

use crate::pgn::GameText;

/// The tag that names the variant.
pub(crate) const VARIATION: &str = "Variation";

/// The name and any number of checkers in its value, such as `HyperGammon (3)` or `Hypergammon3`.
pub(crate) fn split_variation(text: &str) -> (&str, Option<&str>) {
    let (name, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    (
        name.trim_end_matches([' ', '(']),
        Some(rest.trim_end_matches(')')).filter(|it| !it.is_empty()),
    )
}

/// A match, or one money game. Seat 0 has the left column.
#[derive(Clone, Debug, Default)]
pub struct Match {
    /// The tags, and the lines of comment wherever they stood.
    pub source: GameText,
    /// The points that win the match, or 0 for a money game.
    pub length: u32,
    /// The names above the columns.
    pub players: [String; 2],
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
    pub entries: Vec<MatchEntry>,
}

impl MatchGame {
    /// The most redoubles in a row: 1 if the game has a beaver, and 2 if a raccoon.
    fn redoubles(&self) -> usize {
        let runs = self
            .entries
            .split(|entry| !matches!(entry.act, MatchAction::Double(_) | MatchAction::Beaver(_)));
        let is_answer = |run: &[MatchEntry]| {
            matches!(run.first(), Some(MatchEntry { act: MatchAction::Beaver(_), .. }))
        };
        runs.map(|run| (run.len() + usize::from(is_answer(run))).saturating_sub(1))
            .max()
            .unwrap_or(0)
    }
}

/// What one column of one line says.
#[derive(Clone, Debug)]
pub struct MatchEntry {
    pub line: u64,
    /// Whose column it is in.
    pub seat: Seat,
    pub act: MatchAction,
}

/// What a seat does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchAction {
    /// Rolls the dice and plays them.
    Roll {
        /// The dice, in either order.
        dice: [u8; 2],
        /// The move: empty if there is none to make, and `None` if the game stopped first.
        play: Option<String>,
    },
    /// Offers a double, to this stake if one is stated.
    Double(Option<u32>),
    /// Takes a double or a beaver and turns the cube again at once, to this stake if one is stated.
    Beaver(Option<u32>),
    Take,
    Drop,
    Win {
        points: u32,
        ends_match: bool,
    },
}
