//! Which variant a record is in.

use boardhouse_core::{RecordForm, excerpt};
use boardhouse_records::{Sheet, Squares, Tags, Token, squares_of};

use crate::{Variant, variants};

pub const UNKNOWN_VARIANT: &str = "nothing shows the variant of this game; name it";

/// Values of the `Variant` tag that leave the variant to the moves.
const PLAIN_NAMES: [&str; 6] =
    ["standard", "normal", "fromposition", "classical", "oddschess", "backgammon"];

/// Other programs' names, each with a name that the catalog knows.
const SYNONYMS: [(&str, &str); 8] = [
    ("fischerandom", "chess960"),
    ("fischerrandom", "chess960"),
    ("freestyle", "chess960"),
    ("frc", "chess960"),
    ("wildfr", "chess960"),
    ("960", "chess960"),
    ("american", "english"),
    ("americanenglish", "english"),
];

/// The variant that the tags or the user name, if they do. `tag` is the format's word for it.
pub fn stated(tags: &Tags, tag: &str, given: Option<&Variant>) -> Result<Option<Variant>, String> {
    let by_name = tags.known(tag).map(named).transpose()?.flatten();
    let by_number = tags.known("GameType").map(numbered).transpose()?.flatten();
    if let Some((one, other)) = differing(by_name.as_ref(), by_number.as_ref()) {
        return Err(format!("the {tag} tag says {one}, but the GameType tag says {other}"));
    }
    let tagged = by_name.or(by_number);
    if let Some((one, other)) = differing(tagged.as_ref(), given) {
        return Err(format!("the tags say that the game is {one}, not {other}"));
    }
    Ok(tagged.or_else(|| given.cloned()))
}

fn differing(
    one: Option<&Variant>,
    other: Option<&Variant>,
) -> Option<(&'static str, &'static str)> {
    Some((one?.id(), other?.id())).filter(|(one, other)| one != other)
}

fn letters(name: &str) -> impl Iterator<Item = char> + '_ {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

fn named(name: &str) -> Result<Option<Variant>, String> {
    let key: String = letters(name).collect();
    if key.is_empty() || PLAIN_NAMES.contains(&&*key) {
        return Ok(None);
    }
    let key = SYNONYMS.iter().find(|(other, _)| *other == key).map_or(&*key, |(_, ours)| ours);
    let has_name = |variant: &Variant| {
        let short = variant.id().strip_prefix(variant.family());
        let mut names = variant.aliases().iter().copied().chain([variant.id()]).chain(short);
        names.any(|name| letters(name).eq(key.chars()))
    };
    let mut found = variants();
    found.retain(has_name);
    if found.len() == 1 {
        return Ok(found.pop());
    }
    Err(format!("the variant {} is not supported", excerpt(name)))
}

/// The fields of a variant's `GameType`: number, first colour, width, height, notation, invert.
fn game_type(variant: &Variant) -> Option<Vec<&'static str>> {
    let RecordForm::Pdn { game_type } = variant.info().record else { return None };
    Some(game_type?.split(',').collect())
}

/// Reads a `GameType` by its number and size. Sites get the other fields wrong, and moves that
/// really follow another numbering are illegal anyway.
fn numbered(text: &str) -> Result<Option<Variant>, String> {
    let fields: Vec<_> = text.split(',').map(str::trim).collect();
    // 0 is chess, and some chess sites put a word such as "blitz" here.
    if !fields[0].parse::<u32>().is_ok_and(|number| number > 0) {
        return Ok(None);
    }
    let fits = |known: Vec<&str>| {
        known[0] == fields[0] && fields.get(2..4).is_none_or(|size| *size == known[2..4])
    };
    let found = variants().into_iter().find(|variant| game_type(variant).is_some_and(fits));
    found.map(Some).ok_or_else(|| format!("the GameType {} is not supported", excerpt(text)))
}

/// Whether a variant's results count two points for a win, as PDN has it on the board of 100.
pub fn counts_two_points(variant: &Variant) -> bool {
    game_type(variant).is_some_and(|fields| fields[2] == "10")
}

/// The variants in whose notation an untagged sheet is written, in the catalog's order.
pub fn candidates(sheet: &Sheet, file: &str) -> Result<Vec<Variant>, String> {
    let first_move = sheet.tokens().find_map(|(token, _)| match token {
        Token::Move(text) => Some(text),
        _ => None,
    });
    let squares = match (sheet.tags.known("FEN"), first_move) {
        (Some(fen), _) if !fen.contains(':') => None,
        (Some(fen), _) => first_move.and_then(squares_of).or(Some(
            if fen.contains(|c| ('a'..='h').contains(&c)) {
                Squares::Algebraic
            } else {
                Squares::Numeric
            },
        )),
        // Both `e2-e4` and `c3-d4` are two squares, but a chess game opens from the first two ranks.
        (None, Some(text)) => squares_of(text).filter(|&squares| {
            squares == Squares::Numeric || !matches!(text.as_bytes()[1], b'1' | b'2')
        }),
        (None, None) if may_be_no_chess(sheet, file) => {
            return Err(UNKNOWN_VARIANT.into());
        }
        (None, None) => None,
    };
    let mut found = variants();
    found.retain(|variant| match squares {
        None => matches!(variant.info().record, RecordForm::Pgn { .. }),
        Some(squares) => game_type(variant)
            .is_some_and(|fields| fields[4].starts_with('A') == (squares == Squares::Algebraic)),
    });
    Ok(found)
}

fn may_be_no_chess(sheet: &Sheet, file: &str) -> bool {
    sheet.tokens().any(|(token, _)| matches!(token, Token::Number(_)))
        || matches!(sheet.result.as_deref(), Some("2-0" | "1-1" | "0-2"))
        || file.to_ascii_lowercase().contains(".pdn")
}
