//! Tags as the standards want them: section 8.1 of PGN's, and PDN 3.0's grammar.

use boardhouse_core::{Reason, RecordForm};

use super::Style;
use crate::Tags;
use crate::game_tags::{self, RESULT, TERMINATION, TERMINATION_DETAILS};

/// The tags that open every PGN game, with their words for "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    (RESULT, "*"),
];

/// The values of `Termination` (section 9.8.1), to which PDN refers too.
const TERMINATIONS: [&str; 8] = [
    "abandoned",
    "adjudication",
    "death",
    "emergency",
    "normal",
    "rules infraction",
    "time forfeit",
    "unterminated",
];

pub fn standardise(tags: &mut Tags, form: RecordForm, style: Style) {
    if form == RecordForm::Tagged {
        return;
    }
    standardise_termination(tags);
    let is_pgn = matches!(form, RecordForm::Pgn { .. });
    for (name, _) in tags.0.iter_mut().filter(|_| style == Style::Standard) {
        *name = name.replace(|c: char| !c.is_alphanumeric(), "_");
        if let Some(initial) = name.get_mut(..1).filter(|_| !is_pgn) {
            initial.make_ascii_uppercase();
        }
    }
    if is_pgn {
        put_roster_first(tags);
    }
}

/// The seven tags of the roster, and then the others in ASCII order.
fn put_roster_first(tags: &mut Tags) {
    let roster = ROSTER.map(|(name, unknown)| {
        let value = tags.get(name).filter(|value| !value.is_empty()).unwrap_or(unknown);
        (name.to_owned(), value.to_owned())
    });
    ROSTER.iter().for_each(|(name, _)| tags.remove(name));
    // Of names that differ only in case the last counts, so they keep their order.
    let first_spelling = |name: &str| {
        tags.0.iter().map(|it| &it.0).find(|it| it.eq_ignore_ascii_case(name)).cloned()
    };
    let mut others = tags.0.clone();
    others.sort_by_cached_key(|(name, _)| first_spelling(name));
    tags.0 = roster.into_iter().chain(others).collect();
}

/// Leaves a standard value in `Termination`, and moves any other text to the tag for details.
fn standardise_termination(tags: &mut Tags) {
    let Some(text) = tags.known(TERMINATION).map(str::to_owned) else {
        return tags.remove(TERMINATION);
    };
    let lower = text.to_ascii_lowercase();
    if TERMINATIONS.contains(&&*lower) {
        return tags.set(TERMINATION, &lower);
    }
    let reason = game_tags::reason_in(&text);
    let value = match reason {
        Some(Reason::Timeout) => "time forfeit",
        Some(Reason::Forfeit) => "rules infraction",
        Some(Reason::Adjudication) => "adjudication",
        Some(Reason::Aborted | Reason::Expired) => "abandoned",
        None if lower.contains("abandon") => "abandoned",
        None if tags.known(RESULT) == Some("*") => "unterminated",
        _ => "normal",
    };
    tags.set(TERMINATION, value);
    if reason.is_some() || tags.known(TERMINATION_DETAILS).is_none() {
        tags.set(TERMINATION_DETAILS, &text);
    }
}
