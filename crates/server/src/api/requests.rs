//! Reads the fields of requests into types that cannot be wrong.

use std::collections::BTreeMap;

use boardhouse::Seat;

use crate::failure::{Failure, Result};
use crate::game::{Bot, Decision, GameStart, NewGame, Player, TimeControl};
use crate::gate::log_request_id;
use crate::proto::{self, adjudicate_game_request};
use crate::secrets::{GameId, PlayerId};
use crate::store::Filter;
use crate::time::{Millis, millis};

const MAX_REQUEST_ID_BYTES: usize = 128;
/// The shortest usual text of 128 random bits, which is base64.
const MIN_SECRET_REQUEST_ID_BYTES: usize = 22;
const MAX_CLOCK_DAYS: u64 = 366;
const DEFAULT_PAGE_SIZE: i32 = 50;
const MAX_PAGE_SIZE: i32 = 200;

/// A field that was left empty was not given.
pub fn given(text: String) -> Option<String> {
    Some(text).filter(|text| !text.trim().is_empty())
}

pub fn game_id(text: &str) -> Result<GameId> {
    if text.trim().is_empty() {
        return Err(Failure::bad_argument("game_id is required"));
    }
    GameId::parse(text).ok_or(Failure::GameNotFound)
}

pub fn player_id(text: &str) -> Result<PlayerId> {
    if text.trim().is_empty() {
        return Err(Failure::bad_argument("player_id is required"));
    }
    PlayerId::parse(text).ok_or(Failure::PlayerNotFound)
}

pub fn seat(field: &str, number: Option<i32>) -> Result<Seat> {
    let seat = number.and_then(|number| Seat::try_from(i64::from(number)).ok());
    seat.ok_or_else(|| Failure::bad_argument(format!("{field} must be 0 or 1")))
}

pub fn cursor(text: String) -> Result<Option<i64>> {
    given(text).map(|text| text.trim().parse().map_err(|_| Failure::bad_cursor())).transpose()
}

/// A request id that is no secret, and so goes into the log.
pub fn request_id(text: &str) -> Result<&str> {
    bounded_request_id(text).inspect(|id| log_request_id(id))
}

fn bounded_request_id(text: &str) -> Result<&str> {
    if text.len() > MAX_REQUEST_ID_BYTES {
        let cause = format!("request_id is longer than {MAX_REQUEST_ID_BYTES} bytes");
        return Err(Failure::bad_argument(cause));
    }
    Ok(text)
}

/// A request id from which tokens or a key are derived.
pub fn secret_request_id(text: &str) -> Result<&str> {
    if (1..MIN_SECRET_REQUEST_ID_BYTES).contains(&text.len()) {
        return Err(Failure::bad_argument(format!(
            "whoever knows this request_id can get the reply's secrets, so it needs at least \
             {MIN_SECRET_REQUEST_ID_BYTES} bytes; use a random UUID"
        )));
    }
    bounded_request_id(text)
}

pub fn start(variant: String, options: BTreeMap<String, String>, position: String) -> GameStart {
    GameStart { variant, options, position: given(position) }
}

pub fn new_game(request: proto::CreateGameRequest) -> Result<NewGame> {
    let join_within = |wait| length_of_time("join_within", Some(wait));
    let new = NewGame {
        start: start(request.variant, request.options, request.position),
        players: players(request.players)?,
        time_control: request.time_control.map(time_control).transpose()?,
        record: given(request.record),
        join_within: request.join_within.map(join_within).transpose()?,
        auto_pass: request.auto_pass,
        forbid_takebacks: request.forbid_takebacks,
    };
    if new.record.is_some() && new.start.position.is_some() {
        return Err(Failure::bad_argument("give a position or a record, not both"));
    }
    if new.join_within == Some(0) {
        return Err(Failure::bad_argument("join_within must be at least a millisecond"));
    }
    Ok(new)
}

fn players(list: Vec<proto::Player>) -> Result<[Player; 2]> {
    let players: [Player; 2] = match <[_; 2]>::try_from(list) {
        Ok([first, second]) => [player(first)?, player(second)?],
        Err(list) if list.is_empty() => Default::default(),
        Err(_) => return Err(Failure::bad_argument("give no players, or one for each seat")),
    };
    if players[0].id.is_some() && players[0].id == players[1].id {
        return Err(Failure::one_player_in_both_seats());
    }
    Ok(players)
}

fn player(fields: proto::Player) -> Result<Player> {
    let player = Player {
        name: player_name(fields.name)?,
        bot: Bot::read(fields.bot_level, &fields.bot)?,
        id: given(fields.id).as_deref().map(player_id).transpose()?,
        open: fields.open,
    };
    let kinds = [player.bot.is_some(), player.id.is_some(), player.open];
    if kinds.into_iter().filter(|&is_given| is_given).count() > 1 {
        return Err(Failure::bad_argument(
            "a player has at most one of bot_level, bot, open and id",
        ));
    }
    Ok(player)
}

pub fn player_name(name: String) -> Result<Option<String>> {
    if !Player::allows_name(&name) {
        return Err(Failure::bad_argument(format!(
            "a player's name has at most {} bytes and no control characters",
            Player::MAX_NAME_BYTES
        )));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

fn time_control(given: proto::TimeControl) -> Result<TimeControl> {
    let control = TimeControl {
        initial: length_of_time("time_control.initial", given.initial)?,
        increment: length_of_time("time_control.increment", given.increment)?,
        delay: length_of_time("time_control.delay", given.delay)?,
    };
    if control.initial + control.delay == 0 {
        return Err(Failure::bad_argument("time_control needs an initial time or a delay"));
    }
    Ok(control)
}

fn length_of_time(field: &str, given: Option<prost_types::Duration>) -> Result<Millis> {
    let duration = std::time::Duration::try_from(given.unwrap_or_default()).ok();
    let allowed = duration.filter(|duration| duration.as_secs() <= MAX_CLOCK_DAYS * 24 * 60 * 60);
    allowed.map(millis).ok_or_else(|| {
        let cause = format!("{field} must be from 0 to {MAX_CLOCK_DAYS} days");
        Failure::bad_argument(cause)
    })
}

pub fn resignation_value(value: i32) -> Result<u8> {
    u8::try_from(value)
        .map_err(|_| Failure::bad_argument(format!("value must be 1, 2 or 3, not {value}")))
}

pub fn decision(request: &proto::AdjudicateGameRequest) -> Result<Decision> {
    use adjudicate_game_request::Decision::{Abort, Draw, Winner};
    match (request.decision, request.points) {
        (Some(Winner(winner)), points) => {
            Ok(Decision::Win { winner: seat("winner", Some(winner))?, points: points.unwrap_or(1) })
        }
        (Some(Draw(true)), None) => Ok(Decision::Draw),
        (Some(Abort(true)), None) => Ok(Decision::Abort),
        _ => Err(Failure::bad_argument("give a winner, with any points, or else draw or abort")),
    }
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
