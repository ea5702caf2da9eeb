//! Errors and messages on their way to Python.

use hornpac::tasks::{Error, spell_options};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

pyo3::create_exception!(
    hornpac._native,
    Failure,
    PyException,
    "The kind of an error, and its message."
);

pub(crate) fn failure(error: &Error) -> PyErr {
    let kind = match error {
        Error::Cancelled => "stopped",
        Error::Input(_) => "input",
        Error::Oracle(_) => "oracle",
        Error::Output { .. } => "output",
        _ => "option",
    };
    Failure::new_err((kind, spelled(&error.to_string())))
}

/// A message with its options as keywords.
pub(crate) fn spelled(message: &str) -> String {
    spell_options(message, |name| format!("`{}`", name.replace('-', "_")))
}
