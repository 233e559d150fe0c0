//! Finds the one way to read a PDN game, which may leave both its variant and its captures unsaid.

use std::borrow::Cow;
use std::collections::BTreeMap;

use boardhouse_records::{Fault, Sheet, Token};

use super::identify::UNKNOWN_VARIANT;
use super::read_sheet::start;
use super::replay::play_out;
use crate::{Error, Game, Variant};

/// The most replays that are spent on a game's ambiguous captures.
const MAX_REPLAYS: usize = 32;

/// Captures in full, by their places in the sheet.
type Routes = BTreeMap<usize, Option<String>>;

/// A game, and the sheet that it follows from without any doubt.
type Reading<'a> = (Game, Cow<'a, Sheet>);

/// The game in the only variant that allows all of it. Ambiguous captures are spelled out in `sheet`.
pub fn read(sheet: &mut Sheet, candidates: &[Variant]) -> Result<Game, Fault> {
    sheet.end_with("0-0");
    sheet.join_hops();
    let (game, spelled_out) = match candidates {
        [variant] => only_route(sheet, variant),
        _ => only_variant(sheet, candidates),
    }?;
    if let Cow::Owned(spelled_out) = spelled_out {
        *sheet = spelled_out;
    }
    Ok(game)
}

fn only_variant<'a>(sheet: &'a Sheet, candidates: &[Variant]) -> Result<Reading<'a>, Fault> {
    // A position alone is weak evidence: one slip in it would pass for another variant.
    if !sheet.tokens().any(|(token, _)| matches!(token, Token::Move(_))) {
        return Err(Fault::new(sheet.line, UNKNOWN_VARIANT));
    }
    let (mut readings, mut faults) = (Vec::new(), Vec::new());
    for variant in candidates {
        match only_route(sheet, variant) {
            Ok(reading) => readings.push(reading),
            Err(fault) => faults.push((variant.id(), fault)),
        }
    }
    let reach = |(_, fault): &(_, Fault)| (fault.line, fault.at_move.as_ref().map(|at| at.0));
    match (readings.len(), faults.into_iter().rev().max_by_key(reach)) {
        (0, Some((id, fault))) => {
            let cause = format!("no variant fits, and {id} comes closest: {}", fault.cause);
            Err(Fault { cause, ..fault })
        }
        (1, _) => Ok(readings.remove(0)),
        _ => {
            let ids: Vec<_> = readings.iter().map(|(game, _)| game.spec.variant().id()).collect();
            let ids = ids.join(" or ");
            let cause = format!("the game has no GameType and may be {ids}; name the variant");
            Err(Fault::new(sheet.line, cause))
        }
    }
}

/// Where a short capture fits several routes, takes the only one that the later moves allow.
fn only_route<'a>(sheet: &'a Sheet, variant: &Variant) -> Result<Reading<'a>, Fault> {
    let opening = start(sheet, variant)?;
    let mut game = opening.clone();
    let Err(fault) = play_out(&mut game, sheet) else {
        return Ok((game, Cow::Borrowed(sheet)));
    };
    let (mut untried, mut reading) = (further_routes(&game, sheet, &Routes::new()), None);
    for _ in 0..MAX_REPLAYS {
        let Some(routes) = untried.pop() else { break };
        let (mut game, sheet) = (opening.clone(), sheet.with_moves(&routes));
        if play_out(&mut game, &sheet).is_err() {
            untried.extend(further_routes(&game, &sheet, &routes));
        } else if reading.replace((game, Cow::Owned(sheet))).is_some() {
            return Err(fault);
        }
    }
    reading.filter(|_| untried.is_empty()).ok_or(fault)
}

/// If the move at which `game` stopped is ambiguous, the routes `so_far` with each of its own.
fn further_routes(game: &Game, sheet: &Sheet, so_far: &Routes) -> Vec<Routes> {
    let Some((index, text)) = sheet.main_line().nth(game.moves().len()) else { return Vec::new() };
    let Err(Error::AmbiguousMove { candidates, .. }) = game.describe_move(text) else {
        return Vec::new();
    };
    let with = |route| so_far.clone().into_iter().chain([(index, Some(route))]).collect();
    candidates.into_iter().map(with).collect()
}
