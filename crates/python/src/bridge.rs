//! A command runs on a thread of its own, without the interpreter's lock. The calling thread waits,
//! watches for Ctrl-C, and runs whatever needs Python: a user's functions stay on their own thread.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use hornpac::cli::Host;
use hornpac::tasks::{self, Context, Event, Given, Terminal, spell_options};
use hornpac::{Cancel, Error};
use pyo3::prelude::*;

use crate::function::Function;
use crate::given::Source;
use crate::outcome::{Failure, Findings, failure};

const POLL: Duration = Duration::from_millis(20);
/// Progress is passed on at most this often.
const PROGRESS: Duration = Duration::from_millis(100);
/// As much as a main thread has.
const STACK: usize = 8 << 20;

enum Message {
    Call(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>),
    Done,
}

/// The way from a command's threads to the calling one.
#[derive(Clone)]
pub(crate) struct Bridge(Sender<Message>);

impl Bridge {
    /// An exception ends the run as Ctrl-C does, and is raised from the call.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> hornpac::Result<T> {
        let (sender, answer) = mpsc::channel();
        let message =
            Message::Call(Box::new(move |py| work(py).map(|value| drop(sender.send(value)))));
        self.0.send(message).map_err(|_| Error::Cancelled)?;
        answer.recv().map_err(|_| Error::Cancelled)
    }
}

#[derive(FromPyObject)]
pub(crate) enum Argument<'py> {
    Source(PyRef<'py, Source>),
    Function(PyRef<'py, Function>),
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

/// The Python object that is told how a run goes, and speaks to a person.
#[derive(Clone)]
struct Listener {
    bridge: Bridge,
    object: Arc<Py<PyAny>>,
}

impl Listener {
    fn observer(self, has_progress: bool) -> impl Fn(Event<'_>) + Send + Sync {
        let last = Mutex::new(None::<Instant>);
        move |event| {
            let is_due = || {
                let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
                let is_due = has_progress && last.is_none_or(|it| it.elapsed() > PROGRESS);
                *last = if is_due { Some(Instant::now()) } else { *last };
                is_due
            };
            let (kind, text, figures) = match event {
                Event::Warning(text) => ("warning", spelled(text), None),
                Event::Note(text) => ("note", spelled(text), None),
                Event::Stage(text) if is_due() => ("progress", text.into(), None),
                Event::Runs { done, total, .. } if has_progress => {
                    ("progress", "running".into(), Some((done, Some(total))))
                }
                Event::Learning(hornpac::Event::Progress { rules, .. }) if is_due() => {
                    ("progress", "learning".into(), Some((rules, None)))
                }
                _ => return,
            };
            let object = Arc::clone(&self.object);
            let _ = self
                .bridge
                .call(move |py| object.call_method1(py, "hear", (kind, text, figures)).map(drop));
        }
    }
}

impl Terminal for Listener {
    fn tell(&mut self, line: &str) {
        let (object, line) = (Arc::clone(&self.object), line.to_owned());
        let _ = self.bridge.call(move |py| object.call_method1(py, "tell", (line,)).map(drop));
    }

    fn prompt(&mut self, prompt: &str, cancel: &Cancel) -> hornpac::Result<String> {
        cancel.check()?;
        let (object, prompt) = (Arc::clone(&self.object), prompt.to_owned());
        let line: Option<String> = self
            .bridge
            .call(move |py| object.call_method1(py, "prompt", (prompt,))?.extract(py))?;
        line.map(|line| line.trim().into()).ok_or(Error::Cancelled)
    }

    fn is_interactive(&self) -> bool {
        let object = Arc::clone(&self.object);
        self.bridge
            .call(move |py| object.getattr(py, "is_interactive")?.extract(py))
            .unwrap_or_default()
    }
}

/// A message with its options as keywords.
pub(crate) fn spelled(message: &str) -> String {
    spell_options(message, |name| format!("`{}`", name.replace('-', "_")))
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
    let ((sender, messages), cancel) = (mpsc::channel(), Cancel::new());
    let listener = Listener { bridge: Bridge(sender.clone()), object: Arc::new(listener) };
    let mut context =
        Context::new().cancel(cancel.clone()).observer(listener.clone().observer(has_progress));
    for (name, argument) in given {
        let given = match argument {
            Argument::Source(source) => Given::Source(source.0.clone()),
            Argument::Function(function) => Given::Input(function.input(&name, &listener.bridge)),
        };
        context = context.give(name, given);
    }
    let worker = std::thread::Builder::new().stack_size(STACK).spawn(move || {
        let host = Embedding { context, listener, findings: Mutex::default() };
        let ending = hornpac::cli::run(&arguments, &host);
        let _ = sender.send(Message::Done);
        let findings = host.findings.into_inner().unwrap_or_else(PoisonError::into_inner);
        (findings.map(|it| Findings::new(it, &host.context)), ending.err())
    })?;

    let (messages, mut raised) = (Mutex::new(messages), None);
    loop {
        let result = match py
            .detach(|| messages.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL))
        {
            Ok(Message::Call(call)) if raised.is_none() => {
                call(py).and_then(|()| py.check_signals())
            }
            Ok(Message::Call(_)) => Ok(()),
            Err(RecvTimeoutError::Timeout) if !worker.is_finished() => py.check_signals(),
            Ok(Message::Done) | Err(_) => break,
        };
        if let Err(error) = result {
            cancel.request();
            raised.get_or_insert(error);
        }
    }
    let (findings, error) = match py.detach(|| worker.join()) {
        Ok((findings, error)) => (findings, error.as_ref().map(failure)),
        Err(_) => (
            None,
            Some(Failure::new_err((
                "internal",
                "hornpac has failed inside, which is a fault of its own",
            ))),
        ),
    };
    Ok((findings, raised.or(error).map(|error| error.into_value(py).into_any())))
}
