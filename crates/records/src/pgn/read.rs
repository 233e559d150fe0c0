//! Finds the variant, the start and the end of a game that is written in PGN's syntax.

use boardhouse_core::{Error, Game, Notation, Reason, RecordForm, Result, Variant, excerpt};

use super::{GameText, pdn};
use crate::record::begin;
use crate::words::GameResult;
use crate::{Record, RecordError, game_tags, identify};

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
    let form = record.variant.record;
    let result = conclude(&mut record.game, &source, form).map_err(RecordError::on(source.line))?;
    Ok(Record { source, result, ..record })
}

/// The game in the first variant that allows its start, so that Chess960 is known by its FEN.
fn first_reading<R: Notation>(source: &GameText, variants: Variants<'_, R>) -> Reading<R> {
    let fen = source.tags.known("FEN");
    let mut allowed = variants.iter().take(if fen.is_some() { variants.len() } else { 0 });
    let mut record = match allowed.find_map(|variant| start(source, variant, fen).ok()) {
        Some(record) => record,
        None => {
            let fen = fen.map(|fen| {
                without_stale_rights(fen, |fen| start(source, variants[0], Some(fen)).is_ok())
            });
            start(source, variants[0], fen.as_deref())?
        }
    };
    record.replay(source)?;
    Ok(record)
}

/// Editors that set up a position often leave all four castling rights, whatever is on the board.
pub fn without_stale_rights(fen: &str, is_allowed: impl Fn(&str) -> bool) -> String {
    let fields: Vec<_> = fen.split_whitespace().collect();
    let [board, mover, rights, ref rest @ ..] = fields[..] else { return fen.into() };
    let with = |rights: &str| [&[board, mover, rights], rest].concat().join(" ");
    let is_stale = |right: char| {
        "KQkqABCDEFGHabcdefgh".contains(right) && !is_allowed(&with(&right.to_string()))
    };
    let kept = if rights.len() <= 4 { rights.replace(is_stale, "") } else { rights.into() };
    with(if kept.is_empty() { "-" } else { &kept })
}

pub(super) fn start<R: Notation>(
    source: &GameText,
    variant: &'static Variant<R>,
    fen: Option<&str>,
) -> Reading<R> {
    let given = game_tags::options(&source.tags);
    let swapped =
        fen.filter(|_| identify::swaps_colours(&variant.info, &source.tags)).map(pdn::swap_colours);
    let position = match variant.info.record {
        RecordForm::Tagged => source.tags.known(game_tags::POSITION),
        RecordForm::Pgn { has_many_starts: true, .. } if given.is_empty() => {
            fen.or(Some(USUAL_ARRAY))
        }
        _ => swapped.as_deref().or(fen),
    };
    let refuse = RecordError::on::<Error>(source.line);
    let (rules, options) = variant.configure(&given, position).map_err(&refuse)?;
    Ok(Record::new(&variant.info, options, begin(rules, position).map_err(refuse)?))
}

/// Settles the result, and ends the game if the text says how it ended.
fn conclude<R: Notation>(
    game: &mut Game<R>,
    source: &GameText,
    form: RecordForm,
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
        // In PDN, the `*` after the moves only parts one game from the next.
        let is_stated_open = codes[0] == Some("*")
            || (codes[1] == Some("*") && !matches!(form, RecordForm::Pdn { .. }));
        if result.is_none() || result == played {
            return Ok(if needs_claim || is_stated_open { result } else { played });
        }
        // A draw that nobody claimed is overridden by the result. A mate stays on the board even if an
        // arbiter has overturned it, and that is the only way for this to fail.
        let _ = game.play_on();
    }
    if let Some(reason) = game_tags::termination(&source.tags) {
        game_tags::end(game, reason, result, 1).map_err(|cause| cause.to_string())?;
    }
    Ok(result)
}
