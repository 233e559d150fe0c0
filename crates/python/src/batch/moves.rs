//! Handing the observations of whole moves to Python.

use boardhouse::{Batch, Dtype};
use numpy::{Element, PyArray1};
use pyo3::prelude::*;

use crate::arrays::{Spares, stacked};
use crate::signals::interruptible;

/// The observations, and the index of each row's first.
pub type Moves<'py> = (Bound<'py, PyAny>, Bound<'py, PyArray1<i64>>);

/// Buffers for the observations. Faulting in a new one takes several times as long as filling it.
#[derive(Default)]
pub struct SpareMoves {
    bytes: Spares<u8>,
    floats: Spares<f32>,
}

impl SpareMoves {
    pub fn deliver<'py>(&self, py: Python<'py>, batch: &Batch) -> PyResult<Moves<'py>> {
        match batch.settings().dtype {
            Dtype::Uint8 => lend(py, batch, &self.bytes),
            Dtype::Float32 => lend(py, batch, &self.floats),
        }
    }
}

fn lend<'py, T: Element + From<u8> + 'static>(
    py: Python<'py>,
    batch: &Batch,
    spares: &Spares<T>,
) -> PyResult<Moves<'py>> {
    let mut entries = spares.take();
    let offsets = interruptible(py, || batch.observe_moves(&mut entries))?;
    let shape = stacked(offsets[batch.size()], batch.spec().observation_shape());
    let offsets = PyArray1::from_iter(py, offsets.into_iter().map(|offset| offset as i64));
    Ok((spares.lend(py, entries, &shape)?, offsets))
}
