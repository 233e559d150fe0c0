//! Finds the one way to read a PDN game, which may leave both its variant and its captures unsaid.

use boardhouse_core::{Error, MAX_MOVE_BYTES, Notation, Variant};

use super::read::{Reading, Variants, start};
use super::{GameText, Token};
use crate::identify::UNKNOWN_VARIANT;
use crate::{Record, RecordError};

/// The most replays that are spent on a game's ambiguous captures.
const MAX_REPLAYS: usize = 32;

/// The game in the only variant that allows all of it. Ambiguous captures are spelled out in `source`.
pub fn read<R: Notation>(source: &mut GameText, variants: Variants<'_, R>) -> Reading<R> {
    source.end_with("0-0");
    join_hops(source);
    let (record, routes) = match variants {
        [variant] => only_route(source, variant),
        _ => only_variant(source, variants),
    }?;
    spell_out(&routes, source);
    Ok(record)
}

/// A FEN with White for Black.
pub fn swap_colours(fen: &str) -> String {
    let swap = |field: &str| match field.trim_start().split_at_checked(1) {
        Some(("W" | "w", rest)) => format!("B{rest}"),
        Some(("B" | "b", rest)) => format!("W{rest}"),
        _ => field.to_owned(),
    };
    fen.split(':').map(swap).collect::<Vec<_>>().join(":")
}

/// Captures in full, by their places among the tokens. A hop that is joined to another is empty.
type Routes = Vec<(usize, String)>;
type RoutedRecord<R> = Result<(Record<R>, Routes), RecordError>;

fn spell_out(routes: &Routes, source: &mut GameText) {
    for (index, route) in routes {
        source
            .replace(*index, if route.is_empty() { Token::Number("") } else { Token::Move(route) });
    }
}

/// Makes one move of a capture whose hops are written as moves of their own, as playstrategy.org
/// does. No reply can be taken for a hop, since it cannot begin where the capturer stands.
fn join_hops(source: &mut GameText) {
    let (mut routes, mut first, mut route) = (Routes::new(), 0, String::new());
    for (index, text) in source.main_line() {
        let landing = route.rsplit_once(['x', ':']).map_or("", |(_, landing)| landing);
        let hop = text.strip_prefix(landing).filter(|hop| hop.starts_with(['x', ':']));
        if let Some(hop) = hop.filter(|_| !landing.is_empty() && route.len() < MAX_MOVE_BYTES) {
            route.push_str(hop);
            routes.pop_if(|(place, _)| *place == first);
            routes.extend([(index, String::new()), (first, route.clone())]);
        } else {
            first = index;
            text.clone_into(&mut route);
        }
    }
    spell_out(&routes, source);
}

fn only_variant<R: Notation>(source: &GameText, variants: Variants<'_, R>) -> RoutedRecord<R> {
    // A position alone is weak evidence: one mistake in it would be read as another variant.
    if source.main_line().next().is_none() {
        return Err(RecordError::new(source.line, UNKNOWN_VARIANT));
    }
    let (mut readings, mut errors) = (Vec::new(), Vec::new());
    for variant in variants {
        match only_route(source, variant) {
            Ok(reading) => readings.push(reading),
            Err(error) => errors.push((variant.info.id, error)),
        }
    }
    let reach = |(_, error): &(_, RecordError)| (error.line, error.ply);
    match (readings.len(), errors.into_iter().rev().max_by_key(reach)) {
        (0, Some((id, error))) => {
            let cause = format!("no variant fits, and {id} comes closest: {}", error.cause);
            Err(RecordError { cause, ..error })
        }
        (1, _) => Ok(readings.remove(0)),
        _ => {
            let ids: Vec<_> = readings.iter().map(|(reading, _)| reading.variant.id).collect();
            let ids = ids.join(" or ");
            let cause = format!("the game has no GameType and may be {ids}; name the variant");
            Err(RecordError::new(source.line, cause))
        }
    }
}

/// Where a short capture fits several routes, takes the only one that the later moves allow.
fn only_route<R: Notation>(source: &GameText, variant: &'static Variant<R>) -> RoutedRecord<R> {
    let opening = start(source, variant, source.tags.known("FEN"))?;
    let mut first = opening.clone();
    let Err(error) = first.replay(source) else {
        return Ok((first, Routes::new()));
    };
    let (mut untried, mut found) = (further_routes(&first, source, &Routes::new()), None);
    for _ in 0..MAX_REPLAYS {
        let Some(routes) = untried.pop() else { break };
        let (mut reading, mut source) = (opening.clone(), source.clone());
        spell_out(&routes, &mut source);
        if reading.replay(&source).is_err() {
            untried.extend(further_routes(&reading, &source, &routes));
        } else if found.replace((reading, routes)).is_some() {
            return Err(error);
        }
    }
    found.filter(|_| untried.is_empty()).ok_or(error)
}

/// If the move at which `record` stopped is ambiguous, the routes `so_far` with each of its own.
fn further_routes<R: Notation>(
    record: &Record<R>,
    source: &GameText,
    so_far: &Routes,
) -> Vec<Routes> {
    let stopped_at = source.main_line().nth(record.history().len());
    let refusal = stopped_at.map(|(index, text)| (index, record.game.read_move(text)));
    let Some((index, Err(Error::AmbiguousMove { candidates, .. }))) = refusal else {
        return Vec::new();
    };
    candidates.into_iter().map(|route| [&so_far[..], &[(index, route)]].concat()).collect()
}
