//! `Batch`.

pub mod episodes;
mod moves;
pub mod remote;
mod steps;

use boardhouse::Change;
use boardhouse::{Dtype, Illegal};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple, PyType};

use self::moves::{Moves, SpareMoves};
use self::steps::Delivery;
use crate::arguments::{self, Integer};
use crate::device::Kernels;
use crate::errors::{ArgumentError, OrRaise, in_use};
use crate::game::{Game, snapshot};
use crate::signals::interruptible;
use crate::spec::Spec;
use crate::{arrays, values};

/// Many games of one variant, stepped together on threads into NumPy arrays.
///
/// A game that ends restarts in the same step. A seed gives the same games on any number of
/// threads. The variant's options are keywords, beside these:
///
/// - `copy=False` returns read-only views of buffers that the next call overwrites.
/// - `device="cuda"` or `"cpu"` gives a `DeviceBatch`, whose games and arrays are PyTorch's.
/// - `dtype` of observations: "uint8" or "float32".
/// - `packed=True` packs observations and masks into bits; see `packing`.
/// - `history` stacks so many positions along an observation's first axis, newest first.
/// - `max_steps` cuts a game short after so many actions.
/// - `illegal="forfeit"` makes an illegal action lose its game, instead of raising.
/// - `positions` to start from, dealt round the rows in turn.
/// - `opening_moves`: how many random moves open each game; with `opening_cube=False` none doubles.
#[pyclass(module = "boardhouse")]
pub struct Batch {
    /// Views may point into its arrays, so it is never replaced.
    pub inner: boardhouse::Batch,
    delivery: Delivery,
    moves: SpareMoves,
}

impl Batch {
    fn of(inner: boardhouse::Batch, copy: bool) -> Batch {
        Batch { inner, delivery: Delivery::new(copy), moves: SpareMoves::default() }
    }
}

/// Carries the games of `from_games` to the constructor.
#[pyclass(frozen, module = "boardhouse._native")]
struct Games(Vec<boardhouse::Game>);

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(
        signature = (
            variant, size, *, seed=None, threads=None, copy=true, dtype=None, history=Integer(1),
            max_steps=None, illegal="raise", positions=None, opening_moves=Integer(0),
            opening_cube=true, packed=false, device=None, **options
        ),
        text_signature = "(variant, size, *, seed=None, threads=None, copy=True, dtype='uint8', \
            history=1, max_steps=None, illegal='raise', positions=None, opening_moves=0, \
            opening_cube=True, packed=False, device=None, **options)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    #[expect(clippy::new_ret_no_self, reason = "with a device it is another class")]
    fn new(
        py: Python<'_>,
        variant: &str,
        size: Integer,
        seed: Option<Integer>,
        threads: Option<Integer>,
        copy: bool,
        dtype: Option<&Bound<'_, PyAny>>,
        history: Integer,
        max_steps: Option<Integer>,
        illegal: &str,
        positions: Option<&Bound<'_, PyAny>>,
        opening_moves: Integer,
        opening_cube: bool,
        packed: bool,
        device: Option<&Bound<'_, PyAny>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        arrays::load_numpy(py)?;
        let illegals = [("raise", Illegal::Raise), ("forfeit", Illegal::Forfeit)];
        let mut builder = boardhouse::Batch::builder(variant, size.get("size")?)
            .dtype(dtype.map_or(Ok(Dtype::Uint8), read_dtype)?)
            .packed(packed)
            .history(history.get("history")?)
            .illegal(arguments::choice("illegal", illegal, &illegals)?)
            .opening_cube(opening_cube)
            .opening_moves(opening_moves.get("opening_moves")?);
        builder = match positions.map(|given| (given, given.cast::<Games>())) {
            Some((_, Ok(games))) => builder.games(games.get().0.clone()),
            Some((texts, _)) => builder.positions(read_positions(texts)?),
            None => builder,
        };
        for (name, value) in arguments::options(options)? {
            if name == "position" {
                return Err(ArgumentError::new_err("use positions=, which takes one or several"));
            }
            builder = builder.option(&name, value);
        }
        if let Some(seed) = seed {
            builder = builder.seed(seed.get("seed")?);
        }
        if let Some(threads) = threads {
            builder = builder.threads(threads.get("threads")?);
        }
        if let Some(max_steps) = max_steps {
            builder = builder.max_steps(max_steps.get("max_steps")?);
        }
        if let Some(device) = device {
            let kernels = Kernels(interruptible(py, || boardhouse_device::Kernels::new(&builder))?);
            let class = py.import("boardhouse._device")?.getattr("DeviceBatch")?;
            return Ok(class.call1((kernels, device, copy))?.unbind());
        }
        let inner = interruptible(py, || builder.build())?;
        Ok(Py::new(py, Batch::of(inner, copy))?.into_any())
    }

    /// A batch with a row for each game, in which every game starts from where that one stands.
    ///
    /// The rows have the games' history, but the batch's own dice. The keywords are a batch's.
    #[classmethod]
    #[pyo3(signature = (games, **settings))]
    fn from_games<'py>(
        class: &Bound<'py, PyType>,
        games: &Bound<'py, PyAny>,
        settings: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        const MOST_GAMES: usize = 1 << 18;
        let games = games.try_iter()?.take(MOST_GAMES + 1).map(|game| snapshot(game?.cast()?));
        let games = games.collect::<PyResult<Vec<_>>>()?;
        let Some(spec) =
            games.first().filter(|_| games.len() <= MOST_GAMES).map(|it| it.spec().clone())
        else {
            return Err(ArgumentError::new_err(format!("give from 1 to {MOST_GAMES} games")));
        };
        let (keywords, size) = (values::options(class.py(), &spec)?, games.len());
        settings.map(|settings| keywords.update(settings.as_mapping())).transpose()?;
        if keywords.contains("positions")? {
            return Err(ArgumentError::new_err("the games take the place of positions"));
        }
        keywords.set_item("positions", Games(games))?;
        class.call((spec.variant().id(), size), Some(&keywords))
    }

    /// The variant and its options.
    #[getter]
    fn spec(this: &Bound<'_, Batch>) -> PyResult<Spec> {
        Ok(Spec(read(this)?.inner.spec().clone()))
    }

    /// The shape of one row's observation, history included.
    #[getter]
    fn observation_shape<'py>(this: &Bound<'py, Batch>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(this.py(), read(this)?.inner.observation_shape())
    }

    /// Where each entry of an observation lies among its packed bytes; None without `packed=True`.
    #[getter]
    fn packing<'py>(this: &Bound<'py, Batch>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (py, inner) = (this.py(), &read(this)?.inner);
        let Some(packing) = inner.packing() else { return Ok(None) };
        let (entries, shape) = (packing.entries(), inner.observation_shape());
        let fields = (
            arrays::array(py, entries.iter().map(|it| it.byte as i64).collect(), &shape)?,
            arrays::array(py, entries.iter().map(|it| it.shift).collect(), &shape)?,
            arrays::array(py, entries.iter().map(|it| it.keep).collect(), &shape)?,
        );
        values::make(pyo3::intern!(py, "Packing"), fields).map(Some)
    }

    fn __len__(this: &Bound<'_, Batch>) -> PyResult<usize> {
        Ok(read(this)?.inner.size())
    }

    /// Starts new games in all rows, or in `rows`: indices or a boolean mask.
    /// With a `seed`, everything starts over as a new batch with that seed would.
    #[pyo3(signature = (rows=None, *, seed=None))]
    fn reset<'py>(
        this: &Bound<'py, Batch>,
        rows: Option<&Bound<'py, PyAny>>,
        seed: Option<Integer>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let rows = arguments::rows(rows, lock(this)?.inner.size())?;
        let Some(seed) = seed else {
            return steps::deliver(this, Change::Reset { rows: rows.as_deref() });
        };
        if rows.is_some() {
            return Err(ArgumentError::new_err("a seed resets all rows, so give no rows with it"));
        }
        steps::deliver(this, Change::Reseed { seed: seed.get("seed")? })
    }

    /// Takes one action in each row. All are checked before any game changes.
    /// With `rows` (indices or a boolean mask), the other rows wait and their actions are ignored.
    #[pyo3(signature = (actions, rows=None))]
    fn step<'py>(
        this: &Bound<'py, Batch>,
        actions: &Bound<'py, PyAny>,
        rows: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let actions = arguments::integers("actions", actions)?;
        let rows = arguments::rows(rows, Batch::__len__(this)?)?;
        steps::deliver(this, Change::Step { actions: &actions, rows: rows.as_deref() })
    }

    /// The arrays for the games as they stand.
    fn observe<'py>(this: &Bound<'py, Batch>) -> PyResult<Bound<'py, PyAny>> {
        steps::deliver(this, Change::Nothing)
    }

    /// A uniformly random legal action for each row.
    fn random_actions<'py>(this: &Bound<'py, Batch>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(PyArray1::from_vec(this.py(), lock(this)?.inner.random_actions()))
    }

    /// Every row's legal actions, end to end and in no particular order, and `offsets`:
    /// row i has `actions[offsets[i]:offsets[i + 1]]`.
    fn legal_actions<'py>(this: &Bound<'py, Batch>) -> PyResult<Lists<'py>> {
        let (actions, offsets) = read(this)?.inner.legal_actions();
        Ok(lists(this.py(), &actions, &offsets))
    }

    /// What the mover sees after each legal move of each row, without history, and `offsets`:
    /// row i has `observations[offsets[i]:offsets[i + 1]]`, in the order of its `legal_moves()`.
    fn move_observations<'py>(this: &Bound<'py, Batch>) -> PyResult<Moves<'py>> {
        let batch = read(this)?;
        batch.moves.deliver(this.py(), &batch.inner)
    }

    /// Plays a whole move in each row, given by its place in the row's `legal_moves()`.
    fn play_listed<'py>(
        this: &Bound<'py, Batch>,
        places: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let places = arguments::integers("places", places)?;
        steps::deliver(this, Change::PlayListed { places: &places })
    }

    /// A copy of one row's game, with its history and its future dice.
    fn game(this: &Bound<'_, Batch>, row: Integer) -> PyResult<Game> {
        let inner = &read(this)?.inner;
        inner.game(arguments::row(row.action(), inner.size())?).map(Game).or_raise()
    }

    /// The last game that ended in a row, or was cut short there; None before the first.
    fn final_game(this: &Bound<'_, Batch>, row: Integer) -> PyResult<Option<Game>> {
        let inner = &read(this)?.inner;
        Ok(inner.final_game(arguments::row(row.action(), inner.size())?).or_raise()?.map(Game))
    }

    fn __repr__(this: &Bound<'_, Batch>) -> PyResult<String> {
        let inner = &read(this)?.inner;
        Ok(format!("<Batch of {} games of {}>", inner.size(), inner.spec().variant().id()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Batch>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let (py, Batch { inner, delivery, .. }) = (this.py(), &*read(this)?);
        let saved = PyBytes::new(py, &interruptible(py, || inner.to_bytes())?);
        Ok((py.get_type::<Batch>().getattr("_restore")?, (saved, delivery.copies())))
    }

    /// Pickles name this function, so it keeps its name and arguments.
    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, saved: &[u8], copy: bool) -> PyResult<Batch> {
        arrays::load_numpy(class.py())?;
        let inner = interruptible(class.py(), || boardhouse::Batch::from_bytes(saved))?;
        Ok(Batch::of(inner, copy))
    }
}

type Lists<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<i64>>);

fn lists<'py>(py: Python<'py>, actions: &[u16], offsets: &[usize]) -> Lists<'py> {
    let actions = PyArray1::from_iter(py, actions.iter().map(|&action| action.into()));
    (actions, PyArray1::from_iter(py, offsets.iter().map(|&offset| offset as i64)))
}

/// Fails while another thread changes the batch.
pub fn read<'py>(batch: &Bound<'py, Batch>) -> PyResult<PyRef<'py, Batch>> {
    batch.try_borrow().map_err(in_use("batch"))
}

fn lock<'py>(batch: &Bound<'py, Batch>) -> PyResult<PyRefMut<'py, Batch>> {
    batch.try_borrow_mut().map_err(in_use("batch"))
}

fn read_dtype(dtype: &Bound<'_, PyAny>) -> PyResult<Dtype> {
    let name = match numpy::PyArrayDescr::new(dtype.py(), dtype) {
        Ok(known) => known.str()?,
        Err(_) => dtype.str()?,
    };
    let dtypes = [("uint8", Dtype::Uint8), ("float32", Dtype::Float32)];
    arguments::choice("dtype", name.to_str()?, &dtypes)
}

fn read_positions(positions: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let texts = arguments::texts("positions", positions)?;
    if texts.is_empty() {
        return Err(ArgumentError::new_err("positions is empty; use None for the standard start"));
    }
    Ok(texts)
}
