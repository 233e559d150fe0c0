//! Handing a batch's arrays to Python: as views, or given away.

use std::mem::take;
use std::time::Duration;

use boardhouse::{Change, Ending, Observations, Step};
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
pub const GRACE: Duration = Duration::from_secs(1);

/// How a batch's arrays reach Python. It is fixed for the batch's life.
pub enum Delivery {
    Views,
    Copies(Box<SpareArrays>),
}

/// The large arrays are lent apart, so that keeping one does not keep the others.
#[derive(Default)]
pub struct SpareArrays {
    /// The last step, without its large arrays.
    small: Option<Step>,
    bytes: Spares<u8>,
    floats: Spares<f32>,
    masks: Spares<bool>,
    packed_masks: Spares<u8>,
}

impl Delivery {
    pub fn new(copy: bool) -> Delivery {
        if copy { Delivery::Copies(Box::default()) } else { Delivery::Views }
    }

    pub fn copies(&self) -> bool {
        matches!(self, Delivery::Copies(_))
    }
}

/// Makes `change` without the interpreter's lock, and makes a Python `Step` of what it wrote.
pub fn deliver<'py>(owner: &Bound<'py, Batch>, change: Change<'_>) -> PyResult<Bound<'py, PyAny>> {
    let py = owner.py();
    let Batch { inner, delivery, .. } = &mut *lock(owner)?;
    if let Delivery::Copies(spares) = delivery {
        return spares.lend(py, inner, |batch| batch.change(change));
    }
    let (observation_shape, mask_shape) = shapes(inner);
    let step = interruptible_after(GRACE, py, || inner.change(change))?;
    python_step(py, views(step, &observation_shape, &mask_shape, owner)?, step)
}

/// The games as they stand, in a `Step` that tells of these `endings`.
pub fn deliver_after<'py>(
    owner: &Bound<'py, Batch>,
    endings: Vec<Ending>,
) -> PyResult<Bound<'py, PyAny>> {
    let Batch { inner, delivery: Delivery::Copies(spares), .. } = &mut *lock(owner)? else {
        unreachable!("episodes refuse a batch that delivers views")
    };
    spares.lend(owner.py(), inner, |batch| batch.observe_after(endings))
}

impl SpareArrays {
    /// Has the batch `write` its step into spare arrays, and lends those to Python.
    fn lend<'py>(
        &mut self,
        py: Python<'py>,
        batch: &mut boardhouse::Batch,
        write: impl FnOnce(&mut boardhouse::Batch) -> boardhouse::Result<&Step> + Send,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (shape, mask_shape) = shapes(batch);
        if let Some(mut step) = self.small.take() {
            match &mut step.observation {
                Observations::Uint8(entries) => *entries = self.bytes.take(),
                Observations::Float32(entries) => *entries = self.floats.take(),
            }
            (step.action_mask, step.packed_mask) = (self.masks.take(), self.packed_masks.take());
            batch.replace_step(step);
        }
        interruptible_after(GRACE, py, || write(batch).map(drop))?;
        let step = self.small.insert(batch.replace_step(Step::empty()));
        let arrays = [
            match &mut step.observation {
                Observations::Uint8(entries) => self.bytes.lend(py, take(entries), &shape),
                Observations::Float32(entries) => self.floats.lend(py, take(entries), &shape),
            }?,
            if step.packed_mask.is_empty() {
                self.masks.lend(py, take(&mut step.action_mask), &mask_shape)?
            } else {
                self.packed_masks.lend(py, take(&mut step.packed_mask), &mask_shape)?
            },
            PyArray1::from_slice(py, &step.seat).into_any(),
            arrays::array(py, step.rewards.as_flattened().to_vec(), &[step.seat.len(), 2])?,
            PyArray1::from_slice(py, &step.terminated).into_any(),
            PyArray1::from_slice(py, &step.truncated).into_any(),
        ];
        python_step(py, arrays, step)
    }
}

/// The shapes of the observations and of the masks.
fn shapes(batch: &boardhouse::Batch) -> (Vec<usize>, [usize; 2]) {
    let (size, actions) = (batch.size(), batch.spec().num_actions());
    match batch.packing() {
        Some(packing) => (vec![size, packing.bytes()], [size, actions.div_ceil(8)]),
        None => (stacked(size, &batch.observation_shape()), [size, actions]),
    }
}

#[expect(unsafe_code, reason = "a copy would cost as much as the step itself")]
fn views<'py>(
    step: &Step,
    observation_shape: &[usize],
    mask_shape: &[usize],
    owner: &Bound<'py, PyAny>,
) -> PyResult<[Bound<'py, PyAny>; 6]> {
    let size = step.seat.len();
    // SAFETY: `step` belongs to the batch in `owner`, and its arrays have their final lengths, so
    // no change moves them. Only `SpareArrays` and `Episodes` take them from the batch, and neither
    // is used on one that delivers views. Later changes do overwrite what the views show.
    unsafe {
        Ok([
            match &step.observation {
                Observations::Uint8(entries) => arrays::view(entries, observation_shape, owner),
                Observations::Float32(entries) => arrays::view(entries, observation_shape, owner),
            }?,
            if step.packed_mask.is_empty() {
                arrays::view(&step.action_mask, mask_shape, owner)?
            } else {
                arrays::view(&step.packed_mask, mask_shape, owner)?
            },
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
