//! `Record`.

use std::sync::Arc;

use boardhouse::records::{AnnotatedMove, Annotation};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyMapping, PyTuple, PyType};

use crate::arguments::Integer;
use crate::errors::OrRaise;
use crate::game::Game;
use crate::signals::interruptible;
use crate::spec::Spec;
use crate::{arguments, values};

/// A game, or a backgammon match, with its tags and annotations. Every move in it is legal.
///
/// `read_records` and `Game.record` make one. `str(record)` is its text, in its family's format.
#[pyclass(frozen, module = "boardhouse")]
pub struct Record(pub Arc<boardhouse::records::Record>);

impl From<boardhouse::records::Record> for Record {
    fn from(record: boardhouse::records::Record) -> Record {
        Record(Arc::new(record))
    }
}

impl Record {
    /// The record of a game, with tags given as they are to `dict`.
    pub fn of_game<'py>(
        py: Python<'py>,
        game: &boardhouse::Game,
        tags: Option<&Bound<'py, PyAny>>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Record> {
        let tags = py.get_type::<PyDict>().call(PyTuple::new(py, tags)?, keywords)?;
        let tags = arguments::options(Some(tags.cast()?))?;
        let tags = arguments::borrowed(&tags);
        interruptible(py, || game.record(&tags)).map(Record::from)
    }
}

#[pymethods]
impl Record {
    /// The variant and its options.
    #[getter]
    fn spec(&self) -> Spec {
        Spec(self.0.spec().clone())
    }

    /// The tags, in the order of the file.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags().iter().into_py_dict(py)
    }

    /// The name of each seat's player, or None where it is unknown.
    #[getter]
    fn players(&self) -> (Option<&str>, Option<&str>) {
        self.0.players().into()
    }

    /// The moves of the main line, as `Game.moves` writes them.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    /// The main line with its comments, clocks and variations.
    #[getter]
    fn annotated_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        line(py, interruptible(py, || self.0.annotated_moves())?)
    }

    /// The comment before the first move, or all comments of a match. It may be empty.
    #[getter]
    fn comment(&self) -> String {
        self.0.comment()
    }

    /// "1-0" if seat 0 won, "0-1" if seat 1 did, "1/2-1/2" for a draw, and otherwise "*".
    #[getter]
    fn result(&self) -> &'static str {
        self.0.result()
    }

    /// What each seat gained, or None if the result is unknown.
    #[getter]
    fn returns(&self) -> Option<(i32, i32)> {
        self.0.returns().map(Into::into)
    }

    /// The line of its file on which the record begins.
    #[getter]
    fn line(&self) -> u64 {
        self.0.line()
    }

    /// The usual extension of a file in its format: "pgn", "pdn", "mat", or "txt" for mancala.
    #[getter]
    fn extension(&self) -> &'static str {
        self.0.extension()
    }

    /// The game after its last move, with `dice="manual"`.
    ///
    /// It is over if the rules have ended it, or if the record says how it ended. A bare result, as
    /// of a puzzle or an opening line, leaves it open.
    fn replay(&self) -> Game {
        Game(self.0.replay())
    }

    /// A copy in which some moves have another comment and other glyphs: `{index: (comment, nags)}`,
    /// by their index in `moves`. In a match, each becomes a line of `comment`.
    fn with_annotations(&self, annotations: &Bound<'_, PyMapping>) -> PyResult<Record> {
        let convert = |item: Bound<'_, PyAny>| {
            let (index, (comment, nags)): (Integer, (String, Vec<Integer>)) = item.extract()?;
            let nags = nags.into_iter().map(|nag| nag.get("a glyph")).collect::<PyResult<_>>()?;
            Ok(Annotation { index: index.get("an index")?, comment, nags })
        };
        let annotations = annotations.items()?.iter().map(convert).collect::<PyResult<Vec<_>>>()?;
        self.0.with_annotations(&annotations).map(Record::from).or_raise()
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        interruptible(py, || self.0.try_text())
    }

    fn __repr__(&self) -> String {
        let [first, second] = self.0.players().map(|name| name.unwrap_or("?"));
        let (variant, result) = (self.0.spec().variant().id(), self.0.result());
        format!("<Record {variant}: {first:?} {result} {second:?}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let saved = interruptible(py, || self.0.to_bytes())?;
        Ok((py.get_type::<Record>().getattr("_restore")?, (PyBytes::new(py, &saved),)))
    }

    /// Pickles name this function, so it keeps its name and arguments.
    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, saved: &[u8]) -> PyResult<Record> {
        interruptible(class.py(), || boardhouse::records::Record::from_bytes(saved))
            .map(Record::from)
    }
}

fn line(py: Python<'_>, moves: Vec<AnnotatedMove>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    let convert = |each: AnnotatedMove| {
        let clock = each.clock();
        let variations = each.variations.into_iter().map(|moves| line(py, moves));
        let fields = (
            each.seat.index(),
            each.text,
            each.comment_before,
            each.comment,
            clock,
            PyTuple::new(py, each.nags)?,
            variations.collect::<PyResult<Vec<_>>>()?,
        );
        values::make(intern!(py, "AnnotatedMove"), fields)
    };
    moves.into_iter().map(convert).collect()
}
