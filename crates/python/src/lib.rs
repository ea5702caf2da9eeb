//! `hornpac._native`. It runs the commands of the command line on values instead of files and
//! streams, so each option means the same in both. The folder `hornpac` is what users see.

mod bridge;
mod command;
mod errors;
mod exploration;
mod function;
mod given;
mod listener;
mod model;
mod outcome;

use std::ffi::OsString;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| hornpac::cli::main(arguments))
}

/// Each command with its options.
#[pyfunction]
fn flags() -> Vec<(String, Vec<hornpac::cli::Flag>)> {
    hornpac::cli::flags()
}

/// The names in a list such as `a, "b, c"`.
#[pyfunction]
fn split_names(list: &str) -> PyResult<Vec<String>> {
    hornpac_formats::split_names(list).map_err(|error| errors::failure(&error.into()))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("Failure", module.py().get_type::<errors::Failure>())?;
    module.add_class::<given::Source>()?;
    module.add_class::<function::Function>()?;
    module.add_class::<exploration::Exploration>()?;
    module.add_class::<model::Model>()?;
    module.add_class::<outcome::Findings>()?;
    module.add_class::<outcome::Theory>()?;
    module.add_function(wrap_pyfunction!(command::run, module)?)?;
    module.add_function(wrap_pyfunction!(flags, module)?)?;
    module.add_function(wrap_pyfunction!(split_names, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
