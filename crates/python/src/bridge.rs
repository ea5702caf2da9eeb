//! A command runs on a thread of its own, without the interpreter's lock. The calling thread waits,
//! watches for Ctrl-C, and runs whatever needs Python: a user's functions stay on their own thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hornpac::{Cancel, Error, tasks};
use pyo3::prelude::*;

use crate::errors::{Failure, failure};

const POLL: Duration = Duration::from_millis(20);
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

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

/// A thread with a `State` that never leaves it, as a solver cannot.
pub(crate) struct Worker<State> {
    pub(crate) bridge: Bridge,
    jobs: Sender<Job<State>>,
    messages: Mutex<Receiver<Message>>,
}

impl<State: Default + 'static> Worker<State> {
    pub(crate) fn start() -> PyResult<Self> {
        let (jobs, queue) = mpsc::channel::<Job<State>>();
        std::thread::Builder::new().stack_size(STACK).spawn(move || {
            let mut state = State::default();
            queue.iter().for_each(|job| job(&mut state));
        })?;
        let (sender, messages) = mpsc::channel();
        Ok(Self { bridge: Bridge(sender), jobs, messages: Mutex::new(messages) })
    }

    /// What `job` returns, and the first exception of Python meanwhile, which fires its signal.
    pub(crate) fn run<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        job: impl FnOnce(&mut State, Cancel) -> T + Send + 'static,
    ) -> PyResult<(T, Option<PyErr>)> {
        let cancel = Cancel::new();
        let (sender, result) = mpsc::channel();
        let (signal, Bridge(caller)) = (cancel.clone(), self.bridge.clone());
        let _ = self.jobs.send(Box::new(move |state| {
            let _ = sender.send(catch_unwind(AssertUnwindSafe(|| job(state, signal))));
            let _ = caller.send(Message::Done);
        }));
        let raised = self.serve(py, &cancel);
        let fault = ("internal", "hornpac has failed inside, which is a fault of its own");
        let value = result.recv().ok().and_then(Result::ok);
        Ok((value.ok_or_else(|| Failure::new_err(fault))?, raised))
    }

    fn serve(&self, py: Python<'_>, cancel: &Cancel) -> Option<PyErr> {
        let next =
            || self.messages.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL);
        let mut raised = None;
        loop {
            let result = match py.detach(next) {
                Ok(Message::Call(call)) if raised.is_none() => {
                    call(py).and_then(|()| py.check_signals())
                }
                Ok(Message::Call(_)) => Ok(()),
                Err(RecvTimeoutError::Timeout) => py.check_signals(),
                Ok(Message::Done) | Err(_) => return raised,
            };
            if let Err(error) = result {
                cancel.request();
                raised.get_or_insert(error);
            }
        }
    }
}

/// The value of a [job](Worker::run), or what has ended it.
pub(crate) fn finished<T>((result, raised): (tasks::Result<T>, Option<PyErr>)) -> PyResult<T> {
    raised.map_or_else(|| result.map_err(|error| failure(&error)), Err)
}
