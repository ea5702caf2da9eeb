//! An exploration that Python drives.

use std::sync::Arc;

use hornpac::tasks::{self, Context, Error};
use pyo3::prelude::*;

use crate::bridge::{Worker, finished};
use crate::command::{Argument, context};
use crate::function::{Answer, Sides, reply, sides};
use crate::listener::Listener;
use crate::outcome::Findings;

/// It is opened with the arguments of `explore`.
#[pyclass(module = "hornpac._native")]
pub(crate) struct Exploration {
    worker: Worker<Option<tasks::Exploration>>,
    context: Context,
}

impl Exploration {
    fn with<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        step: impl FnOnce(&mut tasks::Exploration, &Context) -> tasks::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let context = self.context.for_next_result();
        finished(self.worker.run(py, move |exploration, cancel| {
            step(exploration.as_mut().ok_or(Error::Cancelled)?, &context.cancel(cancel))
        })?)
    }
}

#[pymethods]
impl Exploration {
    #[new]
    fn new(
        py: Python<'_>,
        arguments: Vec<String>,
        given: Vec<(String, Argument<'_>)>,
        listener: Py<PyAny>,
    ) -> PyResult<Self> {
        let mut worker = Worker::start()?;
        let listener = Listener { bridge: worker.bridge.clone(), object: Arc::new(listener) };
        let context = context(given, &listener, false);
        let opening = context.clone();
        finished(worker.run(py, move |exploration, cancel| {
            let (journal, options) = hornpac::cli::exploration(&arguments)?;
            *exploration =
                Some(tasks::Exploration::open(journal, &options, &opening.cancel(cancel))?);
            Ok(())
        })?)?;
        Ok(Self { worker, context })
    }

    /// The premise and the conclusion of the next question, unless none is left.
    fn question(&mut self, py: Python<'_>) -> PyResult<Option<Sides>> {
        self.with(py, |exploration, context| {
            Ok(exploration.question(context)?.map(|rule| sides(&rule, exploration.vocabulary())))
        })
    }

    /// Answers that question.
    fn answer(&mut self, py: Python<'_>, answer: Answer) -> PyResult<()> {
        self.with(py, |exploration, context| {
            let vocabulary = exploration.vocabulary();
            exploration.answer(&reply(answer, vocabulary, vocabulary)?, context)
        })
    }

    /// The rules so far.
    fn result(&mut self, py: Python<'_>) -> PyResult<Findings> {
        self.with(py, |exploration, context| {
            Ok(Findings::new(Box::new(exploration.result(context)?), context))
        })
    }
}
