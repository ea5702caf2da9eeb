//! An input that stays loaded, with its solver, from one query to the next.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hornpac::tasks::{self, Context, Error, Queries, QueryOptions};
use pyo3::prelude::*;

use crate::bridge::{Worker, finished};
use crate::command::context;
use crate::listener::Listener;
use crate::outcome::Findings;

/// It is opened with the arguments of `query`.
#[pyclass(module = "hornpac._native")]
pub(crate) struct Model {
    worker: Worker<Option<Queries>>,
    context: Context,
}

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python<'_>, arguments: Vec<String>, listener: Py<PyAny>) -> PyResult<Self> {
        let mut worker = Worker::start()?;
        let listener = Listener { bridge: worker.bridge.clone(), object: Arc::new(listener) };
        let opening = context(Vec::new(), &listener, false);
        let context = finished(worker.run(py, move |queries, cancel| {
            let ((path, reading), context) =
                (hornpac::cli::queried(&arguments)?, opening.cancel(cancel));
            let input = tasks::read(path, &reading, &context)?;
            *queries = Some(Queries::new(&input, &QueryOptions::new(), &context)?);
            Ok(context.for_next_result())
        })?)?;
        Ok(Self { worker, context })
    }

    /// The files that it was read from.
    fn files(&self) -> Vec<PathBuf> {
        self.context.inputs()
    }

    /// Answers a query, within so many `seconds` if they are given.
    fn answer(
        &mut self,
        py: Python<'_>,
        query: String,
        explain: bool,
        product: bool,
        seconds: Option<f64>,
    ) -> PyResult<Findings> {
        let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let reply = finished(self.worker.run(py, move |queries, cancel| {
            let queries = queries.as_mut().ok_or(Error::Cancelled)?;
            let cancel =
                limit.map_or_else(|| cancel.clone(), |limit| cancel.with_time_limit(limit));
            queries.set(&QueryOptions::new().explain(explain).product(product), &cancel);
            queries.answer(&query)
        })?)?;
        Ok(Findings::new(Box::new(reply), &self.context))
    }
}
