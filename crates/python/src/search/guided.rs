//! The native half of `Search`.

use std::mem::{replace, take};

use boardhouse::Observations;
use boardhouse::search::{Leaves, Search};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, borrowed};
use crate::arrays::{self, stacked};
use crate::batch::{self, Batch};
use crate::errors::{Failure, OrRaise, in_use};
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

    /// The actions, policy and value.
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
        Ok((PyArray1::from_vec(py, found.actions), policy, PyArray1::from_vec(py, found.value)))
    }

    fn choose(
        this: &Bound<'_, Guided>,
        game: &Bound<'_, Game>,
        evaluate: Py<PyAny>,
    ) -> PyResult<String> {
        let search = &mut this.try_borrow_mut().map_err(in_use("search"))?.0;
        let game = snapshot(game)?;
        let shape = game.spec().observation_shape().to_vec();
        let network = Network { evaluate, shape, num_actions: game.spec().num_actions() };
        Ok(this.py().detach(|| search.choose(&game, |leaves| network.answer(leaves)))?)
    }
}

struct Network {
    evaluate: Py<PyAny>,
    shape: Vec<usize>,
    num_actions: usize,
}

impl Network {
    fn answer(&self, leaves: &mut Leaves<'_>) -> Result<(), Failure> {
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
        .map_err(Failure)
    }
}
