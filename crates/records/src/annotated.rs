//! A record's moves as a tree, with their comments.

use std::collections::BTreeMap;

use boardhouse_core::{Error, HistoryEntry, Notation, RecordForm, Result, Seat};

use crate::Record;
use crate::pgn::{GameText, Played, Token};
use crate::tags::one_line;

/// A move of a record, with what its annotator added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnnotatedMove {
    /// Who made it.
    pub seat: Seat,
    /// As `Game::moves` writes it. A null move is `--`.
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
    /// The seconds left to the mover, if the comment has `[%clk ...]` or `[%clock ...]`.
    pub fn clock(&self) -> Option<f64> {
        crate::words::clock(&self.comment)
    }
}

/// The comment and glyphs to give one move of a record's main line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// Which of the record's moves, counted from 0.
    pub index: usize,
    /// The comment after it, or nothing.
    pub comment: String,
    /// Its numeric annotation glyphs.
    pub nags: Vec<u16>,
}

impl Annotation {
    /// A match file has no comments on moves, so it keeps this as a line that names the move.
    fn match_line(&self, played: &str) -> String {
        let nags: String = self.nags.iter().map(|nag| format!(" ${nag}")).collect();
        match one_line(&self.comment).trim() {
            "" if nags.is_empty() => String::new(),
            comment => format!("Move {}, {played}{nags}: {comment}", self.index + 1),
        }
    }

    /// Reads a [`Annotation::match_line`], if the move that it names was `played` at that index.
    fn from_match_line<'a>(
        line: &str,
        played: impl Fn(usize) -> Option<&'a String>,
    ) -> Option<Annotation> {
        let (head, comment) = line.strip_prefix("Move ")?.split_once(':')?;
        let (number, rest) = head.split_once(", ")?;
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        let mut parts = rest.split(" $");
        parts.next().filter(|text| played(index).is_some_and(|it| it == text))?;
        let nags = parts.map(|nag| nag.parse().ok()).collect::<Option<_>>()?;
        Some(Annotation { index, comment: comment.trim().to_owned(), nags })
    }
}

impl<R: Notation> Record<R> {
    /// A copy with these annotations. `moves` are the texts of the main line.
    pub fn with_annotations(&self, given: &[Annotation], moves: &[String]) -> Result<Record<R>> {
        let by_index: BTreeMap<_, _> = given.iter().map(|it| (it.index, it)).collect();
        if let Some((index, _)) = by_index.range(moves.len()..).next() {
            let count = moves.len();
            return Err(Error::Argument(format!(
                "no move has the index {index}; there are {count}"
            )));
        }
        let (old, form) = (&self.source, self.variant.record);
        let mut source = GameText::new(old.line);
        source.tags = old.tags.clone();
        let is_replaced = |line| {
            let old = Annotation::from_match_line(line, |index| moves.get(index));
            old.is_some_and(|old| by_index.contains_key(&old.index))
        };
        let (mut depth, mut played, mut current) = (0, 0, None);
        for (token, line) in old.tokens() {
            match token {
                Token::Comment(_) | Token::Nag(_) if depth == 0 && current.is_some() => continue,
                Token::Comment(text) if form == RecordForm::Mat && is_replaced(text) => continue,
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                _ => {}
            }
            source.push(token, line);
            if depth == 0 && token.into_move(form).is_some() {
                (current, played) = (by_index.get(&played), played + 1);
                let Some(Annotation { comment, nags, .. }) = current else { continue };
                nags.iter().for_each(|&nag| source.push(Token::Nag(nag), line));
                source.push_comment(comment, line);
            }
        }
        for it in by_index.values().filter(|_| form == RecordForm::Mat) {
            source.push_comment(&it.match_line(&moves[it.index]), old.line);
        }
        Ok(Record { source, ..self.clone() })
    }

    /// The main line with its comments and variations.
    pub fn annotated_moves(&self) -> Result<Vec<AnnotatedMove>> {
        let (mut line, mut outer) = (AnnotatedLine::default(), Vec::new());
        if self.variant.record == RecordForm::Mat {
            for entry in self.history() {
                if let HistoryEntry::Move { seat, text, .. } = entry {
                    line.add_move(seat, text);
                }
            }
            for text in self.source.tokens().filter_map(|(token, _)| token.into_comment()) {
                let played = |index| line.moves.get(index).map(|it: &AnnotatedMove| &it.text);
                if let Some(it) = Annotation::from_match_line(text, played) {
                    append(&mut line.moves[it.index].comment, &it.comment);
                    line.moves[it.index].nags.extend(it.nags);
                }
            }
            return Ok(line.moves);
        }
        self.each_token(|token, played| match token {
            Token::Move(_) | Token::Number(_) => match played {
                Some(Played { seat, actions: [], .. }) => line.add_move(seat, "--".into()),
                Some(Played { before, seat, actions }) => {
                    line.add_move(seat, self.game.rules().text_of_move(before, actions));
                }
                None => {}
            },
            Token::Comment(text) => line.add_comment(text),
            Token::Nag(nag) => {
                line.moves.last_mut().into_iter().for_each(|last| last.nags.push(nag));
            }
            Token::Open => outer.push(std::mem::take(&mut line)),
            Token::Close => {
                let variation = std::mem::replace(&mut line, outer.pop().unwrap_or_default());
                line.add_variation(variation);
            }
        })?;
        Ok(line.moves)
    }
}

#[derive(Default)]
struct AnnotatedLine {
    opening_comment: String,
    moves: Vec<AnnotatedMove>,
}

impl AnnotatedLine {
    fn add_move(&mut self, seat: Seat, text: String) {
        let comment_before = std::mem::take(&mut self.opening_comment);
        let (comment, nags, variations) = Default::default();
        self.moves.push(AnnotatedMove { seat, text, comment_before, comment, nags, variations });
    }

    fn add_comment(&mut self, text: &str) {
        let comment =
            self.moves.last_mut().map_or(&mut self.opening_comment, |last| &mut last.comment);
        append(comment, text);
    }

    fn add_variation(&mut self, variation: AnnotatedLine) {
        match self.moves.last_mut() {
            Some(last) if !variation.moves.is_empty() => last.variations.push(variation.moves),
            _ => self.add_comment(&variation.opening_comment),
        }
    }
}

fn append(comment: &mut String, text: &str) {
    if !comment.is_empty() && !text.is_empty() {
        comment.push(' ');
    }
    comment.push_str(text);
}
