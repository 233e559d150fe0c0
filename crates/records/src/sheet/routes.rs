//! Finds the one way to read a PDN game, which may leave both its variant and its captures unsaid.

use std::collections::BTreeMap;

use boardhouse_core::{Error, Notation, Variant};

use super::Sheet;
use super::read::{Reading, Variants, start};
use crate::identify::UNKNOWN_VARIANT;
use crate::{Fault, Record};

/// The most replays that are spent on a game's ambiguous captures.
const MAX_REPLAYS: usize = 32;

/// Captures in full, by their places in the sheet.
type Routes = BTreeMap<usize, Option<String>>;
type Routed<R> = Result<(Record<R>, Routes), Fault>;

/// The game in the only variant that allows all of it. Ambiguous captures are spelled out in `sheet`.
pub fn read<R: Notation>(sheet: &mut Sheet, variants: Variants<'_, R>) -> Reading<R> {
    sheet.end_with("0-0");
    sheet.join_hops();
    let (reading, routes) = match variants {
        [variant] => only_route(sheet, variant),
        _ => only_variant(sheet, variants),
    }?;
    if !routes.is_empty() {
        *sheet = sheet.with_moves(&routes);
    }
    Ok(reading)
}

fn only_variant<R: Notation>(sheet: &Sheet, variants: Variants<'_, R>) -> Routed<R> {
    // A position alone is weak evidence: one slip in it would pass for another variant.
    if sheet.main_line().next().is_none() {
        return Err(Fault::new(sheet.line, UNKNOWN_VARIANT));
    }
    let (mut readings, mut faults) = (Vec::new(), Vec::new());
    for variant in variants {
        match only_route(sheet, variant) {
            Ok(reading) => readings.push(reading),
            Err(fault) => faults.push((variant.info.id, fault)),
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
            let ids: Vec<_> = readings.iter().map(|(reading, _)| reading.variant.id).collect();
            let ids = ids.join(" or ");
            let cause = format!("the game has no GameType and may be {ids}; name the variant");
            Err(Fault::new(sheet.line, cause))
        }
    }
}

/// Where a short capture fits several routes, takes the only one that the later moves allow.
fn only_route<R: Notation>(sheet: &Sheet, variant: &'static Variant<R>) -> Routed<R> {
    let opening = start(sheet, variant)?;
    let mut first = opening.clone();
    let Err(fault) = first.play_out(sheet) else {
        return Ok((first, Routes::new()));
    };
    let (mut untried, mut found) = (further_routes(&first, sheet, &Routes::new()), None);
    for _ in 0..MAX_REPLAYS {
        let Some(routes) = untried.pop() else { break };
        let (mut reading, sheet) = (opening.clone(), sheet.with_moves(&routes));
        if reading.play_out(&sheet).is_err() {
            untried.extend(further_routes(&reading, &sheet, &routes));
        } else if found.replace((reading, routes)).is_some() {
            return Err(fault);
        }
    }
    found.filter(|_| untried.is_empty()).ok_or(fault)
}

/// If the move at which `record` stopped is ambiguous, the routes `so_far` with each of its own.
fn further_routes<R: Notation>(record: &Record<R>, sheet: &Sheet, so_far: &Routes) -> Vec<Routes> {
    let stopped_at = sheet.main_line().nth(record.history().len());
    let refusal = stopped_at.map(|(index, text)| (index, record.game.read_move(text)));
    let Some((index, Err(Error::AmbiguousMove { candidates, .. }))) = refusal else {
        return Vec::new();
    };
    let with = |route| so_far.clone().into_iter().chain([(index, Some(route))]).collect();
    candidates.into_iter().map(with).collect()
}
