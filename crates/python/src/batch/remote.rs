//! What the remote batch shares with `Batch`, so that both read arguments and draw actions alike.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{self, Integer};
use crate::errors::ArgumentError;

#[pyfunction]
fn read_integers<'py>(
    name: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    Ok(PyArray1::from_vec(value.py(), arguments::integers(name, value)?))
}

#[pyfunction]
fn read_rows<'py>(value: &Bound<'py, PyAny>, size: usize) -> PyResult<Bound<'py, PyArray1<bool>>> {
    Ok(PyArray1::from_vec(value.py(), arguments::rows(Some(value), size)?.unwrap_or_default()))
}

#[pyfunction]
fn read_row(row: Integer, size: usize) -> PyResult<usize> {
    arguments::row(row.action(), size)
}

/// Each row's legal actions, from the two arrays of the message `LegalActions`.
#[pyclass(frozen, module = "boardhouse._native")]
struct ActionLists {
    actions: Vec<u16>,
    offsets: Vec<usize>,
    num_actions: usize,
}

#[pymethods]
impl ActionLists {
    #[new]
    fn new(
        py: Python<'_>,
        actions: &[u8],
        offsets: &[u8],
        num_actions: usize,
    ) -> PyResult<ActionLists> {
        crate::arrays::load_numpy(py)?;
        let actions: Vec<_> =
            actions.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)).collect();
        let offsets = offsets.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) as usize);
        let offsets: Vec<_> = offsets.collect();
        let is_sound = offsets.is_sorted_by(|start, end| start < end)
            && offsets.last() == Some(&actions.len())
            && actions.iter().max().is_some_and(|&most| usize::from(most) < num_actions);
        let lists = is_sound.then_some(ActionLists { actions, offsets, num_actions });
        lists.ok_or_else(|| ArgumentError::new_err("the server's legal actions make no sense"))
    }

    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let mask = PyArray2::zeros(py, [self.lists().len(), self.num_actions], false);
        let mut entries = mask.readwrite();
        for (row, list) in entries.as_slice_mut()?.chunks_mut(self.num_actions).zip(self.lists()) {
            list.iter().for_each(|&action| row[usize::from(action)] = true);
        }
        Ok(mask)
    }

    fn arrays<'py>(&self, py: Python<'py>) -> super::Lists<'py> {
        super::lists(py, &self.actions, &self.offsets)
    }

    /// What a batch with this seed would pick, once it has `drawn` so many random actions.
    fn random<'py>(&self, py: Python<'py>, seed: u64, drawn: u64) -> Bound<'py, PyArray1<i64>> {
        let mut random = boardhouse::random_action_stream(seed, drawn);
        PyArray1::from_iter(py, self.lists().map(|list| random.pick(list).into()))
    }
}

impl ActionLists {
    fn lists(&self) -> impl ExactSizeIterator<Item = &[u16]> {
        self.offsets.windows(2).map(|ends| &self.actions[ends[0]..ends[1]])
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<ActionLists>()?;
    module.add_function(wrap_pyfunction!(read_integers, module)?)?;
    module.add_function(wrap_pyfunction!(read_row, module)?)?;
    module.add_function(wrap_pyfunction!(read_rows, module)?)
}
