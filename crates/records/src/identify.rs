//! Which variant a record is in.

use boardhouse_core::{RecordForm, VariantInfo, excerpt};

use crate::mat::{VARIATION, split_variation};
use crate::pgn::{GameText, Token};
use crate::words::{SquareNaming, squares_of};
use crate::{Parsed, Tags};

type Variant = &'static VariantInfo;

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

/// Which of `all` variants a record may be in: at least one. `given` is the user's choice.
pub fn candidates(
    parsed: &Parsed,
    all: &[Variant],
    given: Option<Variant>,
    file: &str,
) -> Result<Vec<Variant>, String> {
    let (tags, tag, name) = match parsed {
        Parsed::Game(source) => (&source.tags, "Variant", source.tags.known("Variant")),
        Parsed::Match(text) => {
            let tags = &text.source.tags;
            (tags, VARIATION, tags.known(VARIATION).map(|text| split_variation(text).0))
        }
    };
    let differing = |one: Option<Variant>, other: Option<Variant>| {
        Some((one?.id, other?.id)).filter(|(one, other)| one != other)
    };
    let by_name = name.filter(|name| is_variant_name(name));
    let by_name = by_name.map(|name| named(name, all)).transpose()?;
    let by_number = tags.known("GameType").filter(|text| is_game_type(text));
    let by_number = by_number.map(|text| numbered(text, all)).transpose()?;
    if let Some((one, other)) = differing(by_name, by_number) {
        return Err(format!("the {tag} tag says {one}, but the GameType tag says {other}"));
    }
    let tagged = by_name.or(by_number);
    if let Some((one, other)) = differing(tagged, given) {
        return Err(format!("the tags say that the game is {one}, not {other}"));
    }
    let is_match = |variant: &Variant| variant.record == RecordForm::Mat;
    match (parsed, tagged.or(given)) {
        (Parsed::Game(source), None) => by_notation(source, all, file),
        (Parsed::Match(_), None) => Ok(all.iter().copied().filter(is_match).collect()),
        (Parsed::Game(_), Some(variant)) if is_match(&variant) => {
            Err(format!("{} is kept in match files", variant.id))
        }
        (Parsed::Match(_), Some(variant)) if !is_match(&variant) => {
            Err("a match file holds nothing but backgammon".into())
        }
        (_, Some(variant)) => Ok(vec![variant]),
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> + '_ {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

pub fn is_variant_name(name: &str) -> bool {
    let key: String = letters(name).collect();
    !key.is_empty() && !PLAIN_NAMES.contains(&&*key)
}

fn named(name: &str, all: &[Variant]) -> Result<Variant, String> {
    let key: String = letters(name).collect();
    let key = SYNONYMS.iter().find(|(other, _)| *other == key).map_or(&*key, |(_, ours)| ours);
    let mut found = all.iter().filter(|variant| {
        let short = variant.id.strip_prefix(variant.family);
        let mut names = variant.aliases.iter().copied().chain([variant.id]).chain(short);
        names.any(|name| letters(name).eq(key.chars()))
    });
    match (found.next(), found.next()) {
        (Some(variant), None) => Ok(variant),
        _ => Err(format!("the variant {} is not supported", excerpt(name))),
    }
}

/// The fields of a variant's `GameType`: number, first colour, width, height, notation, invert.
/// Lidraughts' own numbers stand alone.
fn game_type(variant: Variant) -> Option<Vec<&'static str>> {
    let RecordForm::Pdn { game_type } = variant.record else { return None };
    Some(game_type?.split(',').collect())
}

/// 0 is chess, and some chess sites put a word such as "blitz" here.
pub fn is_game_type(text: &str) -> bool {
    text.split(',').next().is_some_and(|first| first.trim().parse::<u32>().is_ok_and(|n| n > 0))
}

/// Reads a `GameType` by its number and size. Sites get the other fields wrong, and moves that
/// really follow another numbering are illegal anyway.
fn numbered(text: &str, all: &[Variant]) -> Result<Variant, String> {
    let fields: Vec<_> = text.split(',').map(str::trim).collect();
    // That is Lidraughts' number for international draughts from a position.
    let number = if fields[0] == "99" { "20" } else { fields[0] };
    let fits = |known: Vec<&str>| {
        known[0] == number && fields.get(2..4).zip(known.get(2..4)).is_none_or(|(a, b)| a == b)
    };
    let found = all.iter().copied().find(|variant| game_type(variant).is_some_and(fits));
    found.ok_or_else(|| format!("the GameType {} is not supported", excerpt(text)))
}

/// The number of a variant's `GameType`.
pub fn game_number(variant: Variant) -> Option<&'static str> {
    Some(game_type(variant)?[0])
}

/// Whether the tags say that White opens a game of pool. Our pool is the American one, which Black
/// opens; the other differs only in the colours of the seats.
pub fn swaps_colours(variant: Variant, tags: &Tags) -> bool {
    let opener = || Some(tags.known("GameType")?.split(',').nth(1)?.trim());
    variant.id == "draughts-pool" && matches!(opener(), Some("W" | "w"))
}

/// The variants in whose notation an untagged text is written. Those that PDN's standard lacks are
/// never guessed, since their moves are those of others.
fn by_notation(source: &GameText, all: &[Variant], file: &str) -> Result<Vec<Variant>, String> {
    let first_move = source.main_line().next().map(|(_, text)| text);
    let squares = match (source.tags.known("FEN"), first_move) {
        (Some(fen), _) if !fen.contains(':') => None,
        (Some(fen), _) => {
            let has_letters = fen.contains(|c| ('a'..='h').contains(&c));
            let by_fen = if has_letters { SquareNaming::Algebraic } else { SquareNaming::Numeric };
            first_move.and_then(squares_of).or(Some(by_fen))
        }
        // Both `e2-e4` and `c3-d4` are two squares, but a chess game opens from the first two ranks.
        (None, Some(text)) => squares_of(text).filter(|&squares| {
            squares == SquareNaming::Numeric || !matches!(text.as_bytes()[1], b'1' | b'2')
        }),
        (None, None) if may_be_no_chess(source, file) => return Err(UNKNOWN_VARIANT.into()),
        (None, None) => None,
    };
    let mut found = all.to_vec();
    found.retain(|variant| match squares {
        None => matches!(variant.record, RecordForm::Pgn { .. }),
        Some(squares) => game_type(variant).is_some_and(|fields| {
            fields
                .get(4)
                .is_some_and(|it| it.starts_with('A') == (squares == SquareNaming::Algebraic))
        }),
    });
    Ok(found)
}

fn may_be_no_chess(source: &GameText, file: &str) -> bool {
    source.tokens().any(|(token, _)| matches!(token, Token::Number(_)))
        || matches!(source.terminator.as_deref(), Some("2-0" | "1-1" | "0-2"))
        || file.to_ascii_lowercase().contains(".pdn")
}
