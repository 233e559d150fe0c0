//! Plain Rust values as the package's dataclasses.

use boardhouse::{HistoryEntry, OptionValue, Outcome, Seat};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// The dataclass with this name. The package imports its module at first use.
pub fn class<'py>(name: &Bound<'py, PyString>) -> Object<'py> {
    static PACKAGE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let py = name.py();
    PACKAGE
        .get_or_try_init(py, || py.import("boardhouse").map(Bound::unbind))?
        .bind(py)
        .getattr(name)
}

/// An instance of the dataclass with this name.
pub fn make<'py>(name: &Bound<'py, PyString>, fields: impl PyCallArgs<'py>) -> Object<'py> {
    class(name)?.call1(fields)
}

pub fn seat(seat: Option<Seat>) -> Option<usize> {
    seat.map(Seat::index)
}

pub fn outcome(py: Python<'_>, outcome: Outcome) -> Object<'_> {
    let returns = <(i32, i32)>::from(outcome.returns());
    make(intern!(py, "Outcome"), (seat(outcome.winner), returns, outcome.reason.name()))
}

pub fn options<'py>(py: Python<'py>, spec: &boardhouse::Spec) -> PyResult<Bound<'py, PyDict>> {
    let options = PyDict::new(py);
    for (name, value) in spec.options() {
        let value = match value {
            OptionValue::Flag(flag) => flag.into_bound_py_any(py),
            OptionValue::Integer(number) => number.into_bound_py_any(py),
            word => word.to_string().into_bound_py_any(py),
        };
        options.set_item(name, value?)?;
    }
    Ok(options)
}

pub fn history_entry(py: Python<'_>, entry: HistoryEntry) -> Object<'_> {
    match entry {
        HistoryEntry::Move { seat, text, actions } => {
            make(intern!(py, "Move"), (seat.index(), text, PyTuple::new(py, actions)?))
        }
        HistoryEntry::Roll { dice } => make(intern!(py, "Roll"), (PyTuple::new(py, dice)?,)),
        HistoryEntry::Resignation { seat, value } => {
            make(intern!(py, "Resignation"), (seat.index(), value))
        }
    }
}
