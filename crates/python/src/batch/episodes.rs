//! `Episodes`, through which the adapters play against an opponent.

use std::mem::take;

use boardhouse::search::{self, Changed, Contest};
use boardhouse::{Change, Ending, Error, Result, Seat};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyType};

use super::{Batch, lock, read, steps};
use crate::arguments::{self, Integer, integers};
use crate::errors::{ArgumentError, IllegalMoveError, OrRaise, RestoreError};
use crate::signals::interruptible_after;

/// The learner's seats in a `Batch` or a `RemoteBatch`. Without a `seat`, they are drawn.
#[pyclass(module = "boardhouse._native")]
pub struct Episodes(search::Episodes);

#[pymethods]
impl Episodes {
    #[new]
    fn new(batch: &Bound<'_, PyAny>, seat: Option<i64>) -> PyResult<Episodes> {
        crate::arrays::load_numpy(batch.py())?;
        let seed = match batch.cast::<Batch>() {
            Ok(local) => read(local)?.inner.settings().seed,
            Err(_) => batch.getattr("_seed")?.extract()?,
        };
        let choices = seat.and_then(numbered).map_or(Seat::BOTH.to_vec(), |seat| vec![seat]);
        Ok(Episodes(search::Episodes::new(batch.len()?, &choices, seed)))
    }

    fn is_learners_turn(&self) -> bool {
        self.0.is_learners_turn()
    }

    fn take_seats(&mut self, seats: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.take_seats(integers("seats", seats)?.into_iter().map(numbered));
        Ok(())
    }

    /// Steps, or without `actions` resets, and has `replies` answer, unless the server does.
    ///
    /// It gives a list of steps, each with the rows whose episodes it tells of. The last shows what
    /// the learner sees. A local batch has only that one.
    fn play<'py>(
        &mut self,
        batch: Bound<'py, PyAny>,
        replies: Option<Bound<'py, PyAny>>,
        actions: Option<&Bound<'py, PyAny>>,
        rows: Option<&Bound<'py, PyAny>>,
        seed: Option<Integer>,
    ) -> PyResult<Steps<'py>> {
        let actions = actions.map(|actions| integers("actions", actions)).transpose()?;
        let rows = arguments::rows(rows, batch.len()?)?;
        let change = match (&actions, rows.as_deref(), seed) {
            (Some(actions), rows, _) => Change::Step { actions, rows },
            (None, rows, None) => Change::Reset { rows },
            (None, None, Some(seed)) => Change::Reseed { seed: seed.get("seed")? },
            _ => {
                return Err(ArgumentError::new_err(
                    "a seed resets all rows, so give no rows with it",
                ));
            }
        };
        let mut contest =
            PythonContest { batch, replies, endings: Vec::new(), steps: Vec::new(), raised: None };
        let played = self.0.play(&mut contest, change);
        contest.raised.map_or_else(|| played.or_raise().map(|()| contest.steps), Err)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let saved = serde_json::to_string(&self.0).expect("it holds only numbers");
        Ok((py.get_type::<Episodes>().getattr("_restore")?, (saved,)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &str) -> PyResult<Episodes> {
        serde_json::from_str(saved)
            .map(Episodes)
            .map_err(|it| RestoreError::new_err(it.to_string()))
    }
}

fn numbered(number: i64) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|&seat| seat as i64 == number)
}

type Steps<'py> = Vec<(Bound<'py, PyAny>, Option<Bound<'py, PyArray1<bool>>>)>;

/// It borrows the batch only during a change, because `replies` uses it too.
struct PythonContest<'py> {
    batch: Bound<'py, PyAny>,
    replies: Option<Bound<'py, PyAny>>,
    /// Those of a local batch.
    endings: Vec<Ending>,
    steps: Steps<'py>,
    raised: Option<PyErr>,
}

impl PythonContest<'_> {
    /// Keeps an exception for the caller, and tells Rust only whether it was a refusal.
    fn catch<T>(&mut self, call: impl FnOnce(&mut Self) -> PyResult<T>) -> Result<T> {
        call(self).map_err(|error| {
            let (py, error) = (self.batch.py(), self.raised.insert(error));
            let is_refusal = error.is_instance_of::<ArgumentError>(py)
                || error.is_instance_of::<IllegalMoveError>(py);
            if is_refusal { Error::Argument(String::new()) } else { Error::Interrupted }
        })
    }

    fn change_remotely(&mut self, change: Change<'_>, in_episode: &[bool]) -> PyResult<Changed> {
        let (py, batch) = (self.batch.py(), &self.batch);
        let mask = |rows: Option<&[bool]>| rows.map(|rows| PyArray1::from_slice(py, rows));
        let step = match change {
            Change::Step { actions, rows } => {
                batch.call_method1("step", (PyArray1::from_slice(py, actions), mask(rows)))
            }
            Change::Reset { rows } => batch.call_method1("reset", (mask(rows),)),
            Change::Reseed { seed } => {
                batch.call_method("reset", (), Some(&[("seed", seed)].into_py_dict(py)?))
            }
            _ => unreachable!("the adapters make no other change"),
        }?;
        let ended = step.getattr("_ended_rows")?.cast_into::<PyArray1<u32>>()?.to_vec()?;
        let to_act = match self.replies {
            Some(_) => step.getattr("seat")?.cast_into::<PyArray1<i8>>()?.to_vec()?,
            None => Vec::new(),
        };
        self.steps.push((step, mask(Some(in_episode))));
        Ok(Changed { to_act, ended: ended.into_iter().map(|row| row as usize).collect() })
    }
}

impl Contest for PythonContest<'_> {
    fn change(&mut self, change: Change<'_>, in_episode: &[bool]) -> Result<Changed> {
        self.catch(|this| {
            let Ok(local) = this.batch.cast::<Batch>() else {
                return this.change_remotely(change, in_episode);
            };
            let (Batch { inner: batch, delivery, .. }, kept) =
                (&mut *lock(local)?, &mut this.endings);
            if !delivery.copies() {
                return Err(ArgumentError::new_err("an environment needs a batch with copy=True"));
            }
            interruptible_after(steps::GRACE, local.py(), || {
                Changed::locally(batch, change, in_episode, kept)
            })
        })
    }

    fn replies(&mut self, waiting: &[bool]) -> Result<Vec<i64>> {
        self.catch(|this| {
            let replies = this.replies.as_ref().expect("otherwise no row waits");
            integers("actions", &replies.call1((PyArray1::from_slice(replies.py(), waiting),))?)
        })
    }

    fn finish(&mut self) -> Result<()> {
        self.catch(|this| {
            if let Ok(local) = this.batch.cast::<Batch>() {
                this.steps.push((steps::deliver_after(local, take(&mut this.endings))?, None));
            }
            Ok(())
        })
    }
}
