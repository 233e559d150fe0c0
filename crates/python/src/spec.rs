//! `variants`, `spec` and `Spec`.

use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::OrRaise;
use crate::{arguments, arrays, values};

/// The ids of all variants, without aliases.
#[pyfunction]
pub fn variants() -> Vec<&'static str> {
    boardhouse::variants().iter().map(boardhouse::Variant::id).collect()
}

/// The shape of a variant's actions and observations, with these options.
#[pyfunction]
#[pyo3(signature = (variant, **options))]
pub fn spec(variant: &str, options: Option<&Bound<'_, PyDict>>) -> PyResult<Spec> {
    let options = arguments::options(options)?;
    boardhouse::spec(variant, &arguments::borrowed(&options)).map(Spec).or_raise()
}

/// A variant with its options settled.
#[pyclass(frozen, eq, hash, module = "boardhouse")]
#[derive(PartialEq, Hash)]
pub struct Spec(pub boardhouse::Spec);

#[pymethods]
impl Spec {
    /// The variant's id.
    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().id()
    }

    /// "chess", "draughts", "mancala" or "backgammon".
    #[getter]
    fn family(&self) -> &'static str {
        self.0.variant().family()
    }

    /// Every option that has a value, defaults included.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        values::options(py, &self.0)
    }

    /// The version of the actions and observations.
    #[getter]
    fn encoding(&self) -> u32 {
        self.0.encoding()
    }

    /// The size of the action space.
    #[getter]
    fn num_actions(&self) -> usize {
        self.0.num_actions()
    }

    /// The shape of one observation, planes first.
    #[getter]
    fn observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.observation_shape())
    }

    /// The largest value of each entry of an observation. Divide by it to scale inputs.
    #[getter]
    fn observation_high<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        arrays::array(py, self.0.observation_high(), self.0.observation_shape())
    }

    /// The ways to turn a position into one of equal value. The change of sides is not among them,
    /// since each seat already sees the board from its own.
    #[getter]
    fn symmetries<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = |it: boardhouse::Symmetry| {
            let entries = it.entries.into_iter().map(|entry| entry as i64).collect();
            let entries = arrays::array(py, entries, self.0.observation_shape())?;
            let actions = PyArray1::from_iter(py, it.actions.into_iter().map(i64::from));
            let needs_zeros = (it.needs_zeros.start, it.needs_zeros.end);
            values::make(intern!(py, "Symmetry"), (it.name, actions, entries, needs_zeros))
        };
        self.0.symmetries().into_iter().map(convert).collect()
    }

    /// For each action on a board of squares: its column and row, its step in each, and its kind.
    #[getter]
    fn _action_places(&self) -> Vec<(i8, i8, i8, i8, u8)> {
        let places = self.0.action_places().into_iter();
        places.map(|it| (it.from.0, it.from.1, it.step.0, it.step.1, it.kind)).collect()
    }

    #[getter]
    fn _option_names(&self) -> Vec<&'static str> {
        self.0.variant().options().iter().map(|option| option.name).collect()
    }

    #[getter]
    fn _stakes_entry(&self) -> Option<(usize, u16)> {
        self.0.stakes_entry()
    }

    /// The largest return that a game can have.
    #[getter]
    fn max_return(&self) -> u16 {
        self.0.max_return()
    }

    /// Whether games have dice.
    #[getter]
    fn has_dice(&self) -> bool {
        self.0.has_dice()
    }

    /// Whether a game can end in a draw.
    #[getter]
    fn has_draws(&self) -> bool {
        self.0.has_draws()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut text = format!("spec('{}'", self.variant());
        for (name, value) in self.options(py)? {
            text += &format!(", {name}={}", value.repr()?);
        }
        Ok(text + ")")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        Ok((py.get_type::<Spec>().getattr("_restore")?, (self.variant(), self.options(py)?)))
    }

    /// Pickles name this function, so it keeps its name and arguments.
    #[classmethod]
    fn _restore(
        _class: &Bound<'_, pyo3::types::PyType>,
        variant: &str,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Spec> {
        spec(variant, Some(options))
    }
}
