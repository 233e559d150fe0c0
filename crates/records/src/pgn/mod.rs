//! One game in the syntax of PGN, which PDN and mancala share.

mod export_tags;
pub(crate) mod lexer;
mod movetext;
mod pdn;
mod plain;
mod read;
mod replay;
mod write;

use std::borrow::Cow;
use std::ops::Range;

use boardhouse_core::RecordForm;

pub use read::{read, without_stale_rights};
pub(crate) use replay::Played;
pub use write::Style;

use crate::Tags;
use crate::scan::is_printable;

/// A game's tags and movetext, as written.
///
/// The move tree is kept flat, with all its text in one string, so a move costs no allocation.
/// Its parentheses are balanced.
#[derive(Clone, Debug, Default)]
pub struct GameText {
    pub tags: Tags,
    /// The line on which the game begins.
    pub line: u64,
    /// The result that ends the movetext.
    pub terminator: Option<String>,
    text: String,
    /// Each token with its place in `text`, and its line.
    entries: Vec<(Token<Range<usize>>, u64)>,
}

/// One item of movetext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<Text> {
    /// A move, or any word that is nothing else.
    Move(Text),
    /// Digits alone: a move in mancala, and elsewhere a move number without its period.
    Number(Text),
    /// A comment, trimmed.
    Comment(Text),
    /// A numeric annotation glyph; `!` is 1.
    Nag(u16),
    /// The start of a variation.
    Open,
    /// The end of a variation.
    Close,
}

impl<Text> Token<Text> {
    /// Its text, if it is a move in this format.
    #[inline(always)]
    pub(crate) fn into_move(self, form: RecordForm) -> Option<Text> {
        match self {
            Token::Move(text) => Some(text),
            Token::Number(text) if form == RecordForm::Tagged => Some(text),
            _ => None,
        }
    }

    pub(crate) fn into_comment(self) -> Option<Text> {
        if let Token::Comment(text) = self { Some(text) } else { None }
    }

    #[inline(always)]
    fn map<Other>(self, convert: impl FnOnce(Text) -> Other) -> Token<Other> {
        match self {
            Token::Move(text) => Token::Move(convert(text)),
            Token::Number(text) => Token::Number(convert(text)),
            Token::Comment(text) => Token::Comment(convert(text)),
            Token::Nag(nag) => Token::Nag(nag),
            Token::Open => Token::Open,
            Token::Close => Token::Close,
        }
    }
}

impl GameText {
    /// An empty game, with room for the usual tags.
    pub fn new(line: u64) -> GameText {
        GameText { tags: Tags::with_room(), line, ..GameText::default() }
    }

    /// The tokens, each with its line.
    #[inline]
    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = (Token<&str>, u64)> {
        self.entries.iter().map(|(token, line)| (token.clone().map(|at| &self.text[at]), *line))
    }

    /// The moves of a text in this format that are outside all variations, each with its place
    /// among the tokens and its line.
    #[inline]
    fn main_moves(&self, form: RecordForm) -> impl Iterator<Item = (usize, &str, u64)> {
        let mut depth = 0_usize;
        self.entries.iter().enumerate().filter_map(move |(index, (token, line))| {
            match token {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                _ => {}
            }
            let text = token.clone().into_move(form).filter(|_| depth == 0)?;
            Some((index, &self.text[text], *line))
        })
    }

    /// About the length of the game's text.
    pub(crate) fn written_size(&self) -> usize {
        32 * self.tags.len() + self.text.len() + 6 * self.entries.len() + 128
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.entries.iter().any(|(token, _)| matches!(token, Token::Open))
    }

    pub(crate) fn last(&self) -> Option<Token<&str>> {
        self.tokens().next_back().map(|(token, _)| token)
    }

    /// The words outside all variations that are no bare numbers, each with its place among the tokens.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, &str)> {
        self.main_moves(RecordForm::Pdn { game_type: None }).map(|(index, text, _)| (index, text))
    }

    #[inline]
    pub fn push(&mut self, token: Token<&str>, line: u64) {
        let token = token.map(|text| self.store(text));
        self.entries.push((token, line));
    }

    /// Adds a comment unless it is blank. Control characters, which a terminal would obey, become
    /// spaces; only line breaks and tabs stay.
    pub(crate) fn push_comment(&mut self, text: &str, line: u64) {
        let mut text = Cow::from(text);
        if !is_printable(&text) {
            let plain = text.replace(|c: char| c.is_control() && !"\n\t".contains(c), " ");
            text = plain.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").into();
        }
        if !text.trim().is_empty() {
            self.push(Token::Comment(text.trim()), line);
        }
    }

    /// Removes the last token.
    fn pop(&mut self) {
        if let Some((Token::Move(text) | Token::Number(text), _)) = self.entries.pop() {
            self.text.truncate(text.start);
        }
    }

    pub(crate) fn replace(&mut self, index: usize, token: Token<&str>) {
        self.entries[index].0 = token.map(|text| self.store(text));
    }

    #[inline]
    fn store(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    /// Takes the last word as the result, if it is `code` and no other result ends the game. This
    /// is for codes that can also be moves, such as `0-0`.
    pub fn end_with(&mut self, code: &str) {
        if self.terminator.is_none() && self.last() == Some(Token::Move(code)) {
            self.entries.pop();
            self.terminator = Some(code.to_owned());
        }
    }
}
