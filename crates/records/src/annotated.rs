//! A record's moves as a tree, with their comments.

use boardhouse_core::{HistoryEntry, Notation, RecordForm, Result, Seat};

use crate::Record;
use crate::pgn::Token;

/// A move of a record, with what its annotator added.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

impl<R: Notation> Record<R> {
    /// The main line with its comments and variations.
    pub fn annotated_moves(&self) -> Result<Vec<AnnotatedMove>> {
        let (mut line, mut outer) = (Line::default(), Vec::new());
        if self.variant.record == RecordForm::Mat {
            for entry in self.history() {
                if let HistoryEntry::Move { seat, text, .. } = entry {
                    line.add_move(seat, text);
                }
            }
            return Ok(line.moves);
        }
        self.each_token(R::MOVE_NOTATIONS[0], |token, seat| match token {
            Token::Move(text) => line.add_move(seat, text.to_owned()),
            Token::Comment(text) => line.add_comment(text),
            Token::Nag(nag) => {
                line.moves.last_mut().into_iter().for_each(|last| last.nags.push(nag));
            }
            Token::Open => outer.push(std::mem::take(&mut line)),
            Token::Close => {
                let variation = std::mem::replace(&mut line, outer.pop().unwrap_or_default());
                line.add_variation(variation);
            }
            Token::Number(_) => {}
        })?;
        Ok(line.moves)
    }
}

#[derive(Default)]
struct Line {
    opening_comment: String,
    moves: Vec<AnnotatedMove>,
}

impl Line {
    fn add_move(&mut self, seat: Seat, text: String) {
        let comment_before = std::mem::take(&mut self.opening_comment);
        let (comment, nags, variations) = Default::default();
        self.moves.push(AnnotatedMove { seat, text, comment_before, comment, nags, variations });
    }

    fn add_comment(&mut self, text: &str) {
        let comment =
            self.moves.last_mut().map_or(&mut self.opening_comment, |last| &mut last.comment);
        if !comment.is_empty() && !text.is_empty() {
            comment.push(' ');
        }
        comment.push_str(text);
    }

    fn add_variation(&mut self, variation: Line) {
        match self.moves.last_mut() {
            Some(last) if !variation.moves.is_empty() => last.variations.push(variation.moves),
            _ => self.add_comment(&variation.opening_comment),
        }
    }
}
