//! Plays through a sheet and its variations.

use boardhouse_core::{
    Action, Error, Game, Notation, Poll, Reason, RecordForm, Result, Seat, Turn, excerpt,
};

use super::{Sheet, Token};
use crate::{Fault, MAX_MOVES, Record};

impl<R: Notation> Record<R> {
    /// Plays the main line of `sheet`, and checks the moves of every variation.
    pub(super) fn play_out(&mut self, sheet: &Sheet) -> Result<(), Fault> {
        replay(&mut self.game, sheet, self.variant.record, |_, _| ())
    }

    /// Visits the tokens of the sheet, each with the seat that moved last. Moves are written in the
    /// variant's `notation`. A sheet that was never read may have too many of them.
    pub(crate) fn each_token(
        &self,
        notation: &str,
        mut visit: impl FnMut(Token, Seat),
    ) -> Result<()> {
        let (rules, form, mut seat) = (self.game.rules(), self.variant.record, Seat::Zero);
        let replayed = replay(&mut self.restart(), &self.sheet, form, |token, played| {
            let Some((before, actions)) = played else { return visit(token, seat) };
            seat = rules.expand(before, &mut Vec::new()).seat().expect("a move was made here");
            let mut text = String::new();
            match actions {
                [] => text.push_str("--"),
                _ => rules.write_move(before, actions, notation, &mut text),
            }
            visit(Token::Move(&text), seat);
        });
        replayed.map_err(|fault| Error::Limit(fault.cause))
    }
}

/// Where a line of play stands.
struct Branch<R: Notation> {
    /// The position before its last move, from which a variation sets out.
    before: Option<R::Position>,
    at: R::Position,
    ply: usize,
}

/// Visits each token but the move numbers. A move comes with the position before it and with its
/// actions, of which a null move has none.
fn replay<R: Notation>(
    game: &mut Game<R>,
    sheet: &Sheet,
    form: RecordForm,
    mut visit: impl FnMut(Token<'_>, Option<(&R::Position, &[Action])>),
) -> Result<(), Fault> {
    let mut branch = Branch::<R> { before: None, at: *game.state().position(), ply: 0 };
    let (mut outer, mut poll) = (Vec::new(), Poll::new(game.rules()));
    for (token, line) in sheet.tokens() {
        let Some(text) = token.as_move(form) else {
            match token {
                Token::Number(_) => continue,
                Token::Open => {
                    let cause = "a variation must follow the move that it replaces";
                    let at = branch.before.ok_or_else(|| Fault::new(line, cause))?;
                    let variation = Branch { before: None, at, ply: branch.ply - 1 };
                    outer.push(std::mem::replace(&mut branch, variation));
                }
                Token::Close => branch = outer.pop().expect("a sheet's parentheses are balanced"),
                _ => {}
            }
            visit(token, None);
            continue;
        };
        poll.count(1).map_err(Fault::on(line))?;
        branch.ply += 1;
        let before = branch.before.insert(branch.at);
        let actions = if !outer.is_empty() {
            play_in_variation(game.rules(), &mut branch.at, text)
                .map_err(|cause| format!("in a variation, {cause}"))
        } else if branch.ply > MAX_MOVES {
            Err(format!("a game has at most {MAX_MOVES} moves"))
        } else {
            play(game, text).inspect(|_| branch.at = *game.state().position())
        };
        let actions = actions.map_err(|cause| Fault::new(line, cause).in_move(branch.ply, text))?;
        visit(token, Some((before, &actions)));
    }
    Ok(())
}

fn is_null_move(text: &str) -> bool {
    matches!(text, "--" | "Z0" | "0000" | "@@@@")
}

fn too_late(text: &str, reason: Reason) -> String {
    format!("{} comes after the end of the game ({reason})", excerpt(text))
}

#[inline]
fn play<R: Notation>(game: &mut Game<R>, text: &str) -> Result<Vec<Action>, String> {
    if let Some(outcome) = game.outcome() {
        game.play_on().map_err(|_| too_late(text, outcome.reason))?;
    }
    let played = if is_null_move(text) {
        game.play_null_move().map(|()| Vec::new())
    } else {
        let actions = game.rules().read_move(game.state().position(), text);
        actions.inspect(|actions| game.play_unchecked(actions))
    };
    played.map_err(|cause| cause.to_string())
}

/// Plays a move of a variation, where no draw rule applies.
fn play_in_variation<R: Notation>(
    rules: &R,
    at: &mut R::Position,
    text: &str,
) -> Result<Vec<Action>, String> {
    if let Turn::Over(outcome) = rules.expand(at, &mut Vec::new()) {
        return Err(too_late(text, outcome.reason));
    }
    if is_null_move(text) {
        *at = rules.null_move(at).ok_or("a null move is not possible here")?;
        return Ok(Vec::new());
    }
    let actions = rules.read_move(at, text).map_err(|cause| cause.to_string())?;
    for &action in &actions {
        rules.apply(at, action);
    }
    Ok(actions)
}
