//! What a task runs in: its cancel signal, its threads, its observer, and the files of its run.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use hornpac_core::Cancel;
use hornpac_formats::Source;

use crate::error::{Result, invalid};
use crate::files::{Ledger, Output, Role};
use crate::input::Input;

/// How long each step that saves a stopped run's work may still take.
const GRACE: Duration = Duration::from_millis(400);
pub(crate) const POLL: Duration = Duration::from_millis(10);

/// What an observer is told while a task runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The task is at work on this, such as "tidying the rules".
    Stage(&'a str),
    /// A learner reports.
    Learning(hornpac_core::Event<'a>),
    /// A sweep has started, or has finished a run.
    #[non_exhaustive]
    Runs {
        /// The runs that it has.
        done: usize,
        /// The runs of its grid.
        total: usize,
    },
    /// Something that may surprise.
    Note(&'a str),
    /// Something that looks wrong. The result has it too.
    Warning(&'a str),
}

type Observer = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// The surroundings of one run: reading its inputs, a task, and writing its results.
///
/// It remembers the files that the run reads, and lets no [`Output`] replace one.
#[derive(Clone, Default)]
#[must_use]
pub struct Context {
    pub(crate) cancel: Cancel,
    pub(crate) threads: usize,
    observer: Option<Observer>,
    pub(crate) files: Arc<Ledger>,
    task: Arc<Task>,
    /// A file of rules that was read for its scaling. A pipe could not be read again.
    kept: Arc<Mutex<Option<(PathBuf, Source)>>>,
    given: Arc<HashMap<PathBuf, Given>>,
}

/// Something in memory that stands in for a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Given {
    /// The content of a file.
    Source(Source),
    /// What has been read already, or a domain of your own. It can stand in for a program too.
    Input(Input),
}

struct Task {
    started: Instant,
    warnings: Mutex<Vec<String>>,
}

impl Default for Task {
    fn default() -> Self {
        Self { started: Instant::now(), warnings: Mutex::default() }
    }
}

impl Context {
    /// All cores, no observer, and a signal that never fires.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the signal that stops a task. It then returns what it has found, or
    /// [`Error::Cancelled`](crate::Error::Cancelled) if that is nothing.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The signal that stops a task.
    pub fn signal(&self) -> &Cancel {
        &self.cancel
    }

    /// Sets the number of threads; 0 means one for each core. It changes no result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets who is told how a task goes, from any of its threads.
    pub fn observer(self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Makes tasks take `given` where they are told to read the file `name`.
    pub fn give(mut self, name: impl Into<PathBuf>, given: Given) -> Self {
        Arc::make_mut(&mut self.given).insert(name.into(), given);
        self
    }

    /// A context for a further result of the same run. It protects the same inputs.
    pub fn for_next_result(&self) -> Self {
        Self { files: Arc::new(self.files.inputs()), ..Self::new() }
    }

    pub(crate) fn given(&self, name: &Path) -> Option<&Given> {
        self.given.get(name)
    }

    /// Makes sure, before any work is done, that a result can be written to `path`. `-` is standard
    /// output.
    pub fn output(&self, path: impl AsRef<Path>) -> Result<Output> {
        Output::claim(path.as_ref(), Role::Result, &self.files)
    }

    /// For how long a result has been waiting for the reader of a stream. The cancel signal does not
    /// end that wait, since the result would be lost.
    pub fn stalled_for(&self) -> Duration {
        self.files.waiting.so_far()
    }

    /// Declares that the caller reads standard input, so that no task does, and no output replaces a
    /// file behind it.
    pub fn reserve_standard_input(&self) -> Result<()> {
        self.files.enter("-".as_ref(), Role::Input)
    }

    /// An output beside the result, such as a trace.
    pub(crate) fn side_output(&self, path: &Path) -> Result<Output> {
        Output::claim(path, Role::SideResult, &self.files)
    }

    /// The context of a task that starts now, with the `earlier` warnings about its inputs.
    pub(crate) fn begin(&self, earlier: &[String]) -> Self {
        let task = Task { started: Instant::now(), warnings: Mutex::new(earlier.into()) };
        Self { task: Arc::new(task), ..self.clone() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.task.started.elapsed()
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        self.task.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        if let Some(observer) = &self.observer {
            observer(event);
        }
    }

    pub(crate) fn stage(&self, stage: &str) {
        self.tell(Event::Stage(stage));
    }

    pub(crate) fn note(&self, note: impl AsRef<str>) {
        self.tell(Event::Note(note.as_ref()));
    }

    pub(crate) fn warn(&self, warning: impl Into<String>) {
        let warning = warning.into();
        self.tell(Event::Warning(&warning));
        let kept = self.files.without_folders(&warning);
        self.task.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(kept);
    }

    /// The signal for a step without which the work so far would be lost.
    pub(crate) fn grace(&self) -> Cancel {
        self.cancel.delayed(GRACE)
    }

    /// Reads a file, or standard input for `-`, and gives its text to `parse`.
    pub(crate) fn read<T: Send + 'static>(
        &self,
        path: &Path,
        role: Role,
        parse: impl FnOnce(Source) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        match self.given(path).cloned() {
            Some(Given::Source(source)) => return self.wait_for(move || parse(source)),
            Some(Given::Input(input)) => {
                return Err(invalid!("{}: expected the content of a file", input.name));
            }
            None => self.files.enter(path, role)?,
        }
        let path = path.to_owned();
        self.wait_for(move || parse(Source::open(&path)?))
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Source> {
        self.read(path, Role::Input, Ok)
    }

    /// Opens a file of rules, and keeps its text for [`take_rules`](Self::take_rules).
    pub(crate) fn peek_at_rules(&self, path: &Path) -> Result<Source> {
        let source = self.take_rules(path, Role::Input)?;
        *self.kept.lock().unwrap_or_else(PoisonError::into_inner) =
            Some((path.into(), source.clone()));
        Ok(source)
    }

    pub(crate) fn take_rules(&self, path: &Path, role: Role) -> Result<Source> {
        let kept = self
            .kept
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take_if(|(known, _)| known == path);
        kept.map_or_else(|| self.read(path, role, Ok), |(_, source)| Ok(source))
    }

    /// Does on another thread work that cannot poll the signal, such as a read from a pipe. If the
    /// signal fires, the work is left to end by itself.
    pub(crate) fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (cancel, (sender, receiver)) = (self.grace(), mpsc::channel());
        let worker = std::thread::Builder::new().spawn(move || drop(sender.send(work())));
        let worker = worker.map_err(|cause| invalid!("cannot start a thread: {cause}"))?;
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => cancel.check()?,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("it has sent nothing"))
                }
            }
        }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Context");
        fields.field("cancel", &self.cancel).field("threads", &self.threads).finish_non_exhaustive()
    }
}
