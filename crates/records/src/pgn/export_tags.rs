//! Tags as the standards want them: section 8.1 of PGN's, and PDN 3.0's grammar.

use std::borrow::Cow;

use boardhouse_core::{Reason, RecordForm};

use super::Style;
use crate::Tags;
use crate::game_tags::{self, RESULT, TERMINATION, TERMINATION_DETAILS};
use crate::tags::write_tag;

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

type Pairs<'a> = Vec<(Cow<'a, str>, &'a str)>;

/// Writes the tags. Of a repeated name only the last is written, since a reader may take the
/// repetition for the start of another game.
pub fn write(mut tags: Tags, form: RecordForm, style: Style, out: &mut String) {
    if form != RecordForm::Tagged {
        standardise_termination(&mut tags);
    }
    let mut pairs: Pairs<'_> =
        tags.iter().map(|(name, value)| (written_name(name, form, style), value)).collect();
    if matches!(form, RecordForm::Pgn { .. }) {
        write_roster(&mut pairs, out);
        sort(&mut pairs);
    }
    for (index, (name, value)) in pairs.iter().enumerate() {
        if pairs[index + 1..].iter().all(|(later, _)| later != name) {
            write_tag(name, value, out);
        }
    }
}

fn written_name(name: &str, form: RecordForm, style: Style) -> Cow<'_, str> {
    let is_plain =
        name.bytes().fold(true, |is_plain, byte| is_plain & byte.is_ascii_alphanumeric());
    if is_plain && name.starts_with(|c: char| c.is_ascii_uppercase()) {
        return name.into();
    }
    if style == Style::Lossless || form == RecordForm::Tagged {
        return name.replace(' ', "_").into();
    }
    let mut name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    if let (Some(initial), RecordForm::Pdn { .. }) = (name.get_mut(..1), form) {
        initial.make_ascii_uppercase();
    }
    name.into()
}

/// Writes the seven tags of the roster, and leaves the others.
fn write_roster(pairs: &mut Pairs<'_>, out: &mut String) {
    let mut values = [""; ROSTER.len()];
    pairs.retain(|(name, value)| {
        let place = ROSTER.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        place.map(|place| values[place] = value).is_none()
    });
    for ((name, unknown), value) in ROSTER.into_iter().zip(values) {
        write_tag(name, if value.is_empty() { unknown } else { value }, out);
    }
}

/// Into ASCII order. Of names that differ only in case the last counts, so they keep their order.
fn sort(pairs: &mut Pairs<'_>) {
    let first_spelling = |name: &str| pairs.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    let mut keyed: Vec<_> =
        pairs.iter().map(|it| (first_spelling(&it.0).map(|it| &it.0), it)).collect();
    keyed.sort_by_key(|&(key, _)| key);
    *pairs = keyed.into_iter().map(|(_, pair)| pair.clone()).collect();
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
