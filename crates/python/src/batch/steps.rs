//! Handing a batch's arrays to Python: as views, or given away.

use std::mem::take;
use std::time::Duration;

use boardhouse::Change;
use boardhouse::{Observations, Step};
use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::{Batch, lock};
use crate::arrays::{self, Spares, stacked};
use crate::signals::interruptible_after;
use crate::values;

/// A change that is stopped has reached only some rows, and a signal handler that runs in the middle
/// of one cannot save the batch. So a change of ordinary length is left to finish.
const GRACE: Duration = Duration::from_secs(1);

/// It is fixed for a batch's life: views rely on its arrays never being given away.
pub enum Delivery {
    Views,
    Gifts(Box<Gifts>),
}

/// The large arrays are lent apart, so that keeping one does not keep the others.
#[derive(Default)]
pub struct Gifts {
    /// The last step, without its large arrays.
    shell: Option<Step>,
    bytes: Spares<u8>,
    floats: Spares<f32>,
    masks: Spares<bool>,
}

impl Delivery {
    pub fn new(copy: bool) -> Delivery {
        if copy { Delivery::Gifts(Box::default()) } else { Delivery::Views }
    }

    pub fn copies(&self) -> bool {
        matches!(self, Delivery::Gifts(_))
    }
}

/// Makes `change` without the interpreter's lock, and makes a Python `Step` of what it wrote.
pub fn deliver<'py>(owner: &Bound<'py, Batch>, change: Change<'_>) -> PyResult<Bound<'py, PyAny>> {
    let py = owner.py();
    let Batch { inner, delivery } = &mut *lock(owner)?;
    let size = inner.size();
    let observation_shape = stacked(size, &inner.observation_shape());
    let mask_shape = [size, inner.spec().num_actions()];
    let Delivery::Gifts(gifts) = delivery else {
        let step = interruptible_after(GRACE, py, || inner.change(change))?;
        return python_step(py, views(step, &observation_shape, &mask_shape, owner)?, step);
    };

    if let Some(mut shell) = gifts.shell.take() {
        match &mut shell.observation {
            Observations::Uint8(entries) => *entries = gifts.bytes.take(),
            Observations::Float32(entries) => *entries = gifts.floats.take(),
        }
        shell.action_mask = gifts.masks.take();
        inner.replace_step(shell);
    }
    interruptible_after(GRACE, py, || inner.change(change).map(drop))?;
    let step = gifts.shell.insert(inner.replace_step(Step::empty()));
    let observation = match &mut step.observation {
        Observations::Uint8(entries) => gifts.bytes.lend(py, take(entries), &observation_shape),
        Observations::Float32(entries) => gifts.floats.lend(py, take(entries), &observation_shape),
    };
    let action_mask = gifts.masks.lend(py, take(&mut step.action_mask), &mask_shape)?;
    with_copies_of_the_rest(observation?, action_mask, step)
}

/// [`deliver`] for a step whose observations and masks have no rows.
pub fn deliver_unseen<'py>(
    owner: &Bound<'py, Batch>,
    change: Change<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, inner) = (owner.py(), &mut lock(owner)?.inner);
    let step = interruptible_after(GRACE, py, || inner.change_without_arrays(change))?;
    let shape = stacked(0, &inner.observation_shape());
    let observation = arrays::observations(py, step.observation.clone(), &shape)?;
    let action_mask = arrays::array::<bool>(py, Vec::new(), &[0, inner.spec().num_actions()])?;
    with_copies_of_the_rest(observation, action_mask, &step)
}

fn with_copies_of_the_rest<'py>(
    observation: Bound<'py, PyAny>,
    action_mask: Bound<'py, PyAny>,
    step: &Step,
) -> PyResult<Bound<'py, PyAny>> {
    let py = observation.py();
    let arrays = [
        observation,
        action_mask,
        PyArray1::from_slice(py, &step.seat).into_any(),
        arrays::array(py, step.rewards.as_flattened().to_vec(), &[step.seat.len(), 2])?,
        PyArray1::from_slice(py, &step.terminated).into_any(),
        PyArray1::from_slice(py, &step.truncated).into_any(),
    ];
    python_step(py, arrays, step)
}

#[expect(unsafe_code, reason = "a copy would cost as much as the step itself")]
fn views<'py>(
    step: &Step,
    observation_shape: &[usize],
    mask_shape: &[usize],
    owner: &Bound<'py, PyAny>,
) -> PyResult<[Bound<'py, PyAny>; 6]> {
    let size = step.seat.len();
    // SAFETY: `step` belongs to the batch in `owner`. Its arrays move only in `take_step` and
    // `reuse_step`, which are never called on a batch that delivers views.
    unsafe {
        Ok([
            match &step.observation {
                Observations::Uint8(entries) => arrays::view(entries, observation_shape, owner),
                Observations::Float32(entries) => arrays::view(entries, observation_shape, owner),
            }?,
            arrays::view(&step.action_mask, mask_shape, owner)?,
            arrays::view(&step.seat, &[size], owner)?,
            arrays::view(step.rewards.as_flattened(), &[size, 2], owner)?,
            arrays::view(&step.terminated, &[size], owner)?,
            arrays::view(&step.truncated, &[size], owner)?,
        ])
    }
}

fn python_step<'py>(
    py: Python<'py>,
    [observation, action_mask, seat, rewards, terminated, truncated]: [Bound<'py, PyAny>; 6],
    step: &Step,
) -> PyResult<Bound<'py, PyAny>> {
    // Endings stay packed until they are asked for, which most training loops never do.
    let (mut seats, mut reasons, mut observations) = (Vec::new(), String::new(), Vec::new());
    for ending in &step.endings {
        seats.push(ending.seat.map_or(-1, |seat| seat as i8) as u8);
        reasons += ending.outcome.map_or("max_steps", |outcome| outcome.reason.name());
        reasons.push(' ');
        observations.extend_from_slice(&ending.observations);
    }
    let rows: Vec<_> = step.endings.iter().flat_map(|end| (end.row as u32).to_le_bytes()).collect();
    let [rows, seats, observations] = [rows, seats, observations].map(|b| PyBytes::new(py, &b));
    let endings = (rows, seats, reasons, observations);
    let fields = (observation, action_mask, seat, rewards, terminated, truncated, endings);
    values::make(intern!(py, "Step"), fields)
}
