//! Rust buffers as NumPy arrays, without copies.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use numpy::ndarray::{ArrayViewD, IxDyn};
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

/// Comes before any use of the numpy crate, which would import NumPy itself, and panic if that
/// failed or a Ctrl-C came meanwhile. It takes too long to be done for programs without arrays.
pub fn load_numpy(py: Python<'_>) -> PyResult<()> {
    static IS_LOADED: AtomicBool = AtomicBool::new(false);
    if !IS_LOADED.load(Ordering::Acquire) {
        numpy::get_array_module(py)?;
        PyArray1::<u8>::zeros(py, 0, false).try_readonly()?;
        IS_LOADED.store(true, Ordering::Release);
    }
    Ok(())
}

/// An array that owns `entries`.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    entries: Vec<T>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    load_numpy(py)?;
    Ok(PyArray1::from_vec(py, entries).reshape(shape)?.into_any())
}

/// The shape of `count` items of this shape.
pub fn stacked(count: usize, shape: &[usize]) -> Vec<usize> {
    std::iter::once(count).chain(shape.iter().copied()).collect()
}

/// The shape of an observation that stacks so many positions.
pub fn with_history(spec: &boardhouse::Spec, history: usize) -> Vec<usize> {
    let mut shape = spec.observation_shape().to_vec();
    shape[0] *= history;
    shape
}

/// A read-only view of `entries`.
///
/// # Safety
/// `entries` must stay allocated, where they are, for as long as `owner` lives.
#[expect(unsafe_code, reason = "a copy would cost as much as the step itself")]
pub unsafe fn view<'py, T: Element>(
    entries: &[T],
    shape: &[usize],
    owner: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let entries = ArrayViewD::from_shape(IxDyn(shape), entries).expect("the shape fits the step");
    // SAFETY: the array keeps `owner` alive, and the caller guarantees the rest.
    let array = unsafe { PyArrayDyn::borrow_from_array(&entries, owner.clone()) };
    array.call_method1(pyo3::intern!(owner.py(), "setflags"), (false,))?;
    Ok(array.into_any())
}

/// Buffers that Python has finished with. Reusing them keeps a step within the processor's cache,
/// and spares it the page faults of fresh memory.
pub struct Spares<T>(Arc<Mutex<Vec<Vec<T>>>>);

/// Enough for a loop that holds one step while the two seats make the next.
const MOST_SPARES: usize = 2;

impl<T> Default for Spares<T> {
    fn default() -> Spares<T> {
        Spares(Arc::default())
    }
}

impl<T: Element + 'static> Spares<T> {
    /// A returned buffer, or else an empty one.
    pub fn take(&self) -> Vec<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    /// A writable array that owns `entries`, and returns them here when its last view is gone.
    #[expect(unsafe_code, reason = "fresh memory for every step would halve the speed")]
    pub fn lend<'py>(
        &self,
        py: Python<'py>,
        mut entries: Vec<T>,
        shape: &[usize],
    ) -> PyResult<Bound<'py, PyAny>> {
        assert_eq!(entries.len(), shape.iter().product::<usize>());
        let start = entries.as_mut_ptr();
        let loan = Loan { entries, home: Arc::clone(&self.0) };
        let owner = Bound::new(py, Owner { _loan: Box::new(loan) })?.into_any();
        // SAFETY: the entries have this shape and belong to `owner`, which the array keeps alive
        // and which does not touch them until it is dropped.
        let array = unsafe {
            PyArrayDyn::borrow_from_array(&ArrayViewD::from_shape_ptr(IxDyn(shape), start), owner)
        };
        Ok(array.into_any())
    }
}

struct Loan<T> {
    entries: Vec<T>,
    home: Arc<Mutex<Vec<Vec<T>>>>,
}

impl<T> Drop for Loan<T> {
    fn drop(&mut self) {
        let mut spares = self.home.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() < MOST_SPARES {
            spares.push(std::mem::take(&mut self.entries));
        }
    }
}

/// The base object of a lent array.
#[pyclass(frozen, module = "boardhouse._native")]
struct Owner {
    _loan: Box<dyn Send + Sync>,
}
