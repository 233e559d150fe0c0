//! `Agent`.

use boardhouse::search;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyType};

use crate::arguments::{self, borrowed};
use crate::batch::Batch;
use crate::errors::{OrRaise, in_use};
use crate::game::Game;
use crate::signals::interruptible;

/// A built-in player, by name, with its options as keywords. Each also takes a `seed`.
///
/// - "random"
/// - "mcts": random rollouts. `simulations=1000`, `seconds`, `exploration=1.4`
/// - "alphabeta": `depth`, `nodes`, `seconds`; with none of them, 100,000 nodes
/// - "td": a small value network, for backgammon only. `weights`: a file to use instead
/// - "bot": an opponent for people. `level=4`, from 1 to 8
///
/// The options may also follow the name, as on the command line: "mcts:simulations=100".
#[pyfunction]
#[pyo3(signature = (name, **options))]
pub fn agent(name: &str, options: Option<&Bound<'_, PyDict>>) -> PyResult<Agent> {
    let keywords = arguments::options(options)?;
    search::Agent::new(name, &borrowed(&keywords)).map(Agent).or_raise()
}

/// A built-in player, as `agent` makes them. A copy or pickle goes on as the original would.
#[pyclass(module = "boardhouse")]
pub struct Agent(pub search::Agent);

#[pymethods]
impl Agent {
    /// A move for the seat to act, which may be a cube decision. In mid-move, a way to finish.
    fn choose(this: &Bound<'_, Agent>, game: &Bound<'_, Game>) -> PyResult<String> {
        let agent = &mut this.try_borrow_mut().map_err(in_use("agent"))?.0;
        let game = &game.try_borrow().map_err(in_use("game"))?.0;
        interruptible(this.py(), |stop| agent.choose_until(game, stop))
    }

    /// An action for each row of a batch, found on the batch's threads.
    /// With `rows` (indices or a boolean mask), only those are searched, and the others get 0.
    #[pyo3(signature = (batch, rows=None))]
    fn actions<'py>(
        this: &Bound<'py, Agent>,
        batch: &Bound<'py, Batch>,
        rows: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let agent = &mut this.try_borrow_mut().map_err(in_use("agent"))?.0;
        let batch = &batch.try_borrow().map_err(in_use("batch"))?.inner;
        let rows = arguments::rows(rows, batch.size())?;
        let actions =
            interruptible(this.py(), |stop| agent.actions_until(batch, rows.as_deref(), stop))?;
        Ok(PyArray1::from_vec(this.py(), actions))
    }

    /// A copy with another seed, for the adapters.
    fn _with_seed(&self, seed: u64) -> Agent {
        Agent(self.0.clone().with_seed(seed))
    }

    fn __repr__(&self) -> String {
        format!("<Agent {}>", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let weights = self.0.weights().map(|weights| PyBytes::new(py, weights));
        let state = (self.0.name().to_owned(), self.0.options().to_vec(), self.0.seed(), weights);
        Ok((py.get_type::<Agent>().getattr("_restore")?, state))
    }

    /// Pickles name this function, so it keeps its name and arguments.
    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        name: &str,
        options: Vec<(String, String)>,
        seed: u64,
        weights: Option<&[u8]>,
    ) -> PyResult<Agent> {
        let named = || search::Agent::new(name, &borrowed(&options));
        Ok(Agent(weights.map_or_else(named, search::Agent::td).or_raise()?.with_seed(seed)))
    }
}
