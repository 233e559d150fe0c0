//! Finds the variant, the start and the end of a game that is written in PGN's syntax.

use std::sync::Arc;

use boardhouse_core::{RecordForm, excerpt, parse_position};
use boardhouse_records::{Fault, Sheet, Verdict};

use super::record::Notes;
use super::replay::play_out;
use super::{Record, facts, identify, read_draughts};
use crate::{Dice, Error, Game, Reason, Result, Spec, Variant};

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
        wrap!(boardhouse_core::Game::new(rules.clone(), start, 0, Dice::Manual))
    });
    Ok(Game { spec, inner })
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
