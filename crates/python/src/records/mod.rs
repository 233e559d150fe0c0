//! The records classes and functions.

mod reader;
mod record;
mod training;

use pyo3::prelude::*;

pub use record::Record;

pyo3::import_exception!(boardhouse._errors, RecordError);

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<reader::Reader>()?;
    module.add_class::<Record>()?;
    module.add_class::<training::TrainingBatches>()
}

fn exception(error: boardhouse::records::RecordError) -> PyErr {
    let message = error.to_string();
    RecordError::new_err((message, error.file, error.line, error.ply, error.move_text, error.cause))
}
