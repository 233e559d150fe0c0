//! The native half of `Search`.

use std::mem::{replace, take};

use boardhouse::Observations;
use boardhouse::search::{Leaves, Search};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, borrowed};
use crate::arrays::{self, stacked, with_history};
use crate::batch::{self, Batch};
use crate::errors::{OrRaise, RaisedError, in_use};
use crate::game::{Game, snapshot};
use crate::signals::interruptible;

/// A search's settings and seed. `evaluate` must return two flat, contiguous float32 arrays.
#[pyclass(module = "boardhouse._native")]
pub struct Guided(Search);

#[pymethods]
impl Guided {
    #[new]
    fn new(algorithm: &str, options: &Bound<'_, PyDict>) -> PyResult<Guided> {
        Search::new(algorithm, &borrowed(&arguments::options(Some(options))?))
            .map(Guided)
            .or_raise()
    }

    #[getter]
    fn seed(this: &Bound<'_, Guided>) -> PyResult<u64> {
        Ok(this.try_borrow().map_err(in_use("search"))?.0.seed())
    }

    /// The actions, policy and value, and the rest of what was found.
    fn run<'py>(
        this: &Bound<'py, Guided>,
        batch: &Bound<'py, Batch>,
        rows: Option<&Bound<'py, PyAny>>,
        evaluate: Py<PyAny>,
    ) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let py = this.py();
        let search = &mut this.try_borrow_mut().map_err(in_use("search"))?.0;
        let batch = &batch::read(batch)?.inner;
        let (shape, num_actions) = (batch.observation_shape(), batch.spec().num_actions());
        let network = Network { evaluate, shape, num_actions };
        let rows = arguments::rows(rows, batch.size())?;
        let found =
            py.detach(|| search.run(batch, rows.as_deref(), |leaves| network.answer(leaves)))?;
        let policy = arrays::array(py, found.policy, &[batch.size(), num_actions])?;
        let legal = || found.roots.iter().flatten();
        let places = (found.roots.iter().enumerate()).flat_map(|(row, root)| {
            root.iter().map(move |it| (row * num_actions + usize::from(it.action)) as i64)
        });
        let rest = (
            PyArray1::from_iter(py, places),
            PyArray1::from_iter(py, legal().map(|it| i64::from(it.visits))),
            PyArray1::from_iter(py, legal().map(|it| it.value)),
            PyArray1::from_iter(py, found.lines.iter().map(|line| line.len() as i64)),
            PyArray1::from_iter(py, found.lines.iter().flatten().copied()),
        );
        Ok((
            PyArray1::from_vec(py, found.actions),
            policy,
            PyArray1::from_vec(py, found.value),
            rest,
        ))
    }

    /// A move for each game that is there.
    fn choose_each(
        this: &Bound<'_, Guided>,
        games: Vec<Option<Bound<'_, Game>>>,
        history: usize,
        evaluate: Py<PyAny>,
    ) -> PyResult<Vec<String>> {
        let search = &mut this.try_borrow_mut().map_err(in_use("search"))?.0;
        let games = games
            .iter()
            .map(|game| game.as_ref().map(snapshot).transpose())
            .collect::<PyResult<Vec<_>>>()?;
        let Some(spec) = games.iter().flatten().next().map(|game| game.spec()) else {
            return Ok(Vec::new());
        };
        let network = Network {
            evaluate,
            shape: with_history(spec, history),
            num_actions: spec.num_actions(),
        };
        let games: Vec<_> = games.iter().map(Option::as_ref).collect();
        Ok(this.py().detach(|| search.choose_each(&games, |leaves| network.answer(leaves)))?)
    }
}

struct Network {
    evaluate: Py<PyAny>,
    shape: Vec<usize>,
    num_actions: usize,
}

impl Network {
    fn answer(&self, leaves: &mut Leaves<'_>) -> Result<(), RaisedError> {
        Python::attach(|py| {
            let count = leaves.count();
            let observation = replace(&mut leaves.observation, Observations::Uint8(Vec::new()));
            let observation = arrays::observations(py, observation, &stacked(count, &self.shape))?;
            let mask =
                arrays::array(py, take(&mut leaves.action_mask), &[count, self.num_actions])?;
            let (logits, values): (PyReadonlyArray1<'_, f32>, PyReadonlyArray1<'_, f32>) =
                self.evaluate.bind(py).call1((observation, mask))?.extract()?;
            let (logits, values) = (logits.as_slice()?, values.as_slice()?);
            interruptible(py, || leaves.answer(logits, values))
        })
        .map_err(RaisedError)
    }
}
