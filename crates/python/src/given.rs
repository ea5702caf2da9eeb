//! Inputs that come from memory.

use hornpac_formats::{self as formats, Frame};
use pyo3::prelude::*;

use crate::errors::failure;

/// What a file would hold.
#[pyclass(frozen, module = "hornpac._native")]
pub(crate) struct Source(pub(crate) formats::Source);

#[pymethods]
impl Source {
    /// Text, whose format the ending of `name` tells.
    #[staticmethod]
    fn of_text(name: &str, text: &str) -> Self {
        Self(formats::Source::new(name, text))
    }

    /// A formula.
    #[staticmethod]
    fn of_clauses(
        py: Python<'_>,
        name: &str,
        clauses: Vec<Vec<i64>>,
        variables: usize,
        names: Vec<String>,
    ) -> PyResult<Self> {
        let source = py.detach(|| formats::Source::of_clauses(name, &clauses, variables, &names));
        source.map(Self).map_err(|error| failure(&error.into()))
    }

    /// A table. A column is its name, its values, and a little-endian 32-bit place for each row.
    #[staticmethod]
    fn of_columns(
        py: Python<'_>,
        name: &str,
        columns: Vec<(String, Vec<String>, pyo3::pybacked::PyBackedBytes)>,
        has_row_names: bool,
    ) -> PyResult<Self> {
        let source = py.detach(|| {
            let mut frame = Frame::new(has_row_names);
            for (name, values, cells) in &columns {
                frame.push(
                    name,
                    values,
                    cells.as_chunks().0.iter().copied().map(u32::from_le_bytes),
                )?;
            }
            Ok(formats::Source::of_frame(name, frame))
        });
        source.map(Self).map_err(|error: formats::Error| failure(&error.into()))
    }
}
