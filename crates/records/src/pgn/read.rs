//! Finds the variant, the start and the end of a game that is written in PGN's syntax.

use boardhouse_core::{Error, Game, Notation, Reason, RecordForm, Result, Variant, excerpt};

use super::{GameText, pdn};
use crate::record::begin;
use crate::words::GameResult;
use crate::{Record, RecordError, game_tags};

/// A Chess960 game without a FEN starts as chess does, in python-chess and on lichess alike.
const USUAL_ARRAY: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub(super) type Variants<'a, R> = &'a [&'static Variant<R>];
pub(super) type Reading<R> = Result<Record<R>, RecordError>;

/// Replays a text in one of these variants, of which there is at least one.
pub fn read<R: Notation>(mut source: GameText, variants: Variants<'_, R>) -> Reading<R> {
    let mut record = match variants[0].info.record {
        RecordForm::Pdn { .. } => pdn::read(&mut source, variants)?,
        _ => first_reading(&source, variants)?,
    };
    let result = conclude(&mut record.game, &source).map_err(RecordError::on(source.line))?;
    Ok(Record { source, result, ..record })
}

/// The game in the first variant that allows its start, so that Chess960 is known by its FEN.
fn first_reading<R: Notation>(source: &GameText, variants: Variants<'_, R>) -> Reading<R> {
    let other = |error| {
        let has_position = source.tags.known("FEN").is_some();
        let mut others = variants[1..].iter().filter(|_| has_position);
        others.find_map(|variant| start(source, variant).ok()).ok_or(error)
    };
    let mut record = start(source, variants[0]).or_else(other)?;
    record.replay(source)?;
    Ok(record)
}

pub(super) fn start<R: Notation>(source: &GameText, variant: &'static Variant<R>) -> Reading<R> {
    let given = game_tags::options(&source.tags);
    let position = match variant.info.record {
        RecordForm::Tagged => source.tags.known(game_tags::POSITION),
        RecordForm::Pgn { variant_tag: Some(_) } if given.is_empty() => {
            source.tags.known("FEN").or(Some(USUAL_ARRAY))
        }
        _ => source.tags.known("FEN"),
    };
    let refuse = RecordError::on::<Error>(source.line);
    let (rules, options) = variant.configure(&given, position).map_err(&refuse)?;
    Ok(Record::new(&variant.info, options, begin(rules, position).map_err(refuse)?))
}

/// Settles the result, and ends the game if the text says how it ended.
fn conclude<R: Notation>(
    game: &mut Game<R>,
    source: &GameText,
) -> Result<Option<GameResult>, String> {
    let codes = [source.tags.known(game_tags::RESULT), source.terminator.as_deref()];
    let result = match codes.map(|code| code.zip(code.and_then(GameResult::read))) {
        [Some((tag, one)), Some((end, other))] if one != other => {
            let (tag, end) = (excerpt(tag), excerpt(end));
            return Err(format!("the Result tag is {tag}, but the moves end with {end}"));
        }
        [one, other] => one.or(other).map(|(_, result)| result),
    };
    if let Some(outcome) = game.outcome() {
        let played = game_tags::result_of(outcome);
        let needs_claim = matches!(
            outcome.reason,
            Reason::Repetition | Reason::NoProgress | Reason::EndgameLimit
        );
        if result.is_none() || result == played {
            return Ok(if needs_claim { result } else { played });
        }
        // A draw that nobody claimed gives way to the result. A mate stays on the board even if an
        // arbiter has overturned it, and that is the only way for this to fail.
        let _ = game.play_on();
    }
    if let Some(reason) = game_tags::termination(&source.tags) {
        game_tags::end(game, reason, result, 1).map_err(|cause| cause.to_string())?;
    }
    Ok(result)
}
