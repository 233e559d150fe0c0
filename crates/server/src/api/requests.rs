//! Reads the fields of requests into types that cannot be wrong.

use std::collections::BTreeMap;

use crate::failure::{Failure, Result};
use crate::game::{BotLevel, NewGame, Player, Start, TimeControl};
use crate::proto;
use crate::secrets::GameId;
use crate::store::Filter;
use crate::time::{Millis, millis};

const MAX_REQUEST_ID_BYTES: usize = 128;
/// The shortest usual text of 128 random bits, which is base64.
const MIN_SECRET_REQUEST_ID_BYTES: usize = 22;
const MAX_NAME_BYTES: usize = 100;
const MAX_CLOCK_DAYS: u64 = 366;
const DEFAULT_PAGE_SIZE: i32 = 50;
const MAX_PAGE_SIZE: i32 = 200;

/// A field that was left empty was not given.
fn given(text: String) -> Option<String> {
    Some(text).filter(|text| !text.trim().is_empty())
}

pub fn game_id(text: &str) -> Result<GameId> {
    if text.trim().is_empty() {
        return Err(Failure::bad_argument("game_id is required"));
    }
    GameId::parse(text).ok_or(Failure::GameNotFound)
}

pub fn request_id(text: &str) -> Result<&str> {
    if text.len() > MAX_REQUEST_ID_BYTES {
        let cause = format!("request_id is longer than {MAX_REQUEST_ID_BYTES} bytes");
        return Err(Failure::bad_argument(cause));
    }
    Ok(text)
}

/// CreateGame's request id, from which the seat tokens are derived.
pub fn secret_request_id(text: &str) -> Result<&str> {
    if (1..MIN_SECRET_REQUEST_ID_BYTES).contains(&text.len()) {
        return Err(Failure::bad_argument(format!(
            "whoever knows this request_id can get the seat tokens, so it needs at least \
             {MIN_SECRET_REQUEST_ID_BYTES} bytes; use a random UUID"
        )));
    }
    request_id(text)
}

pub fn start(variant: String, options: BTreeMap<String, String>, position: String) -> Start {
    Start { variant, options, position: given(position) }
}

pub fn new_game(request: proto::CreateGameRequest) -> Result<NewGame> {
    Ok(NewGame {
        start: start(request.variant, request.options, request.position),
        players: players(request.players)?,
        time_control: request.time_control.map(time_control).transpose()?,
    })
}

fn players(list: Vec<proto::Player>) -> Result<[Player; 2]> {
    let player = |player: proto::Player| -> Result<Player> {
        Ok(Player { name: player_name(player.name)?, bot_level: BotLevel::new(player.bot_level)? })
    };
    let players = match <[_; 2]>::try_from(list) {
        Ok([first, second]) => [player(first)?, player(second)?],
        Err(list) if list.is_empty() => Default::default(),
        Err(_) => return Err(Failure::bad_argument("give no players, or one for each seat")),
    };
    if players.iter().all(|player| player.bot_level.is_some()) {
        return Err(Failure::bad_argument("at most one of the players may be a bot"));
    }
    Ok(players)
}

fn player_name(name: String) -> Result<Option<String>> {
    if name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
        return Err(Failure::bad_argument(format!(
            "a player's name has at most {MAX_NAME_BYTES} bytes and no control characters"
        )));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

fn time_control(given: proto::TimeControl) -> Result<TimeControl> {
    let control = TimeControl {
        initial: clock_time("initial", given.initial)?,
        increment: clock_time("increment", given.increment)?,
        delay: clock_time("delay", given.delay)?,
    };
    if control.initial + control.delay == 0 {
        return Err(Failure::bad_argument("time_control needs an initial time or a delay"));
    }
    Ok(control)
}

fn clock_time(field: &str, given: Option<prost_types::Duration>) -> Result<Millis> {
    let duration = std::time::Duration::try_from(given.unwrap_or_default()).ok();
    let allowed = duration.filter(|duration| duration.as_secs() <= MAX_CLOCK_DAYS * 24 * 60 * 60);
    allowed.map(millis).ok_or_else(|| {
        let cause = format!("time_control.{field} must be from 0 to {MAX_CLOCK_DAYS} days");
        Failure::bad_argument(cause)
    })
}

pub fn resignation_value(value: i32) -> Result<u8> {
    u8::try_from(value)
        .map_err(|_| Failure::bad_argument(format!("value must be 1, 2 or 3, not {value}")))
}

pub fn dice(roll: &proto::Roll) -> Result<Vec<u8>> {
    let face = |&die| {
        u8::try_from(die).map_err(|_| Failure::bad_argument(format!("no die can show {die}")))
    };
    roll.dice.iter().map(face).collect()
}

/// Which games to list, and how many.
pub fn listing(request: proto::ListGamesRequest) -> Result<(Filter, i32)> {
    let page_size = match request.page_size {
        ..0 => return Err(Failure::bad_argument("page_size cannot be negative")),
        0 => DEFAULT_PAGE_SIZE,
        size => size.min(MAX_PAGE_SIZE),
    };
    let read_token = |token: String| {
        GameId::parse(&token)
            .ok_or_else(|| Failure::bad_argument("page_token is not one that ListGames gave"))
    };
    let variant = given(request.variant).map(|name| boardhouse::variant(&name)).transpose()?;
    let filter = Filter {
        older_than: given(request.page_token).map(read_token).transpose()?,
        variant: variant.map(|variant| variant.id()),
        is_over: request.is_over,
        player_name: player_name(request.player_name)?,
    };
    Ok((filter, page_size))
}
