//! The search classes and functions. `boardhouse/_search.py` completes them.

mod agent;
mod arena;
pub mod guided;
mod labels;
mod ratings;

use boardhouse::search::Solver;
use pyo3::prelude::*;

use crate::arguments::Integer;
use crate::game::{Game, snapshot};
use crate::signals::interruptible;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<agent::Agent>()?;
    module.add_class::<guided::Guided>()?;
    module.add_function(wrap_pyfunction!(agent::agent, module)?)?;
    module.add_class::<arena::Matches>()?;
    module.add_function(wrap_pyfunction!(arena::check_interrupt, module)?)?;
    module.add_function(wrap_pyfunction!(arena::move_text, module)?)?;
    labels::register(module)?;
    ratings::register(module)?;
    module.add_function(wrap_pyfunction!(exact_value, module)?)?;
    module.add_function(wrap_pyfunction!(solve, module)?)
}

/// By how many seeds the seat to act wins a game of Kalah, if both seats play for the widest margin.
///
/// It raises `LimitError` after `nodes` positions, and uses at most `megabytes` of memory. By default
/// it has one thread for each core. Kalah(6,4) takes about 30 million nodes.
#[pyfunction]
#[pyo3(
    signature = (game, *, nodes=None, megabytes=None, threads=None),
    text_signature = "(game, *, nodes=100000000, megabytes=400, threads=None)"
)]
fn solve(
    game: &Bound<'_, Game>,
    nodes: Option<Integer>,
    megabytes: Option<Integer>,
    threads: Option<Integer>,
) -> PyResult<i32> {
    let mut solver = Solver::default();
    if let Some(nodes) = nodes {
        solver = solver.nodes(nodes.get("nodes")?);
    }
    if let Some(megabytes) = megabytes {
        solver = solver.megabytes(megabytes.get("megabytes")?);
    }
    if let Some(threads) = threads {
        solver = solver.threads(threads.get("threads")?);
    }
    let (py, game) = (game.py(), snapshot(game)?);
    interruptible(py, || solver.solve(&game))
}

/// The expected return of the seat to act, with best play.
///
/// It is known in Kalah, as far as `solve` reaches; in English and international draughts with up
/// to four pieces; and in backgammon without the cube, once both seats are bearing off.
#[pyfunction]
fn exact_value(game: &Bound<'_, Game>) -> PyResult<f64> {
    let (py, game) = (game.py(), snapshot(game)?);
    interruptible(py, || Solver::default().exact_value(&game))
}
