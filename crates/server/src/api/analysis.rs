//! What bots say of a position: SuggestMove and AnalysePosition.

use std::time::Duration;

use boardhouse::search::{Limits, Line};
use boardhouse::{Error, Game};

use super::board::{described, notation, seat};
use super::positions::{last_moves, play_through, seat_to_move};
use super::requests;
use crate::bots::{Bots, DEFAULT_BOT};
use crate::failure::{Failure, Result};
use crate::game::Bot;
use crate::proto;

const MAX_TIME: Duration = Duration::from_secs(5);
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const MAX_LINES: usize = 10;

pub fn suggest(
    bots: &Bots,
    request: proto::SuggestMoveRequest,
) -> Result<proto::SuggestMoveResponse> {
    let bot = Bot::read(request.bot_level, &request.bot)?.unwrap_or(Bot::ADVISER);
    let start = requests::start(request.variant, request.options, request.position);
    let game = play_through(&start, &request.moves, &request.rolls)?;
    seat_to_move(&game)?;
    let (bot, limits) = (bots.find(&bot, game.spec())?, Limits::new().time(MAX_TIME));
    let text = bot.agent().choose_within(&game, &limits).map_err(|error| bot.failure(error))?;
    Ok(proto::SuggestMoveResponse { r#move: Some(described(game.describe_move(&text)?)) })
}

pub fn analyse(
    bots: &Bots,
    request: proto::AnalysePositionRequest,
) -> Result<proto::AnalysePositionResponse> {
    let limits = limits(&request)?;
    let bot = bots.get(if request.bot.trim().is_empty() { DEFAULT_BOT } else { &request.bot })?;
    let start = requests::start(request.variant, request.options, request.position);
    let game = play_through(&start, &request.moves, &request.rolls)?;
    let mover = seat_to_move(&game)?;
    bot.check(game.spec())?;
    let found = match request.played.as_str() {
        "" => bot.agent().analyse(&game, &limits).map(|analysis| (analysis, None)),
        text => {
            let played = game.describe_move(text)?.text;
            let judged = bot.agent().review_move(&game, &played, &limits);
            judged.map(|(analysis, judged)| (analysis, Some(judged)))
        }
    };
    let (mut analysis, judged) = found.map_err(|error| match error {
        Error::Argument(_) => bot.refusal("analyse", &error),
        _ => bot.failure(error),
    })?;
    analysis.lines.truncate(request.lines.max(1) as usize);
    let describe = |line| describe_line(&game, line, notation(&request.notation));
    Ok(proto::AnalysePositionResponse {
        lines: analysis.lines.into_iter().map(describe).collect::<Result<_>>()?,
        seat: seat(mover),
        nodes: analysis.nodes as i64,
        depth: analysis.depth as i32,
        max_return: game.spec().max_return().into(),
        judgement: judged.map(|it| proto::Judgement {
            mark: it.mark.into(),
            loss: it.loss,
            value: it.value,
        }),
    })
}

fn limits(request: &proto::AnalysePositionRequest) -> Result<Limits> {
    let refuse = Failure::bad_argument;
    let lines = usize::try_from(request.lines).ok().filter(|&lines| lines <= MAX_LINES);
    let lines = lines.ok_or_else(|| refuse(format!("lines must be from 0 to {MAX_LINES}")))?;
    let time = request.time.map_or(Ok(DEFAULT_TIME), Duration::try_from).ok();
    let time = (time.filter(|&time| !time.is_zero() && time <= MAX_TIME))
        .ok_or_else(|| refuse(format!("time must be above 0 and at most {MAX_TIME:?}")))?;
    let searches = if request.played.is_empty() { 1 } else { 2 };
    let limits = Limits::new().lines(lines.max(1)).time(time / searches);
    match u64::try_from(request.nodes) {
        Ok(0) => Ok(limits),
        Ok(nodes) => Ok(limits.nodes(nodes)),
        Err(_) => Err(refuse("nodes cannot be negative".into())),
    }
}

fn describe_line(game: &Game, line: Line, notation: Option<&str>) -> Result<proto::Line> {
    // A line stops where a draw rule ends the game.
    let mut game = game.clone();
    let played = line.moves.iter().take_while(|text| game.play(text).is_ok()).count();
    Ok(proto::Line {
        moves: last_moves(&game, played, notation)?,
        value: line.value,
        score: line.score,
        proven: line.proven,
        visits: line.visits as i64,
    })
}
