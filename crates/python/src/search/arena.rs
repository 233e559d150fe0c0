//! The native half of `arena`.

use std::mem::replace;

use boardhouse::Error;
use boardhouse::search::{self, Arena, Player, Tally};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::agent::{Agent, copy_of};
use crate::arguments::{self, Integer};
use crate::game::Game;
use crate::signals::{Raised, interruptible};

/// Plays a match, and gives the fields of a `Tally`. A player is an `Agent`, or a function from a
/// game to a move. `report` is told how many more games have finished.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn play_match<'py>(
    variant: &str,
    options: &Bound<'py, PyDict>,
    position: Option<&str>,
    players: [Bound<'py, PyAny>; 2],
    games: Integer,
    opening_moves: Option<Integer>,
    seed: Option<Integer>,
    threads: Option<Integer>,
    report: Option<Py<PyAny>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let mut builder = boardhouse::Game::builder(variant);
    for (name, value) in arguments::options(Some(options))? {
        builder = builder.option(&name, value);
    }
    if let Some(position) = position {
        builder = builder.position(position);
    }
    let mut arena = Arena::new(builder).games(games.get("games")?);
    if let Some(moves) = opening_moves {
        arena = arena.opening_moves(moves.get("opening_moves")?);
    }
    if let Some(seed) = seed {
        arena = arena.seed(seed.get("seed")?);
    }
    if let Some(threads) = threads {
        arena = arena.threads(threads.get("threads")?);
    }
    let sides = [Side::of(&players[0])?, Side::of(&players[1])?];
    let Tally {
        wins,
        draws,
        losses,
        score,
        score_interval,
        score_by_seat,
        elo,
        elo_interval,
        mean_return,
        ..
    } = play(options.py(), &arena, &sides, report.as_ref())?;
    let by_seat = <(f64, f64)>::from(score_by_seat);
    (wins, draws, losses, score, score_interval, by_seat, elo, elo_interval, mean_return)
        .into_pyobject(options.py())
}

/// A player as Python gave it, with the built-in agent that it is, if it is one.
struct Side {
    object: Py<PyAny>,
    agent: Option<search::Agent>,
}

impl Side {
    fn of(player: &Bound<'_, PyAny>) -> PyResult<Side> {
        let agent = player.cast::<Agent>().ok().map(copy_of).transpose()?;
        Ok(Side { object: player.clone().unbind(), agent })
    }
}

fn play(
    py: Python<'_>,
    arena: &Arena,
    sides: &[Side; 2],
    report: Option<&Py<PyAny>>,
) -> PyResult<Tally> {
    let raised = &Raised::default();
    let result = interruptible(py, || {
        let mut reported = 0;
        let stop = |finished| {
            let more = finished - replace(&mut reported, finished);
            let fails = |report: &Py<PyAny>| {
                raised.catch(|py| report.call1(py, (more,)).map(drop)).is_none()
            };
            report.filter(|_| more > 0).is_some_and(fails)
        };
        let [mut ask_first, mut ask_second] = sides.each_ref().map(|side| {
            move |game: &boardhouse::Game| {
                let ask =
                    |py: Python<'_>| side.object.call1(py, (Game(game.clone()),))?.extract(py);
                raised.catch(ask).ok_or(Error::Interrupted)
            }
        });
        let first = sides[0].agent.as_ref().map_or(Player::Function(&mut ask_first), Player::Agent);
        let second =
            sides[1].agent.as_ref().map_or(Player::Function(&mut ask_second), Player::Agent);
        arena.run_until(first, second, stop)
    });
    raised.rethrow().and(result)
}
