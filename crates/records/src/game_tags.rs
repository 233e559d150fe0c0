//! The tags that state a game's options and its end, in every format.

use boardhouse_core::{Error, Game, Notation, OptionSpec, Outcome, Reason, Result, Rules, excerpt};

use crate::words::GameResult;
use crate::{Record, Tags};

pub const RESULT: &str = "Result";
pub const TERMINATION: &str = "Termination";
/// Says more than the few values that PGN allows in `Termination`, as in cutechess's files.
pub const TERMINATION_DETAILS: &str = "TerminationDetails";
/// The start of a game whose family has no FEN.
pub const POSITION: &str = "Position";
pub const OPTIONS: &str = "VariantOptions";

/// The PGN standard's word for [`Reason::Timeout`].
const TIME_FORFEIT: &str = "time forfeit";

/// The options in a tag such as `[VariantOptions "pits=4,seeds_per_pit=3"]`.
pub fn options(tags: &Tags) -> Vec<(String, String)> {
    let pairs = tags.known(OPTIONS).into_iter().flat_map(|text| text.split(','));
    (pairs.map(|pair| pair.split_once('=').unwrap_or((pair, ""))))
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .collect()
}

/// States each option that differs from its default, but for those `stated_elsewhere`.
pub fn set_options_tags<R: Notation>(
    record: &Record<R>,
    stated_elsewhere: &[&str],
    tags: &mut Tags,
) {
    let known = record.variant.options;
    let is_default = |name, value| {
        known.iter().any(|option: &OptionSpec| option.name == name && option.default == Some(value))
    };
    let pairs: Vec<_> = (record.options.iter())
        .filter(|&(name, value)| !is_default(name, value) && !stated_elsewhere.contains(&name))
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    tags.set_or_remove(OPTIONS, (!pairs.is_empty()).then(|| pairs.join(",")).as_deref());
}

/// Why the game ended, if its tags say.
pub fn termination(tags: &Tags) -> Option<Reason> {
    reason_in(tags.known(TERMINATION)?).or_else(|| reason_in(tags.known(TERMINATION_DETAILS)?))
}

/// The reason that a text gives, by our name or in PGN's or chess.com's words.
pub fn reason_in(text: &str) -> Option<Reason> {
    const PHRASES: [(&str, Reason); 6] = [
        (TIME_FORFEIT, Reason::Timeout),
        ("rules infraction", Reason::Forfeit),
        ("won on time", Reason::Timeout),
        ("by resignation", Reason::Resignation),
        ("by agreement", Reason::Agreement),
        ("by repetition", Reason::Repetition),
    ];
    let text = text.to_ascii_lowercase();
    let phrase = PHRASES.iter().find(|(phrase, _)| text.ends_with(phrase));
    phrase.map(|&(_, reason)| reason).or_else(|| Reason::from_name(&text))
}

/// Makes the `Termination` tag give this reason, or none. Free text that agrees is left alone.
pub fn set_termination_tags(reason: Option<Reason>, tags: &mut Tags) {
    if termination(tags) != reason {
        let word =
            |reason: Reason| if reason == Reason::Timeout { TIME_FORFEIT } else { reason.name() };
        tags.set_or_remove(TERMINATION, reason.map(word));
        tags.remove(TERMINATION_DETAILS);
    }
}

/// The result of a finished game. One that was called off has none.
pub fn result_of(outcome: Outcome) -> Option<GameResult> {
    match outcome.winner {
        Some(seat) => Some(GameResult::Win(seat)),
        None => (!is_called_off(outcome.reason)).then_some(GameResult::Draw),
    }
}

fn is_called_off(reason: Reason) -> bool {
    matches!(reason, Reason::Aborted | Reason::Expired)
}

/// The game's own result, or else the one that the user's tags give it.
pub fn result_to_write(outcome: Option<Outcome>, tags: &Tags) -> Result<Option<GameResult>> {
    let played = outcome.and_then(result_of);
    let Some(code) = tags.known(RESULT).filter(|&code| code != "*") else { return Ok(played) };
    let given = GameResult::read(code);
    if given.is_some() && played.is_some() && given != played {
        let (code, played) = (excerpt(code), GameResult::code(played));
        return Err(Error::Argument(format!(
            "the Result tag is {code}, but the game ended {played}"
        )));
    }
    Ok(played.or(given))
}

/// Ends a game that its moves have left open, if the reason and the result make an outcome.
pub fn end<R: Rules>(
    game: &mut Game<R>,
    reason: Reason,
    result: Option<GameResult>,
    points: u16,
) -> Result<()> {
    match (reason, result) {
        _ if game.outcome().is_some() => Ok(()),
        (Reason::Resignation, Some(GameResult::Win(seat))) if points == 1 => {
            game.resign(seat.other(), None)
        }
        (_, Some(GameResult::Win(seat))) => game.end(Outcome::win_of(points, seat, reason)),
        (_, None) if !is_called_off(reason) => Ok(()),
        _ => game.end(Outcome::draw(reason)),
    }
}
