//! What bots say of a position: SuggestMove and AnalysePosition.

use super::board::described;
use super::positions::{play_through, seat_to_move};
use super::requests;
use crate::bots::Bots;
use crate::failure::{Failure, Result};
use crate::game::BotLevel;
use crate::proto;

pub fn suggest(
    bots: &Bots,
    request: proto::SuggestMoveRequest,
) -> Result<proto::SuggestMoveResponse> {
    let level = BotLevel::new(request.bot_level)?;
    let start = requests::start(request.variant, request.options, request.position);
    let game = play_through(&start, &request.moves, &request.rolls)?;
    seat_to_move(&game)?;
    let text = match (level, request.bot.trim()) {
        (level, "") => level.unwrap_or(BotLevel::DEFAULT).agent().choose(&game)?,
        (None, name) => {
            let bot = bots.get(name)?;
            bot.check(game.spec())?;
            bot.agent().choose(&game).map_err(|error| bot.failure(error))?
        }
        _ => return Err(Failure::bad_argument("give a bot or a bot_level, not both")),
    };
    Ok(proto::SuggestMoveResponse { r#move: Some(described(game.describe_move(&text)?)) })
}

pub fn analyse(
    _bots: &Bots,
    _request: proto::AnalysePositionRequest,
) -> Result<proto::AnalysePositionResponse> {
    Err(Failure::not_now("no bot of this server can analyse"))
}
