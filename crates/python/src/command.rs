//! Running a command on values.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hornpac::cli::Host;
use hornpac::tasks::{self, Context, Terminal};
use pyo3::prelude::*;
use pyo3::types::PyFunction;

use crate::bridge::Worker;
use crate::errors::failure;
use crate::function::Function;
use crate::given::Source;
use crate::listener::Listener;
use crate::outcome::Findings;

#[derive(FromPyObject)]
pub(crate) enum Argument<'py> {
    Source(PyRef<'py, Source>),
    Function(PyRef<'py, Function>),
    /// A function from a seed to lists of names.
    Drawing(Bound<'py, PyFunction>),
}

struct Embedding {
    context: Context,
    listener: Listener,
    findings: Mutex<Option<Box<dyn tasks::Findings + Send + Sync>>>,
}

impl Host for Embedding {
    fn context(&self, limit: Option<Duration>) -> Context {
        let signal = self.context.signal();
        self.context
            .clone()
            .cancel(limit.map_or_else(|| signal.clone(), |limit| signal.with_time_limit(limit)))
    }

    fn prints(&self) -> bool {
        false
    }

    fn take(&self, findings: Box<dyn tasks::Findings + Send + Sync>) {
        *self.findings.lock().unwrap_or_else(PoisonError::into_inner) = Some(findings);
    }

    fn terminal(&self) -> Box<dyn Terminal> {
        Box::new(self.listener.clone())
    }
}

/// A context in which each of the `given` names stands for its value.
pub(crate) fn context(
    given: Vec<(String, Argument<'_>)>,
    listener: &Listener,
    has_progress: bool,
) -> Context {
    let context = Context::new().observer(listener.clone().observer(has_progress));
    given.into_iter().fold(context, |context, (name, argument)| match argument {
        Argument::Source(source) => context.give(name, source.0.clone()),
        Argument::Function(function) => {
            context.give(&name, function.input(&name, &listener.bridge))
        }
        Argument::Drawing(function) => {
            let (function, bridge) = (Arc::new(function.unbind()), listener.bridge.clone());
            context.drawing(move |seed| {
                let function = Arc::clone(&function);
                // Some of Python's generators take no larger seed.
                bridge.call(move |py| function.call1(py, (seed as u32,))?.extract(py))
            })
        }
    })
}

/// Runs a command. It returns its findings if there are any, and the exception that has ended it.
#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    arguments: Vec<String>,
    given: Vec<(String, Argument<'_>)>,
    listener: Py<PyAny>,
    has_progress: bool,
) -> PyResult<(Option<Findings>, Option<Py<PyAny>>)> {
    let mut worker = Worker::start()?;
    let listener = Listener { bridge: worker.bridge.clone(), object: Arc::new(listener) };
    let context = context(given, &listener, has_progress);
    let ((findings, error), raised) = worker.run(py, move |(), cancel| {
        let host =
            Embedding { context: context.cancel(cancel), listener, findings: Mutex::default() };
        let ending = hornpac::cli::run(&arguments, &host);
        let findings = host.findings.into_inner().unwrap_or_else(PoisonError::into_inner);
        (findings.map(|findings| Findings::new(findings, &host.context)), ending.err())
    })?;
    let error = raised.or(error.as_ref().map(failure));
    Ok((findings, error.map(|error| error.into_value(py).into_any())))
}
