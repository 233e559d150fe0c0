//! `Agent`.

use std::ffi::CString;
use std::time::Duration;

use boardhouse::search::{self, Limits};
use numpy::PyArray1;
use pyo3::exceptions::PyUserWarning;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyTuple, PyType};

use crate::arguments::{self, Integer, borrowed};
use crate::batch::{self, Batch};
use crate::errors::{ArgumentError, OrRaise, in_use};
use crate::game::{Game, snapshot};
use crate::records::Record;
use crate::signals::interruptible;
use crate::values;

/// A built-in player, by name, with its options as keywords. Each also takes a `seed`.
///
/// - "engine": our strongest. `depth`, `nodes`, `seconds`; with none of them, 300,000 nodes
/// - "model": a network in an ONNX file. `path`, `simulations=200` (0: the policy alone), `seconds`,
///   `temperature=0`
/// - "uci", "hub": another program. `command`, `seconds`, `nodes`, `depth`, `timeout`, and its own
/// - "chat": a language model behind an OpenAI-compatible endpoint. `url`, `model`, `retries=2`,
///   `legal_moves=False`, `temperature`, `max_tokens`, `timeout=600`, `key_variable`
/// - "random"
/// - "mcts": random rollouts. `simulations=1000`, `seconds`, `exploration=1.4`
/// - "alphabeta": `depth`, `nodes`, `seconds`; with none of them, 100,000 nodes
/// - "td": a small value network, for backgammon only. `weights`: a file to use instead
/// - "bot": an opponent for people. `level=4`, from 1 to 8
///
/// The options may also follow the name, as on the command line: "mcts:simulations=100".
#[pyfunction]
#[pyo3(signature = (name, **options))]
pub fn agent(py: Python<'_>, name: &str, options: Option<&Bound<'_, PyDict>>) -> PyResult<Agent> {
    let keywords = arguments::options(options)?;
    interruptible(py, || search::Agent::new(name, &borrowed(&keywords))).map(Agent)
}

/// A built-in player, as `agent` makes them. A copy or pickle goes on as the original would.
#[pyclass(module = "boardhouse")]
pub struct Agent(pub search::Agent);

#[pymethods]
impl Agent {
    /// A move for the seat to act, which may be a cube decision. In mid-move, a way to finish.
    fn choose(this: &Bound<'_, Agent>, game: &Bound<'_, Game>) -> PyResult<String> {
        let (agent, game) = (&mut lock(this)?.0, snapshot(game)?);
        warn(this.py(), agent, game.spec())?;
        interruptible(this.py(), || agent.choose(&game))
    }

    /// The best moves, each with its line and value. A limit takes the place of the agent's usual
    /// effort, but does not lift one that the agent was made with. Earlier calls change nothing.
    ///
    /// It gives one line, or so many `lines`. With `moves` it gives a line for each of those, whose
    /// `loss` is still counted from the best of all.
    #[pyo3(
        signature = (game, lines=None, *, moves=None, seconds=None, nodes=None, depth=None),
        text_signature = "($self, game, lines=None, *, moves=None, seconds=None, nodes=None, depth=None)"
    )]
    fn analyse<'py>(
        this: &Bound<'py, Agent>,
        game: &Bound<'py, Game>,
        lines: Option<Integer>,
        moves: Option<&Bound<'py, PyAny>>,
        seconds: Option<f64>,
        nodes: Option<Integer>,
        depth: Option<Integer>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, agent, game) = (this.py(), &mut lock(this)?.0, snapshot(game)?);
        warn(py, agent, game.spec())?;
        let moves = moves.map(|moves| arguments::texts("moves", moves)).transpose()?;
        let lines = lines.map(|lines| lines.get("lines")).transpose()?;
        let mut limits = Limits::new().lines(lines.unwrap_or(1)).replace_usual();
        let refuse =
            |_| ArgumentError::new_err("seconds must be a finite number, and not negative");
        limits.time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(refuse)?;
        limits.nodes = nodes.map(|nodes| nodes.get("nodes")).transpose()?;
        limits.depth = depth.map(|depth| depth.get("depth")).transpose()?;
        let mut analysis = interruptible(py, || match &moves {
            Some(moves) => agent.analyse_moves(&game, moves, &limits),
            None => agent.analyse(&game, &limits),
        })?;
        analysis.lines.truncate(lines.map_or(usize::MAX, |_| limits.lines));
        let line = |it: search::Line| {
            values::make(
                intern!(py, "Line"),
                (
                    PyTuple::new(py, it.moves)?,
                    it.value,
                    it.score,
                    it.proven,
                    it.visits,
                    it.loss,
                    it.moves_to_end,
                ),
            )
        };
        let lines = analysis.lines.into_iter().map(line).collect::<PyResult<Vec<_>>>()?;
        values::make(
            intern!(py, "Analysis"),
            (PyTuple::new(py, lines)?, analysis.nodes, analysis.depth),
        )
    }

    /// The fields of a `Review`.
    fn _review<'py>(
        this: &Bound<'py, Agent>,
        record: &Record,
        threads: Option<Integer>,
    ) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let threads = threads.map(|threads| threads.get("threads")).transpose()?;
        let (labeller, agent) = (search::Labeller::new(threads).or_raise()?, &lock(this)?.0);
        warn(this.py(), agent, record.0.spec())?;
        let review = interruptible(this.py(), || labeller.review(agent, &record.0))?;
        let svg = review.svg();
        let fields = |it: search::ReviewedMove| {
            (it.seat.index(), it.played, it.best, it.loss, it.value, it.mark)
        };
        Ok((
            review.moves.into_iter().map(fields).collect::<Vec<_>>(),
            Record::from(review.record),
            svg,
        ))
    }

    /// An action for each row of a batch, found on the batch's threads.
    /// With `rows` (indices or a boolean mask), only those are searched, and the others get 0.
    #[pyo3(signature = (batch, rows=None))]
    fn actions<'py>(
        this: &Bound<'py, Agent>,
        batch: &Bound<'py, Batch>,
        rows: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (agent, batch) = (&mut lock(this)?.0, &batch::read(batch)?.inner);
        let rows = arguments::rows(rows, batch.size())?;
        warn(this.py(), agent, batch.spec())?;
        let actions = interruptible(this.py(), || agent.actions(batch, rows.as_deref()))?;
        Ok(PyArray1::from_vec(this.py(), actions))
    }

    /// A copy with another seed, for the adapters.
    fn _with_seed(this: &Bound<'_, Agent>, seed: u64) -> PyResult<Agent> {
        Ok(Agent(copy_of(this)?.with_seed(seed)))
    }

    fn __repr__(this: &Bound<'_, Agent>) -> PyResult<String> {
        Ok(format!("<Agent {}>", copy_of(this)?))
    }

    fn __reduce__<'py>(this: &Bound<'py, Agent>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let (py, agent) = (this.py(), copy_of(this)?);
        let weights = agent.weights().map(|weights| PyBytes::new(py, weights));
        let (name, options) = (agent.name().to_owned(), agent.options().to_vec());
        let state = (name, options, agent.seed(), weights, agent.given_seed());
        Ok((py.get_type::<Agent>().getattr("_restore")?, state))
    }

    /// Pickles name this function, so it keeps its name and arguments.
    #[classmethod]
    #[pyo3(signature = (name, options, seed, weights, given_seed=None))]
    fn _restore(
        _class: &Bound<'_, PyType>,
        name: &str,
        options: &Bound<'_, PyList>,
        seed: u64,
        weights: Option<&[u8]>,
        given_seed: Option<u64>,
    ) -> PyResult<Agent> {
        // Only from a list: pyo3 would reserve whatever length another sequence claims.
        let options: Vec<(String, String)> = options.extract()?;
        let agent = search::Agent::with_weights(name, &borrowed(&options), weights).or_raise()?;
        let mut agent = agent.with_seed(given_seed.unwrap_or(seed));
        agent.set_seed(seed);
        Ok(Agent(agent))
    }
}

/// Issues any warning of an agent that is about to play these rules.
pub fn warn(py: Python<'_>, agent: &search::Agent, spec: &boardhouse::Spec) -> PyResult<()> {
    let Some(text) = agent.warning(spec) else { return Ok(()) };
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 1)
}

/// Fails while another thread searches with the agent.
pub fn copy_of(agent: &Bound<'_, Agent>) -> PyResult<search::Agent> {
    Ok(agent.try_borrow().map_err(in_use("agent"))?.0.clone())
}

fn lock<'py>(agent: &Bound<'py, Agent>) -> PyResult<PyRefMut<'py, Agent>> {
    agent.try_borrow_mut().map_err(in_use("agent"))
}
