//! The iterator behind `training_batches`.

use std::sync::Arc;

use boardhouse::records::{self, RecordError, TrainingBatch};
use boardhouse_core::interrupt::uninterrupted;
use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::{Record, exception};
use crate::arguments::Integer;
use crate::arrays::{array, stacked};
use crate::errors::{OrRaise, RaisedError};
use crate::signals::Raised;
use crate::values;

/// Batches of `size` rows from an iterable of records.
#[pyclass(module = "boardhouse._native")]
pub struct TrainingBatches(records::TrainingBatches<RecordIterator>);

#[pymethods]
impl TrainingBatches {
    #[new]
    fn new(
        records: &Bound<'_, PyAny>,
        size: Integer,
        threads: Option<Integer>,
    ) -> PyResult<TrainingBatches> {
        let feed = RecordIterator(records.try_iter()?.unbind());
        let mut batches = records::training_batches(feed, size.get("size")?).or_raise()?;
        if let Some(threads) = threads {
            batches = batches.threads(threads.get("threads")?).or_raise()?;
        }
        Ok(TrainingBatches(batches))
    }

    fn __iter__(this: PyRef<'_, TrainingBatches>) -> PyRef<'_, TrainingBatches> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let raised = Raised::default();
        let is_signalled = || raised.catch(|py| py.check_signals()).is_none();
        let next = boardhouse::interruptible(is_signalled, || Ok(self.0.next()));
        raised.rethrow()?;
        next.or_raise()?.map(|batch| python_batch(py, batch?)).transpose()
    }
}

fn python_batch(py: Python<'_>, batch: TrainingBatch) -> PyResult<Bound<'_, PyAny>> {
    let rows = batch.action.len();
    let counts = |all: Vec<_>| PyArray1::from_iter(py, all.into_iter().map(|it| it as i64));
    let fields = (
        array(py, batch.observation, &stacked(rows, batch.spec.observation_shape()))?,
        array(py, batch.action_mask, &[rows, batch.spec.num_actions()])?,
        PyArray1::from_iter(py, batch.action.into_iter().map(i64::from)),
        PyArray1::from_iter(py, batch.seat.into_iter().map(|seat| seat as i8)),
        PyArray1::from_vec(py, batch.final_return),
        counts(batch.game),
        counts(batch.ply),
    );
    values::make(intern!(py, "TrainingBatch"), fields)
}

struct RecordIterator(Py<PyIterator>);

impl From<RecordError> for RaisedError {
    fn from(error: RecordError) -> RaisedError {
        RaisedError(exception(error))
    }
}

impl Iterator for RecordIterator {
    type Item = Result<Arc<records::Record>, RaisedError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = Python::attach(|py| {
            py.check_signals()?;
            // Python's own code looks for signals itself.
            let item = uninterrupted(|| self.0.bind(py).clone().next()).transpose()?;
            item.map(|item| Ok(Arc::clone(&item.cast::<Record>()?.get().0))).transpose()
        });
        next.map_err(RaisedError).transpose()
    }
}
