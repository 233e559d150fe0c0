//! Finds the variant, the start and the end of a game that is written in PGN's syntax.

use boardhouse_core::{Error, Game, Notation, Reason, RecordForm, Result, Variant, excerpt};

use super::{Sheet, routes};
use crate::record::begin;
use crate::words::Verdict;
use crate::{Fault, Record, game_tags};

/// A Chess960 game without a FEN starts as chess does, in python-chess and on lichess alike.
const USUAL_ARRAY: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub(super) type Variants<'a, R> = &'a [&'static Variant<R>];
pub(super) type Reading<R> = Result<Record<R>, Fault>;

/// Replays a sheet in one of these variants, of which there is at least one.
pub fn read<R: Notation>(mut sheet: Sheet, variants: Variants<'_, R>) -> Reading<R> {
    let mut record = match variants[0].info.record {
        RecordForm::Pdn { .. } => routes::read(&mut sheet, variants)?,
        _ => first_reading(&sheet, variants)?,
    };
    let verdict = conclude(&mut record.game, &sheet).map_err(Fault::on(sheet.line))?;
    Ok(Record { sheet, verdict, ..record })
}

/// The game in the first variant that allows its start, so that Chess960 is known by its FEN.
fn first_reading<R: Notation>(sheet: &Sheet, variants: Variants<'_, R>) -> Reading<R> {
    let other = |fault| {
        let has_position = sheet.tags.known("FEN").is_some();
        let mut others = variants[1..].iter().filter(|_| has_position);
        others.find_map(|variant| start(sheet, variant).ok()).ok_or(fault)
    };
    let mut record = start(sheet, variants[0]).or_else(other)?;
    record.play_out(sheet)?;
    Ok(record)
}

pub(super) fn start<R: Notation>(sheet: &Sheet, variant: &'static Variant<R>) -> Reading<R> {
    let given = game_tags::options(&sheet.tags);
    let position = match variant.info.record {
        RecordForm::Tagged => sheet.tags.known(game_tags::POSITION),
        RecordForm::Pgn { variant_tag: Some(_) } if given.is_empty() => {
            sheet.tags.known("FEN").or(Some(USUAL_ARRAY))
        }
        _ => sheet.tags.known("FEN"),
    };
    let refuse = Fault::on::<Error>(sheet.line);
    let (rules, options) = variant.configure(&given, position).map_err(&refuse)?;
    Ok(Record::new(&variant.info, options, begin(rules, position).map_err(refuse)?))
}

/// Settles the result, and ends the game if the sheet says how it ended.
fn conclude<R: Notation>(game: &mut Game<R>, sheet: &Sheet) -> Result<Option<Verdict>, String> {
    let codes = [sheet.tags.known(game_tags::RESULT), sheet.result.as_deref()];
    let verdict = match codes.map(|code| code.zip(code.and_then(Verdict::read))) {
        [Some((tag, one)), Some((end, other))] if one != other => {
            let (tag, end) = (excerpt(tag), excerpt(end));
            return Err(format!("the Result tag is {tag}, but the moves end with {end}"));
        }
        [one, other] => one.or(other).map(|(_, verdict)| verdict),
    };
    if let Some(outcome) = game.outcome() {
        let played = game_tags::verdict_of(outcome);
        let needs_claim = matches!(
            outcome.reason,
            Reason::Repetition | Reason::NoProgress | Reason::EndgameLimit
        );
        if verdict.is_none() || verdict == played {
            return Ok(if needs_claim { verdict } else { played });
        }
        // A draw that nobody claimed gives way to the result. A mate stays on the board even if an
        // arbiter has overturned it, and that is the only way for this to fail.
        let _ = game.play_on();
    }
    if let Some(reason) = game_tags::termination(&sheet.tags) {
        game_tags::end(game, reason, verdict, 1).map_err(|cause| cause.to_string())?;
    }
    Ok(verdict)
}
