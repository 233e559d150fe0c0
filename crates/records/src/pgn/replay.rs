//! Plays through a text and its variations.

use boardhouse_core::{
    Action, Error, Game, List, Notation, Poll, Reason, RecordForm, Result, Seat, Turn, excerpt,
};

use super::{GameText, Token};
use crate::{MAX_MOVES, Record, RecordError};

impl<R: Notation> Record<R> {
    /// Plays the main line of `source`, and checks the moves of every variation.
    pub(super) fn replay(&mut self, source: &GameText) -> Result<(), RecordError> {
        replay(&mut self.game, source, self.variant.record, |_, _| ())
    }

    /// Visits the tokens of the text, each with the seat that moved last. Moves are written by
    /// `write`. A text that was never read may have too many of them.
    pub(crate) fn each_token(
        &self,
        write: impl Fn(&R, &R::Position, &[Action]) -> String,
        mut visit: impl FnMut(Token<&str>, Seat),
    ) -> Result<()> {
        let (rules, form, mut seat) = (self.game.rules(), self.variant.record, Seat::Zero);
        let replayed = replay(&mut self.restart(), &self.source, form, |token, played| {
            let Some((before, actions)) = played else { return visit(token, seat) };
            seat = rules.expand(before, &mut List::new()).seat().expect("a move was made here");
            let text = if actions.is_empty() { "--".into() } else { write(rules, before, actions) };
            visit(Token::Move(&text), seat);
        });
        replayed.map_err(|error| Error::Limit(error.cause))
    }
}

/// Where a line of play stands.
struct Branch<R: Notation> {
    /// The position before its last move, from which a variation starts.
    before: Option<R::Position>,
    at: R::Position,
    ply: usize,
}

/// Visits each token but the move numbers. A move comes with the position before it and with its
/// actions, of which a null move has none.
fn replay<R: Notation>(
    game: &mut Game<R>,
    source: &GameText,
    form: RecordForm,
    mut visit: impl FnMut(Token<&str>, Option<(&R::Position, &[Action])>),
) -> Result<(), RecordError> {
    let mut branch = Branch::<R> { before: None, at: *game.state().position(), ply: 0 };
    let (mut outer, mut poll) = (Vec::new(), Poll::new(game.rules()));
    for (token, line) in source.tokens() {
        let Some(text) = token.into_move(form) else {
            match token {
                Token::Number(_) => continue,
                Token::Open => {
                    let cause = "a variation must follow the move that it replaces";
                    let at = branch.before.ok_or_else(|| RecordError::new(line, cause))?;
                    let variation = Branch { before: None, at, ply: branch.ply - 1 };
                    outer.push(std::mem::replace(&mut branch, variation));
                }
                Token::Close => branch = outer.pop().expect("a game's parentheses are balanced"),
                _ => {}
            }
            visit(token, None);
            continue;
        };
        poll.count(1).map_err(RecordError::on(line))?;
        branch.ply += 1;
        let before = branch.before.insert(branch.at);
        let actions = if !outer.is_empty() {
            play_aside(game.rules(), &mut branch.at, text)
                .map_err(|cause| format!("in a variation, {cause}"))
        } else if branch.ply > MAX_MOVES {
            Err(format!("a game has at most {MAX_MOVES} moves"))
        } else {
            play(game, &mut branch.at, text).map_err(|cause| cause.to_string())
        };
        let actions =
            actions.map_err(|cause| RecordError::new(line, cause).in_move(branch.ply, text))?;
        visit(token, Some((before, &actions)));
    }
    Ok(())
}

fn too_late(text: &str, reason: Reason) -> Error {
    Error::State(format!("{} comes after the end of the game ({reason})", excerpt(text)))
}

/// The actions of a move, of which a null move has none.
fn read_move<R: Notation>(rules: &R, at: &R::Position, text: &str) -> Result<Vec<Action>> {
    let is_null = matches!(text, "--" | "Z0" | "0000" | "@@@@");
    if is_null { Ok(Vec::new()) } else { rules.read_recorded_move(at, text) }
}

/// Plays a move of the main line. `at` follows the game, but no draw rule settles it.
#[inline]
fn play<R: Notation>(game: &mut Game<R>, at: &mut R::Position, text: &str) -> Result<Vec<Action>> {
    if let Some(outcome) = game.outcome() {
        game.play_on().map_err(|_| too_late(text, outcome.reason))?;
    }
    let actions = read_move(game.rules(), game.state().position(), text)?;
    if actions.is_empty() {
        game.play_null_move()?;
    }
    game.play_unchecked(&actions);
    *at = *game.unsettled_position();
    Ok(actions)
}

/// Plays a move of a variation, where no draw rule applies.
fn play_aside<R: Notation>(rules: &R, at: &mut R::Position, text: &str) -> Result<Vec<Action>> {
    if let Turn::Over(outcome) = rules.expand(at, &mut List::new()) {
        return Err(too_late(text, outcome.reason));
    }
    let actions = read_move(rules, at, text)?;
    if actions.is_empty() {
        *at = rules.null_move(at).ok_or(Error::State("a null move is not possible here".into()))?;
    }
    actions.iter().for_each(|&action| _ = rules.apply(at, action));
    Ok(actions)
}
