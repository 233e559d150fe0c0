//! A record's moves as a tree, with their comments.

use boardhouse_core::{Notation, Turn};
use boardhouse_records::{Sheet, Token};

use super::read_sheet::{Step, replay};
use crate::{Game, HistoryEntry, Seat};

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

pub(super) fn of_sheet(game: &Game, sheet: &Sheet) -> Vec<AnnotatedMove> {
    let (mut line, mut interrupted) = (Line::default(), Vec::new());
    retell(game, sheet, None, |item| match item {
        Item::Move(seat, text) => {
            let comment_before = std::mem::take(&mut line.opening_comment);
            line.moves.push(AnnotatedMove::new(seat, text.to_owned(), comment_before));
        }
        Item::Note(Token::Comment(text)) => line.add_comment(text),
        Item::Note(Token::Nag(nag)) => {
            line.moves.last_mut().into_iter().for_each(|last| last.nags.push(nag));
        }
        Item::Note(Token::Open) => interrupted.push(std::mem::take(&mut line)),
        Item::Note(Token::Close) => {
            let variation = std::mem::replace(&mut line, interrupted.pop().unwrap_or_default());
            line.add_variation(variation);
        }
        Item::Note(Token::Move(_) | Token::Number(_)) => {}
    });
    line.moves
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

pub(super) enum Item<'a> {
    Move(Seat, &'a str),
    Note(Token<'a>),
}

/// Visits the tokens of the sheet that made `game`, with each move written in the variant's
/// `notation`, or else in its default one.
pub(super) fn retell(
    game: &Game,
    sheet: &Sheet,
    notation: Option<&str>,
    mut visit: impl FnMut(Item<'_>),
) {
    let form = game.form();
    by_family!(&mut game.restart().inner, game => {
        let rules = game.rules().clone();
        let replayed = replay(game, sheet, form, |step| tell(&rules, step, notation, &mut visit));
        replayed.expect("the sheet has been replayed before");
    });
}

fn tell<R: Notation>(
    rules: &R,
    step: Step<'_, R>,
    notation: Option<&str>,
    visit: &mut impl FnMut(Item<'_>),
) {
    let (before, actions) = match step {
        Step::Move(before, actions) => (before, actions),
        Step::Note(token) => return visit(Item::Note(token)),
    };
    let Turn::Seat(seat) = rules.expand(before, &mut Vec::new()) else {
        unreachable!("a move was made here")
    };
    let mut text = String::new();
    if actions.is_empty() {
        text.push_str("--");
    } else {
        rules.write_move(before, actions, notation.unwrap_or(R::MOVE_NOTATIONS[0]), &mut text);
    }
    visit(Item::Move(seat, &text));
}
