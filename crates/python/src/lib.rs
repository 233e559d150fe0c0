//! `boardhouse._native`: conversions between Python and the `boardhouse` crate, and no logic.

mod arguments;
mod arrays;
mod batch;
mod boards;
mod device;
mod errors;
mod game;
mod move_texts;
mod records;
mod search;
mod signals;
mod spec;
mod text;
mod values;

use pyo3::prelude::*;

/// Runs the `boardhouse` command, and gives its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| boardhouse_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<batch::episodes::Episodes>()?;
    module.add_class::<device::Kernels>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<spec::Spec>()?;
    module.add_function(wrap_pyfunction!(spec::spec, module)?)?;
    module.add_function(wrap_pyfunction!(spec::variants, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    batch::remote::register(module)?;
    records::register(module)?;
    text::register(module)?;
    search::register(module)
}
