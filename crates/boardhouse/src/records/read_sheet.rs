//! Replays a game that is written in PGN's syntax.

use std::sync::Arc;

use boardhouse_core::{Notation, RecordForm, Turn, excerpt, parse_position};
use boardhouse_records::{Fault, MAX_MOVES, Sheet, Token, Verdict};

use super::record::Notes;
use super::{Record, facts, identify, read_draughts};
use crate::{Action, Dice, Error, Game, Reason, Result, Spec, Variant};

type CoreGame<R> = boardhouse_core::Game<R>;

/// A Chess960 game without a FEN starts as chess does, in python-chess and on lichess alike.
const USUAL_ARRAY: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub fn read(mut sheet: Sheet, given: Option<&Variant>, file: Arc<str>) -> Result<Record, Fault> {
    let line = sheet.line;
    let refuse = |cause| Fault::new(line, cause);
    let candidates = match identify::stated(&sheet.tags, "Variant", given).map_err(refuse)? {
        Some(variant) => vec![variant],
        None => identify::candidates(&sheet, &file).map_err(refuse)?,
    };
    let mut game = match candidates[0].info().record {
        RecordForm::Mat => {
            return Err(refuse(format!("{} is kept in match files", candidates[0].id())));
        }
        RecordForm::Pdn { .. } => read_draughts::read(&mut sheet, &candidates)?,
        _ => first_reading(&sheet, &candidates)?,
    };
    let verdict = conclude(&mut game, &sheet).map_err(refuse)?;
    let tags = std::mem::take(&mut sheet.tags);
    Ok(Record { file, line, tags, notes: Notes::Sheet(sheet), game, verdict })
}

/// The game in the first variant that allows its start, so that Chess960 is known by its FEN.
fn first_reading(sheet: &Sheet, candidates: &[Variant]) -> Result<Game, Fault> {
    let other = |fault| {
        let has_position = sheet.tags.known("FEN").is_some();
        let mut others = candidates[1..].iter().filter(|_| has_position);
        others.find_map(|variant| start(sheet, variant).ok()).ok_or(fault)
    };
    let mut game = start(sheet, &candidates[0]).or_else(other)?;
    play_out(&mut game, sheet)?;
    Ok(game)
}

pub fn start(sheet: &Sheet, variant: &Variant) -> Result<Game, Fault> {
    let options = facts::options(&sheet.tags);
    let position = match variant.info().record {
        RecordForm::Tagged => sheet.tags.known(facts::POSITION),
        RecordForm::Pgn { variant_tag: Some(_) } if options.is_empty() => {
            sheet.tags.known("FEN").or(Some(USUAL_ARRAY))
        }
        _ => sheet.tags.known("FEN"),
    };
    let refuse = |cause: Error| Fault::new(sheet.line, cause);
    let spec = Spec::new(variant.id(), &options, position).map_err(refuse)?;
    let inner = by_family!(spec.rules(), rules, wrap => {
        let start = position.map(|text| parse_position(rules, text)).transpose().map_err(refuse)?;
        wrap!(CoreGame::new(rules.clone(), start, 0, Dice::Manual))
    });
    Ok(Game { spec, inner })
}

pub fn play_out(game: &mut Game, sheet: &Sheet) -> Result<(), Fault> {
    let form = game.form();
    by_family!(&mut game.inner, game => replay(game, sheet, form, |_| ()))
}

/// Settles the result, and ends the game if the sheet says how it ended.
fn conclude(game: &mut Game, sheet: &Sheet) -> Result<Option<Verdict>, String> {
    let codes = [sheet.tags.known(facts::RESULT), sheet.result.as_deref()];
    let verdict = match codes.map(|code| code.zip(code.and_then(Verdict::read))) {
        [Some((tag, one)), Some((end, other))] if one != other => {
            let (tag, end) = (excerpt(tag), excerpt(end));
            return Err(format!("the Result tag is {tag}, but the moves end with {end}"));
        }
        [one, other] => one.or(other).map(|(_, verdict)| verdict),
    };
    if let Some(outcome) = game.outcome() {
        let played = facts::verdict_of(outcome);
        let needs_claim = matches!(
            outcome.reason,
            Reason::Repetition | Reason::NoProgress | Reason::EndgameLimit
        );
        if verdict.is_none() || verdict == played {
            return Ok(if needs_claim { verdict } else { played });
        }
        // A draw that nobody claimed gives way to the result. A mate stays on the board even if an
        // arbiter has overturned it, and that is the only way for this to fail.
        let _ = by_family!(&mut game.inner, game => game.play_on());
    }
    if let Some(reason) = facts::termination(&sheet.tags) {
        facts::end(game, reason, verdict, 1).map_err(|cause| cause.to_string())?;
    }
    Ok(verdict)
}

/// What [`replay`] meets on its way through a sheet.
pub enum Step<'a, R: Notation> {
    /// A legal move, with the position before it. A null move has no actions.
    Move(&'a R::Position, &'a [Action]),
    /// Any token that is no move or move number.
    Note(Token<'a>),
}

/// Where a line of play stands.
struct Branch<R: Notation> {
    /// The position before its last move, from which a variation sets out.
    before: Option<R::Position>,
    at: R::Position,
    ply: usize,
}

/// Plays the main line of `sheet` in `game`, and checks the moves of every variation.
pub fn replay<R: Notation>(
    game: &mut CoreGame<R>,
    sheet: &Sheet,
    form: RecordForm,
    mut visit: impl FnMut(Step<'_, R>),
) -> Result<(), Fault> {
    let mut branch = Branch::<R> { before: None, at: *game.state().position(), ply: 0 };
    let mut interrupted = Vec::new();
    for (token, line) in sheet.tokens() {
        let text = match token {
            Token::Move(text) => text,
            Token::Number(text) if form == RecordForm::Tagged => text,
            Token::Number(_) => continue,
            Token::Open => {
                let cause = "a variation must follow the move that it replaces";
                let at = branch.before.ok_or_else(|| Fault::new(line, cause))?;
                let variation = Branch { before: None, at, ply: branch.ply - 1 };
                interrupted.push(std::mem::replace(&mut branch, variation));
                visit(Step::Note(token));
                continue;
            }
            Token::Close | Token::Comment(_) | Token::Nag(_) => {
                if token == Token::Close {
                    branch = interrupted.pop().expect("a sheet's parentheses are balanced");
                }
                visit(Step::Note(token));
                continue;
            }
        };
        branch.ply += 1;
        let before = branch.before.insert(branch.at);
        let actions = if !interrupted.is_empty() {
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
