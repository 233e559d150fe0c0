//! A record's moves as a tree, with their comments.

use boardhouse_records::{Sheet, Token};

use super::replay::{Item, retell};
use crate::{Game, HistoryEntry, Result, Seat};

/// A move of a record, with what its annotator added.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnnotatedMove {
    /// Who made it.
    pub seat: Seat,
    /// As [`Game::moves`] writes it. A null move is `--`.
    pub text: String,
    /// The comment before it. Only the first move of a line has one.
    pub comment_before: String,
    /// The comments after it, joined by spaces, with commands such as `[%eval 0.3]` left in.
    pub comment: String,
    /// Its numeric annotation glyphs: 1 for `!`, 2 for `?`, and so on as in the PGN standard.
    pub nags: Vec<u16>,
    /// The lines that might have been played instead of it.
    pub variations: Vec<Vec<AnnotatedMove>>,
}

impl AnnotatedMove {
    fn new(seat: Seat, text: String, comment_before: String) -> AnnotatedMove {
        let (comment, nags, variations) = Default::default();
        AnnotatedMove { seat, text, comment_before, comment, nags, variations }
    }

    /// The seconds left to the mover, if the comment has `[%clk ...]` or `[%clock ...]`.
    pub fn clock(&self) -> Option<f64> {
        boardhouse_records::clock(&self.comment)
    }
}

pub(super) fn of_game(game: &Game) -> Vec<AnnotatedMove> {
    let plain = |entry| match entry {
        HistoryEntry::Move { seat, text, .. } => {
            Some(AnnotatedMove::new(seat, text, String::new()))
        }
        _ => None,
    };
    history(game).into_iter().filter_map(plain).collect()
}

pub(super) fn history(game: &Game) -> Vec<HistoryEntry> {
    game.history(None).expect("every variant has a default notation")
}

pub(super) fn of_sheet(game: &Game, sheet: &Sheet) -> Result<Vec<AnnotatedMove>> {
    let (mut line, mut outer) = (Line::default(), Vec::new());
    retell(game, sheet, None, |item| match item {
        Item::Move(seat, text) => {
            let comment_before = std::mem::take(&mut line.opening_comment);
            line.moves.push(AnnotatedMove::new(seat, text.to_owned(), comment_before));
        }
        Item::Note(Token::Comment(text)) => line.add_comment(text),
        Item::Note(Token::Nag(nag)) => {
            line.moves.last_mut().into_iter().for_each(|last| last.nags.push(nag));
        }
        Item::Note(Token::Open) => outer.push(std::mem::take(&mut line)),
        Item::Note(Token::Close) => {
            let variation = std::mem::replace(&mut line, outer.pop().unwrap_or_default());
            line.add_variation(variation);
        }
        Item::Note(Token::Move(_) | Token::Number(_)) => {}
    })?;
    Ok(line.moves)
}

#[derive(Default)]
struct Line {
    opening_comment: String,
    moves: Vec<AnnotatedMove>,
}

impl Line {
    fn add_comment(&mut self, text: &str) {
        append(
            self.moves.last_mut().map_or(&mut self.opening_comment, |last| &mut last.comment),
            text,
        );
    }

    fn add_variation(&mut self, variation: Line) {
        match self.moves.last_mut() {
            Some(last) if !variation.moves.is_empty() => last.variations.push(variation.moves),
            _ => self.add_comment(&variation.opening_comment),
        }
    }
}

pub(super) fn append(comment: &mut String, text: &str) {
    if !comment.is_empty() && !text.is_empty() {
        comment.push(' ');
    }
    comment.push_str(text);
}
