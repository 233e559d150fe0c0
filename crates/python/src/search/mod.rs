//! The search classes and functions.

use pyo3::prelude::{Bound, PyModule, PyResult};

pub fn register(_module: &Bound<'_, PyModule>) -> PyResult<()> {
    Ok(())
}
