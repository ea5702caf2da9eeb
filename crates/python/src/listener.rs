//! Telling Python how a run goes.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use hornpac::tasks::{Event, Terminal};
use hornpac::{Cancel, Error};
use pyo3::prelude::*;

use crate::bridge::Bridge;
use crate::errors::spelled;

/// Progress is passed on at most this often.
const PROGRESS: Duration = Duration::from_millis(100);

/// The Python object that is told how a run goes, and speaks to a person.
#[derive(Clone)]
pub(crate) struct Listener {
    pub(crate) bridge: Bridge,
    pub(crate) object: Arc<Py<PyAny>>,
}

impl Listener {
    pub(crate) fn observer(self, has_progress: bool) -> impl Fn(Event<'_>) + Send + Sync {
        let last = Mutex::new(None::<Instant>);
        move |event| {
            let is_due = || {
                let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
                let is_due = has_progress && last.is_none_or(|time| time.elapsed() > PROGRESS);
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
                Event::Learning(hornpac_core::Event::Progress { rules, .. }) if is_due() => {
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
