//! The native half of `label`, `regret` and `puzzles`.

use std::collections::VecDeque;

use boardhouse::search::{self, Label, Puzzles, Sample, Solver, builder_of};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::agent::{Agent, copy_of, warn};
use crate::arguments::Integer;
use crate::errors::OrRaise;
use crate::game::{Game, snapshot};
use crate::records::Record;
use crate::signals::{interruptible, reporting};
use crate::spec::Spec;
use crate::values;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Labeller>()?;
    module.add_function(wrap_pyfunction!(move_index, module)?)?;
    module.add_function(wrap_pyfunction!(puzzles, module)?)
}

/// A queue of positions, and the threads that work on them.
#[pyclass(module = "boardhouse._native")]
pub struct Labeller {
    inner: search::Labeller,
    queue: VecDeque<Sample>,
}

#[pymethods]
impl Labeller {
    #[new]
    fn new(threads: Option<Integer>) -> PyResult<Labeller> {
        let threads = threads.map(|threads| threads.get("threads")).transpose()?;
        Ok(Labeller { inner: search::Labeller::new(threads).or_raise()?, queue: VecDeque::new() })
    }

    fn __len__(&self) -> usize {
        self.queue.len()
    }

    /// Queues the positions of a game or a record.
    fn add(&mut self, item: &Bound<'_, PyAny>) -> PyResult<()> {
        let samples = match (item.cast::<Game>(), item.cast::<Record>()) {
            (Ok(game), _) => Sample::of_game(&snapshot(game)?),
            (_, Ok(record)) => Sample::of_record(&record.borrow().0),
            _ => {
                let kind = item.get_type().name()?;
                return Err(PyTypeError::new_err(format!(
                    "only a Game or a Record can be labelled, not {kind}"
                )));
            }
        };
        self.queue.extend(samples.or_raise()?);
        Ok(())
    }

    /// Queues the positions of the games from `start` to `end` of `player` against itself.
    fn add_self_play(
        &mut self,
        spec: &Spec,
        player: &Bound<'_, Agent>,
        start: usize,
        end: usize,
    ) -> PyResult<()> {
        let (py, player, spec, inner) = (player.py(), copy_of(player)?, &spec.0, &self.inner);
        self.queue.extend(interruptible(py, || inner.self_play(spec, &player, start..end))?);
        Ok(())
    }

    /// The rows of up to `count` positions from the queue. `report` is told how many more are done.
    fn label<'py>(
        &mut self,
        agent: &Bound<'py, Agent>,
        count: usize,
        report: &Bound<'py, PyAny>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (py, agent, inner) = (agent.py(), copy_of(agent)?, &self.inner);
        let samples: Vec<_> = self.queue.drain(..count.min(self.queue.len())).collect();
        samples.first().map_or(Ok(()), |first| warn(py, &agent, &first.spec))?;
        let labels = reporting(report, |progress| {
            inner.label(&agent, &samples, &mut *progress).inspect(|all| progress(all.len() as u32))
        })?;
        let name = format!(
            "{agent}{}seed={}",
            if agent.options().is_empty() { ':' } else { ',' },
            agent.given_seed()
        );
        let labelled = samples.into_iter().zip(labels).filter_map(|(it, label)| Some((it, label?)));
        labelled.map(|(sample, label)| row(py, sample, &label, &name)).collect()
    }

    /// The agent's move in each game, or None where it forfeits. The games count from `first`.
    fn choose(
        &self,
        agent: &Bound<'_, Agent>,
        games: Vec<Bound<'_, Game>>,
        first: u64,
    ) -> PyResult<Vec<Option<String>>> {
        let games = games.iter().map(snapshot).collect::<PyResult<Vec<_>>>()?;
        let (py, agent, inner) = (agent.py(), copy_of(agent)?, &self.inner);
        interruptible(py, || inner.choose(&agent, &games, first))
    }

    /// In each game, the exact return after each legal move, if `nodes` are enough for each.
    fn solve(
        &self,
        py: Python<'_>,
        games: Vec<Bound<'_, Game>>,
        nodes: Integer,
    ) -> PyResult<Vec<Option<Vec<i32>>>> {
        let games = games.iter().map(snapshot).collect::<PyResult<Vec<_>>>()?;
        let (solver, inner) = (Solver::default().nodes(nodes.get("solve_nodes")?), &self.inner);
        interruptible(py, || inner.solve(solver, &games))
    }
}

fn row<'py>(
    py: Python<'py>,
    sample: Sample,
    label: &Label,
    agent: &str,
) -> PyResult<Bound<'py, PyDict>> {
    let (row, moves, seat) = (PyDict::new(py), label.moves.iter(), label.game.seat());
    let lines = || moves.clone().map(|it| &it.2);
    row.set_item("variant", sample.spec.variant().id())?;
    row.set_item("options", values::options(py, &sample.spec)?)?;
    row.set_item("position", label.game.position())?;
    row.set_item("seat", values::seat(seat))?;
    row.set_item("start", sample.start)?;
    row.set_item("history", sample.history)?;
    row.set_item("moves", Vec::from_iter(moves.clone().map(|it| &it.0)))?;
    row.set_item("actions", Vec::from_iter(moves.clone().map(|it| &it.1)))?;
    row.set_item("values", Vec::from_iter(lines().map(|it| it.value)))?;
    row.set_item("losses", Vec::from_iter(lines().map(|it| it.loss)))?;
    row.set_item("scores", Vec::from_iter(lines().map(|it| it.score)))?;
    row.set_item("proven", Vec::from_iter(lines().map(|it| it.proven)))?;
    row.set_item("moves_to_end", Vec::from_iter(lines().map(|it| it.moves_to_end)))?;
    row.set_item("best", &label.moves[label.best].0)?;
    row.set_item("played", label.played.map(|place| &label.moves[place].0))?;
    row.set_item("final_return", sample.returns.zip(seat).map(|(returns, seat)| returns[seat]))?;
    // Not every reader of Parquet has unsigned integers.
    row.set_item("game", sample.game >> 1)?;
    row.set_item("ply", sample.ply)?;
    row.set_item("agent", agent)?;
    row.set_item("nodes", label.nodes)?;
    row.set_item("depth", label.depth)?;
    Ok(row)
}

/// The place of a move among the game's legal moves, however it is written.
#[pyfunction]
fn move_index(game: &Bound<'_, Game>, text: &str) -> PyResult<usize> {
    let game = snapshot(game)?;
    search::move_index(&game, &game.legal_moves(), text).or_raise()
}

/// Each puzzle's position and solution. `report` is told how many more have been found.
#[pyfunction]
fn puzzles(
    spec: &Spec,
    count: Integer,
    moves: Integer,
    player: Option<&Bound<'_, Agent>>,
    seed: Option<Integer>,
    threads: Option<Integer>,
    report: &Bound<'_, PyAny>,
) -> PyResult<Vec<(String, Vec<String>)>> {
    let mut search = Puzzles::new(builder_of(&spec.0)).moves(moves.get("moves")?);
    if let Some(player) = player {
        search = search.player(copy_of(player)?);
    }
    if let Some(seed) = seed {
        search = search.seed(seed.get("seed")?);
    }
    if let Some(threads) = threads {
        search = search.threads(threads.get("threads")?);
    }
    let count = count.get("count")?;
    let found = reporting(report, |progress| search.find(count, progress))?;
    Ok(found.into_iter().map(|it| (it.position, it.solution)).collect())
}
