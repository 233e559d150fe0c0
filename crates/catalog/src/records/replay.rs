//! Plays through a sheet and its variations.

use boardhouse_core::{Notation, Poll, RecordForm, Turn, excerpt};
use boardhouse_records::{Fault, MAX_MOVES, Sheet, Token};

use crate::{Action, Error, Game, Reason, Result, Seat};

type CoreGame<R> = boardhouse_core::Game<R>;

/// Plays the main line of `sheet` in `game`, and checks the moves of every variation.
pub fn play_out(game: &mut Game, sheet: &Sheet) -> Result<(), Fault> {
    let form = game.form();
    by_family!(&mut game.inner, game => replay(game, sheet, form, |_| ()))
}

/// What [`retell`] tells.
pub enum Item<'a> {
    Move(Seat, &'a str),
    /// Any token that is no move or move number.
    Note(Token<'a>),
}

/// Visits the tokens of the sheet that made `game`, with each move written in the variant's
/// `notation`, or else in its default one. A sheet that was never read may have too many moves.
pub fn retell(
    game: &Game,
    sheet: &Sheet,
    notation: Option<&str>,
    mut visit: impl FnMut(Item<'_>),
) -> Result<()> {
    let form = game.form();
    let replayed = by_family!(&mut game.restart().inner, game => {
        let rules = game.rules().clone();
        replay(game, sheet, form, |step| tell(&rules, step, notation, &mut visit))
    });
    replayed.map_err(|fault| Error::Limit(fault.cause))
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

/// What [`replay`] meets on its way through a sheet.
enum Step<'a, R: Notation> {
    /// A legal move, with the position before it. A null move has no actions.
    Move(&'a R::Position, &'a [Action]),
    Note(Token<'a>),
}

/// Where a line of play stands.
struct Branch<R: Notation> {
    /// The position before its last move, from which a variation sets out.
    before: Option<R::Position>,
    at: R::Position,
    ply: usize,
}

fn replay<R: Notation>(
    game: &mut CoreGame<R>,
    sheet: &Sheet,
    form: RecordForm,
    mut visit: impl FnMut(Step<'_, R>),
) -> Result<(), Fault> {
    let mut branch = Branch::<R> { before: None, at: *game.state().position(), ply: 0 };
    let (mut outer, mut poll) = (Vec::new(), Poll::new(game.rules()));
    for (token, line) in sheet.tokens() {
        let text = match token {
            Token::Move(text) => text,
            Token::Number(text) if form == RecordForm::Tagged => text,
            Token::Number(_) => continue,
            Token::Open => {
                let cause = "a variation must follow the move that it replaces";
                let at = branch.before.ok_or_else(|| Fault::new(line, cause))?;
                let variation = Branch { before: None, at, ply: branch.ply - 1 };
                outer.push(std::mem::replace(&mut branch, variation));
                visit(Step::Note(token));
                continue;
            }
            Token::Close | Token::Comment(_) | Token::Nag(_) => {
                if token == Token::Close {
                    branch = outer.pop().expect("a sheet's parentheses are balanced");
                }
                visit(Step::Note(token));
                continue;
            }
        };
        poll.count(1).map_err(|cause| Fault::new(line, cause))?;
        branch.ply += 1;
        let before = branch.before.insert(branch.at);
        let actions = if !outer.is_empty() {
            play_aside(game.rules(), &mut branch.at, text)
                .map_err(|cause| format!("in a variation, {cause}"))
        } else if branch.ply > MAX_MOVES {
            Err(format!("a game has at most {MAX_MOVES} moves"))
        } else {
            play(game, text).inspect(|_| branch.at = *game.state().position())
        };
        let actions = actions.map_err(|cause| Fault::in_move(line, branch.ply, text, cause))?;
        visit(Step::Move(before, &actions));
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
fn play<R: Notation>(game: &mut CoreGame<R>, text: &str) -> Result<Vec<Action>, String> {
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
fn play_aside<R: Notation>(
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
