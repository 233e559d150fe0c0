//! `Game.board`. A `Cell` cannot change, so all boards share one object for each thing that can
//! lie in each place, and a new board is the empty one with its occupied cells replaced.

use std::sync::Mutex;

use boardhouse::{Board, Cell, Game, Spec, Stack};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::values::{Object, class, make, seat};

/// Beyond so many rule sets, all start over.
const MOST_TEMPLATES: usize = 64;

static TEMPLATES: Mutex<Vec<Template>> = Mutex::new(Vec::new());

/// The game's position as a `Board`.
pub fn board<'py>(py: Python<'py>, game: &Game) -> Object<'py> {
    // Never waited for: its holder may wait for the interpreter, or be left behind by a `fork`.
    let Ok(mut templates) = TEMPLATES.try_lock() else {
        return Template::new(py, game)?.fill(py, game);
    };
    if let Some(known) = templates.iter_mut().rfind(|known| known.spec == *game.spec()) {
        return known.fill(py, game);
    }
    if templates.len() == MOST_TEMPLATES {
        templates.clear();
    }
    let mut template = Template::new(py, game)?;
    let board = template.fill(py, game);
    templates.push(template);
    board
}

/// What the boards of one rule set have in common.
struct Template {
    spec: Spec,
    /// Filled anew for each position.
    board: Board,
    cells: Places,
    pockets: Places,
    /// The attributes of a `Board` with no cells, dice, cube, score or counts.
    attributes: Py<PyDict>,
    /// Makes a `Board` with no attributes. A frozen dataclass's `__init__` would double the time.
    blank: Py<PyAny>,
}

impl Template {
    fn new(py: Python<'_>, game: &Game) -> PyResult<Template> {
        let (board, class) = (game.board(), class(intern!(py, "Board"))?);
        let colours = PyTuple::new(py, board.colours.map(boardhouse::Colour::name))?;
        let (none, no_dice) = (None::<u8>, PyTuple::empty(py));
        let (layout, columns, rows) = (board.layout.name(), board.columns, board.rows);
        let bare =
            class.call1((layout, columns, rows, none, colours, no_dice, none, none, none))?;
        let partial = py.import("functools")?.getattr("partial")?;
        Ok(Template {
            spec: game.spec().clone(),
            cells: Places::new(py, &board.cells)?,
            pockets: Places::new(py, &board.pockets)?,
            attributes: PyDict::from_sequence(&bare.getattr("__dict__")?.call_method0("items")?)?
                .unbind(),
            blank: partial.call1((class.getattr("__new__")?, &class))?.unbind(),
            board,
        })
    }

    fn fill<'py>(&mut self, py: Python<'py>, game: &Game) -> Object<'py> {
        game.fill_board(&mut self.board);
        let (board, object) = (&self.board, self.blank.bind(py).call0()?);
        let fields = object.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
        fields.update(self.attributes.bind(py).as_mapping())?;
        fields.set_item(intern!(py, "cells"), self.cells.by_name(py, &board.cells)?)?;
        if !board.dice.is_empty() {
            fields.set_item(intern!(py, "dice"), PyTuple::new(py, &board.dice)?)?;
        }
        if let Some(cube) = board.cube {
            let cube = make(intern!(py, "Cube"), (cube.value, seat(cube.owner), cube.offered))?;
            fields.set_item(intern!(py, "cube"), cube)?;
        }
        if let Some(score) = board.score {
            let values = (<(u16, u16)>::from(score.points), score.match_length, score.crawford);
            fields.set_item(intern!(py, "score"), make(intern!(py, "Score"), values)?)?;
        }
        if let Some(pips) = board.pips {
            fields.set_item(intern!(py, "pips"), <(u16, u16)>::from(pips))?;
        }
        if !board.pockets.is_empty() {
            fields.set_item(intern!(py, "pockets"), self.pockets.by_name(py, &board.pockets)?)?;
        }
        if let Some(checks) = board.checks {
            fields.set_item(intern!(py, "checks"), <(u8, u8)>::from(checks))?;
        }
        Ok(object)
    }
}

/// The `Cell` objects of a board's grid, or of its pockets.
struct Places {
    empty: Py<PyDict>,
    each: Vec<Place>,
}

struct Place {
    name: Py<PyString>,
    /// The cell with each stack that has been seen there.
    occupied: Vec<(Stack, Py<PyAny>)>,
}

impl Places {
    fn new(py: Python<'_>, cells: &[Cell]) -> PyResult<Places> {
        let (empty, mut each) = (PyDict::new(py), Vec::new());
        for cell in cells {
            let name = PyString::intern(py, &cell.name);
            empty.set_item(&name, cell_object(py, cell, None)?)?;
            each.push(Place { name: name.unbind(), occupied: Vec::new() });
        }
        Ok(Places { empty: empty.unbind(), each })
    }

    fn by_name<'py>(&mut self, py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyDict>> {
        let by_name = self.empty.bind(py).copy()?;
        for (cell, Place { name, occupied }) in cells.iter().zip(&mut self.each) {
            let Some(stack) = cell.stack else { continue };
            let index = occupied.iter().position(|seen| seen.0 == stack).unwrap_or(occupied.len());
            if index == occupied.len() {
                occupied.push((stack, cell_object(py, cell, Some(stack))?.unbind()));
            }
            by_name.set_item(&*name, &occupied[index].1)?;
        }
        Ok(by_name)
    }
}

#[cold]
fn cell_object<'py>(py: Python<'py>, cell: &Cell, stack: Option<Stack>) -> Object<'py> {
    let text = |text| PyString::intern(py, text);
    let stack =
        stack.map(|it| make(intern!(py, "Stack"), (seat(it.seat), text(it.piece), it.count)));
    let fields =
        (text(cell.kind.name()), cell.column, cell.row, seat(cell.owner), stack.transpose()?);
    make(intern!(py, "Cell"), fields)
}
