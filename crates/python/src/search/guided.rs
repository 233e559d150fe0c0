//! The native half of `Search`.

use std::mem::take;

use boardhouse::Observations;
use boardhouse::search::{Leaves, Search};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, borrowed};
use crate::arrays::{self, Spares, stacked, with_history};
use crate::batch::{self, Batch};
use crate::errors::{OrRaise, RaisedError, in_use};
use crate::game::{Game, snapshot};
use crate::signals::interruptible;

/// A search's settings and seed. `evaluate` must return two flat, contiguous float32 arrays.
#[pyclass(module = "boardhouse._native")]
pub struct Guided {
    pub search: Search,
    spares: LeafSpares,
}

/// The memory of leaves that Python has finished with.
#[derive(Default)]
struct LeafSpares {
    bytes: Spares<u8>,
    floats: Spares<f32>,
    masks: Spares<bool>,
}

#[pymethods]
impl Guided {
    #[new]
    fn new(algorithm: &str, options: &Bound<'_, PyDict>) -> PyResult<Guided> {
        arrays::load_numpy(options.py())?;
        Search::new(algorithm, &borrowed(&arguments::options(Some(options))?))
            .map(|search| Guided { search, spares: LeafSpares::default() })
            .or_raise()
    }

    #[getter]
    fn seed(this: &Bound<'_, Guided>) -> PyResult<u64> {
        Ok(this.try_borrow().map_err(in_use("search"))?.search.seed())
    }

    fn move_on(&mut self) {
        self.search.move_on();
    }

    /// The fields of `Decisions`.
    fn run<'py>(
        this: &Bound<'py, Guided>,
        batch: &Bound<'py, Batch>,
        rows: Option<&Bound<'py, PyAny>>,
        evaluate: Py<PyAny>,
    ) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let py = this.py();
        let Guided { search, spares } = &mut *this.try_borrow_mut().map_err(in_use("search"))?;
        let batch = &batch::read(batch)?.inner;
        let (shape, num_actions) = (batch.observation_shape(), batch.spec().num_actions());
        let callback = Callback { evaluate, shape, num_actions, spares };
        let rows = arguments::rows(rows, batch.size())?;
        let found =
            py.detach(|| search.run(batch, rows.as_deref(), |leaves| callback.answer(leaves)))?;
        let shape = [batch.size(), found.width];
        Ok((
            PyArray1::from_vec(py, found.actions),
            PyArray1::from_vec(py, found.value),
            arrays::array(py, found.legal, &shape)?,
            arrays::array(py, found.legal_policy, &shape)?,
            arrays::array(py, found.visits, &shape)?,
            arrays::array(py, found.q_values, &shape)?,
            num_actions,
            (PyArray1::from_vec(py, found.line_lengths), PyArray1::from_vec(py, found.lines)),
        ))
    }

    /// A move for each game that is there.
    fn choose_each(
        this: &Bound<'_, Guided>,
        games: Vec<Option<Bound<'_, Game>>>,
        history: usize,
        evaluate: Py<PyAny>,
    ) -> PyResult<Vec<String>> {
        let Guided { search, spares } = &mut *this.try_borrow_mut().map_err(in_use("search"))?;
        let games = games
            .iter()
            .map(|game| game.as_ref().map(snapshot).transpose())
            .collect::<PyResult<Vec<_>>>()?;
        let Some(spec) = games.iter().flatten().next().map(|game| game.spec()) else {
            return Ok(Vec::new());
        };
        let callback = Callback {
            evaluate,
            spares,
            shape: with_history(spec, history),
            num_actions: spec.num_actions(),
        };
        let games: Vec<_> = games.iter().map(Option::as_ref).collect();
        Ok(this.py().detach(|| search.choose_each(&games, |leaves| callback.answer(leaves)))?)
    }
}

/// The user's `evaluate`.
struct Callback<'a> {
    spares: &'a LeafSpares,
    evaluate: Py<PyAny>,
    shape: Vec<usize>,
    num_actions: usize,
}

impl Callback<'_> {
    fn answer(&self, leaves: &mut Leaves<'_>) -> Result<(), RaisedError> {
        Python::attach(|py| {
            let LeafSpares { bytes, floats, masks } = self.spares;
            let (count, shape) = (leaves.count(), stacked(leaves.count(), &self.shape));
            let observation = match &mut leaves.observation {
                Observations::Uint8(entries) => bytes.lend(py, take(entries), &shape)?,
                Observations::Float32(entries) => floats.lend(py, take(entries), &shape)?,
            };
            let mask = masks.lend(py, take(&mut leaves.action_mask), &[count, self.num_actions])?;
            let (logits, values): (PyReadonlyArray1<'_, f32>, PyReadonlyArray1<'_, f32>) =
                self.evaluate.bind(py).call1((observation, mask))?.extract()?;
            match &mut leaves.observation {
                Observations::Uint8(entries) => *entries = bytes.take(),
                Observations::Float32(entries) => *entries = floats.take(),
            }
            leaves.action_mask = masks.take();
            let (logits, values) = (logits.as_slice()?, values.as_slice()?);
            interruptible(py, || leaves.answer(logits, values))
        })
        .map_err(RaisedError)
    }
}
