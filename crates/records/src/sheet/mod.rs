//! One game in the syntax that PGN and PDN share.

pub(crate) mod lexer;
mod movetext;
mod read;
mod replay;
mod routes;
mod write;

use std::collections::BTreeMap;

use boardhouse_core::{MAX_MOVE_BYTES, RecordForm};

pub use read::read;
pub(crate) use write::roster;

use crate::Tags;
use crate::words::further_hop;

/// A game's tags and movetext, as written.
///
/// The move tree is kept flat, with all its text in one string, so a move costs no allocation.
/// Its parentheses are balanced.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub tags: Tags,
    /// The line on which the game begins.
    pub line: u64,
    /// The result that ends the movetext.
    pub result: Option<String>,
    text: String,
    entries: Vec<Entry>,
}

/// One item of movetext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A move, or any word that is nothing else.
    Move(&'a str),
    /// Digits alone: a move in mancala, and elsewhere a move number without its period.
    Number(&'a str),
    /// A comment, trimmed.
    Comment(&'a str),
    /// A numeric annotation glyph; `!` is 1.
    Nag(u16),
    /// The start of a variation.
    Open,
    /// The end of a variation.
    Close,
}

impl<'a> Token<'a> {
    /// Its text, if it is a move in this format.
    pub(crate) fn as_move(self, form: RecordForm) -> Option<&'a str> {
        match self {
            Token::Move(text) => Some(text),
            Token::Number(text) if form == RecordForm::Tagged => Some(text),
            _ => None,
        }
    }

    pub(crate) fn as_comment(self) -> Option<&'a str> {
        if let Token::Comment(text) = self { Some(text) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The token with its text left out.
    kind: Token<'static>,
    /// Where its text ends. It begins where that of the entry before ends.
    end: usize,
    line: u64,
}

impl Sheet {
    /// An empty sheet, with room for an ordinary game.
    pub fn new(line: u64) -> Sheet {
        let (text, entries) = (String::with_capacity(512), Vec::with_capacity(128));
        Sheet { tags: Tags(Vec::with_capacity(16)), line, result: None, text, entries }
    }

    /// The tokens, each with its line.
    pub fn tokens(&self) -> impl Iterator<Item = (Token<'_>, u64)> {
        let mut start = 0;
        self.entries.iter().map(move |entry| {
            let text = &self.text[std::mem::replace(&mut start, entry.end)..entry.end];
            (entry.token(text), entry.line)
        })
    }

    /// The moves outside all variations, each with its place among the tokens.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut depth = 0_usize;
        self.tokens().enumerate().filter_map(move |(index, (token, _))| {
            depth = depth + usize::from(token == Token::Open) - usize::from(token == Token::Close);
            match token {
                Token::Move(text) if depth == 0 => Some((index, text)),
                _ => None,
            }
        })
    }

    /// Makes one move of a capture whose hops are written as moves of their own, as playstrategy.org
    /// does. No reply can be taken for a hop, since it cannot begin where the capturer stands.
    pub fn join_hops(&mut self) {
        let mut changes = BTreeMap::new();
        let mut last = (0, String::new());
        for (index, text) in self.main_line() {
            match further_hop(&last.1, text).filter(|_| last.1.len() < MAX_MOVE_BYTES) {
                Some(hop) => {
                    last.1.push_str(hop);
                    changes.extend([(last.0, Some(last.1.clone())), (index, None)]);
                }
                None => last = (index, text.to_owned()),
            }
        }
        if !changes.is_empty() {
            *self = self.with_moves(&changes);
        }
    }

    /// A copy in which the tokens at these places are replaced by moves, or left out.
    pub fn with_moves(&self, changes: &BTreeMap<usize, Option<String>>) -> Sheet {
        let (tags, result) = (self.tags.clone(), self.result.clone());
        let mut copy = Sheet { tags, result, ..Sheet::new(self.line) };
        for (index, (token, line)) in self.tokens().enumerate() {
            match changes.get(&index) {
                Some(Some(text)) => copy.push(Token::Move(text), line),
                Some(None) => {}
                None => copy.push(token, line),
            }
        }
        copy
    }

    #[inline]
    pub fn push(&mut self, token: Token<'_>, line: u64) {
        let (kind, text) = match token {
            Token::Move(text) => (Token::Move(""), text),
            Token::Number(text) => (Token::Number(""), text),
            Token::Comment(text) => (Token::Comment(""), text),
            Token::Nag(nag) => (Token::Nag(nag), ""),
            Token::Open => (Token::Open, ""),
            Token::Close => (Token::Close, ""),
        };
        self.text.push_str(text);
        self.entries.push(Entry { kind, end: self.text.len(), line });
    }

    /// Takes the last word as the result, if it is `code` and no other result ends the game. This
    /// is for codes that can also be moves, such as `0-0`.
    pub fn end_with(&mut self, code: &str) {
        if self.result.is_none() && self.last() == Some(Token::Move(code)) {
            self.text.truncate(self.text.len() - code.len());
            self.entries.pop();
            self.result = Some(code.to_owned());
        }
    }

    pub(crate) fn last(&self) -> Option<Token<'_>> {
        let (last, earlier) = self.entries.split_last()?;
        Some(last.token(&self.text[earlier.last().map_or(0, |entry| entry.end)..]))
    }

    /// Adds to the last token, which is a move from then on.
    pub(crate) fn extend_move(&mut self, text: &str) {
        if let Some(last) = self.entries.last_mut() {
            self.text.push_str(text);
            (last.kind, last.end) = (Token::Move(""), self.text.len());
        }
    }
}

impl Entry {
    #[inline]
    fn token<'a>(&self, text: &'a str) -> Token<'a> {
        match self.kind {
            Token::Move(_) => Token::Move(text),
            Token::Number(_) => Token::Number(text),
            Token::Comment(_) => Token::Comment(text),
            textless => textless,
        }
    }
}
