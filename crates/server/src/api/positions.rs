//! The position that a request to RulesService names, and InspectPosition's account of it.

use boardhouse::{Error, Game, Seat, TraceStep};

use super::board::{self, legal_moves, notation, roll, seat};
use super::requests;
use crate::failure::{Failure, Result};
use crate::game::GameStart;
use crate::proto;

const MAX_MOVES: usize = 2000;

/// The game after these moves, with the next of `rolls` whenever one is due.
pub fn play_through(start: &GameStart, moves: &[String], rolls: &[proto::Roll]) -> Result<Game> {
    if moves.len() > MAX_MOVES {
        return Err(Error::Limit(format!("at most {MAX_MOVES} moves may be given")).into());
    }
    // The seed fixes a start that would be random, so that one question has one answer.
    let mut game = start.builder().seed(0).build()?;
    let mut rolls = rolls.iter();
    let mut roll_if_due = |game: &mut Game| -> Result<()> {
        while game.needs_roll()
            && let Some(roll) = rolls.next()
        {
            game.roll(&requests::dice(roll)?)?;
        }
        Ok(())
    };
    roll_if_due(&mut game)?;
    for text in moves {
        game.play(text)?;
        roll_if_due(&mut game)?;
    }
    match rolls.len() {
        0 => Ok(game),
        spare => Err(Failure::bad_argument(format!("{spare} of the rolls never became due"))),
    }
}

pub fn inspect(request: proto::InspectPositionRequest) -> Result<proto::InspectPositionResponse> {
    let start = requests::start(request.variant, request.options, request.position);
    let game = play_through(&start, &request.moves, &request.rolls)?;
    let possible_rolls = game.possible_rolls().into_iter().map(|possible| proto::PossibleRoll {
        roll: Some(roll(&possible.dice)),
        probability: possible.probability,
    });
    let steps =
        if request.include_steps { steps(&game, notation(&request.notation))? } else { Vec::new() };
    Ok(proto::InspectPositionResponse {
        position: game.position(),
        board: Some(game.board().into()),
        seat: game.seat().map(seat),
        moves: legal_moves(&game, &request.notation)?,
        outcome: game.outcome().map(Into::into),
        possible_rolls: possible_rolls.collect(),
        claimable_draw: game.claimable_draw().map_or("", |reason| reason.name()).into(),
        steps,
        first_move_number: game.first_move_number().into(),
    })
}

/// The last `count` moves of a game, in order.
pub fn last_moves(game: &Game, count: usize, notation: Option<&str>) -> Result<Vec<proto::Move>> {
    let mut steps = game.trace(notation)?;
    let last = steps.drain(steps.len() - count..);
    Ok(last.filter_map(|step| step.played).map(board::described).collect())
}

/// The start of a game, and each of its moves and resignations.
pub fn steps(game: &Game, notation: Option<&str>) -> Result<Vec<proto::Step>> {
    let trace = game.trace(notation)?;
    let grand_slams = game.grand_slams(&trace);
    let step = |(index, step): (usize, TraceStep)| proto::Step {
        seat: step.seat.map(seat),
        r#move: step.played.map(board::described),
        rolls: step.rolls.iter().map(|dice| roll(dice)).collect(),
        position: step.position,
        grand_slam: grand_slams.contains(&index),
        ..Default::default()
    };
    Ok(trace.into_iter().enumerate().map(step).collect())
}

/// The seat to move, or the error that says why there is none.
pub fn seat_to_move(game: &Game) -> Result<Seat> {
    match game.outcome() {
        Some(outcome) => Err(Failure::game_over(outcome.reason)),
        None => game.seat().ok_or_else(|| Failure::not_now("the dice must be rolled first")),
    }
}
