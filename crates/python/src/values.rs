//! Plain Rust values as the dataclasses of `boardhouse._values`.

use boardhouse::{Board, Cell, HistoryEntry, OptionValue, Outcome, Seat};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// An instance of the dataclass with this name.
pub fn make<'py>(
    class: &Bound<'py, pyo3::types::PyString>,
    fields: impl PyCallArgs<'py>,
) -> Object<'py> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let py = class.py();
    let module =
        MODULE.get_or_try_init(py, || py.import("boardhouse._values").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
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

pub fn board<'py>(py: Python<'py>, board: &Board) -> Object<'py> {
    let cube = (board.cube)
        .map(|cube| make(intern!(py, "Cube"), (cube.value, seat(cube.owner), cube.offered)));
    let score = board.score.map(|score| {
        let points = <(u16, u16)>::from(score.points);
        make(intern!(py, "Score"), (points, score.match_length, score.crawford))
    });
    let fields = (
        board.layout.name(),
        board.columns,
        board.rows,
        cells(py, &board.cells)?,
        PyTuple::new(py, board.colours.map(boardhouse::Colour::name))?,
        PyTuple::new(py, &board.dice)?,
        cube.transpose()?,
        score.transpose()?,
        board.pips.map(<(u16, u16)>::from),
        (!board.pockets.is_empty()).then(|| cells(py, &board.pockets)).transpose()?,
        board.checks.map(<(u8, u8)>::from),
    );
    make(intern!(py, "Board"), fields)
}

fn cells<'py>(py: Python<'py>, all: &[Cell]) -> PyResult<Bound<'py, PyDict>> {
    let by_name = PyDict::new(py);
    for each in all {
        by_name.set_item(&each.name, cell(py, each)?)?;
    }
    Ok(by_name)
}

fn cell<'py>(py: Python<'py>, cell: &Cell) -> Object<'py> {
    let stack = (cell.stack)
        .map(|stack| make(intern!(py, "Stack"), (seat(stack.seat), stack.piece, stack.count)));
    let fields = (cell.kind.name(), cell.column, cell.row, seat(cell.owner), stack.transpose()?);
    make(intern!(py, "Cell"), fields)
}
