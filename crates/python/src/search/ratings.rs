//! The native half of `strength` and `rate`, and what measures the ladder.

use boardhouse::search::{self, Ladder};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arena::{Matches, Played, play, standings_fields, tally_fields};
use crate::errors::OrRaise;
use crate::signals::interruptible;
use crate::spec::Spec;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(ladder_rungs, module)?)?;
    module.add_function(wrap_pyfunction!(ladder_step, module)?)?;
    module.add_function(wrap_pyfunction!(rate, module)?)?;
    module.add_function(wrap_pyfunction!(strength, module)?)
}

/// The fields of a `Strength`.
#[pyfunction]
fn strength<'py>(
    matches: &Matches,
    player: Bound<'py, PyAny>,
    report: Bound<'py, PyAny>,
) -> PyResult<Played<'py>> {
    play(&matches.0, &[player], &report, strength_fields, |mut players, progress| {
        matches.0.strength_until_stopped(players.remove(0), progress)
    })
}

fn strength_fields(py: Python<'_>, found: search::Strength) -> PyResult<Bound<'_, PyTuple>> {
    let text = found.to_string();
    let rung = |it: search::RungMatch| Ok((it.agent, it.elo, tally_fields(py, it.tally)?));
    let rungs = found.matches.into_iter().map(rung).collect::<PyResult<Vec<_>>>()?;
    (found.elo, found.interval, found.own_interval, found.ladder, rungs, text).into_pyobject(py)
}

/// The fields of `Standings`, for games that are two names and the first one's return.
#[pyfunction]
fn rate(
    py: Python<'_>,
    games: Vec<(String, String, i32)>,
    anchor: Vec<(String, f64)>,
) -> PyResult<Bound<'_, PyTuple>> {
    let games = games.iter().map(|(first, second, points)| (&**first, &**second, *points));
    standings_fields(py, interruptible(py, || search::rate(games, &anchor))?)
}

/// Each rung's spec, the usual games of its step, and the fingerprint of its play.
#[pyfunction]
fn ladder_rungs(spec: &Spec) -> PyResult<Vec<(&'static str, u32, u64)>> {
    let ladder = Ladder::new(spec.0.clone(), Some(1));
    let row = |(rung, &(agent, games))| Ok((agent, games, ladder.fingerprint(rung).or_raise()?));
    ladder.rungs().iter().enumerate().map(row).collect()
}

/// A rung's lead over the one below it, and the standard error of that, by a match.
#[pyfunction]
fn ladder_step(
    py: Python<'_>,
    spec: &Spec,
    rung: usize,
    games: u32,
    threads: Option<usize>,
) -> PyResult<(f64, f64)> {
    let ladder = Ladder::new(spec.0.clone(), threads);
    interruptible(py, || ladder.measure(rung, games)).map(|step| (step.elo, step.error))
}
