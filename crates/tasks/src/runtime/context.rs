//! What a task runs in: its cancel signal, its threads, its observer, and the files of its run.

use std::any::Any;
use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hornpac_core::{Cancel, Distribution};
use hornpac_formats::{Source, Vocabulary};

use super::drawing::{self, Drawing};
use crate::runtime::{Ledger, Output, Result, ResultExt, Role, invalid, is_dash, lock, require};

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
    /// A file of rules that was read before its input. A pipe could not be read again.
    kept: Arc<Mutex<Option<(PathBuf, Source)>>>,
    given: Arc<HashMap<PathBuf, Arc<dyn Any + Send + Sync>>>,
    drawing: Option<Drawing>,
}

struct Task {
    started: Instant,
    warnings: Mutex<Vec<String>>,
    has_left_out_a_step: AtomicBool,
}

impl Default for Task {
    fn default() -> Self {
        Self {
            started: Instant::now(),
            warnings: Mutex::default(),
            has_left_out_a_step: false.into(),
        }
    }
}

impl Context {
    /// All cores, no observer, and a signal that never fires.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the signal that stops a task. It then returns what it has found, or
    /// [`Error::Cancelled`](crate::runtime::Error::Cancelled) if that is nothing.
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

    /// Makes tasks take `given` where they are told to read the file `name`. It is a [`Source`] with
    /// the content of a file, or an [`Input`](crate::Input), which can stand in for a program too.
    pub fn give(mut self, name: impl Into<PathBuf>, given: impl Any + Send + Sync) -> Self {
        Arc::make_mut(&mut self.given).insert(name.into(), Arc::new(given));
        self
    }

    /// Makes tasks draw from `drawing` in place of any [own](Distribution::own) distribution. It is
    /// like a [`Draw`](hornpac_core::Draw), with names for variables.
    pub fn drawing(
        self,
        drawing: impl Fn(u64) -> hornpac_core::Result<Vec<Vec<String>>> + Send + Sync + 'static,
    ) -> Self {
        Self { drawing: Some(Arc::new(drawing)), ..self }
    }

    /// Puts the [drawing](Self::drawing) in its place among `distributions` over `vocabulary`.
    pub(crate) fn bind(&self, distributions: &mut [Distribution], vocabulary: &Vocabulary) {
        for distribution in distributions {
            if let (Distribution::Own(_), Some(drawing)) = (&distribution, &self.drawing) {
                *distribution = drawing::over(Arc::clone(drawing), vocabulary.clone());
            }
        }
    }

    /// The files that the run has read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.files.inputs().names()
    }

    /// A context for a further result of the same run. It protects the same inputs.
    pub fn for_next_result(&self) -> Self {
        Self { files: Arc::new(self.files.inputs()), ..Self::new() }
    }

    pub(crate) fn given<T: Any>(&self, name: &Path) -> Option<&T> {
        self.given.get(name)?.downcast_ref()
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
        let task = Task { warnings: Mutex::new(earlier.into()), ..Task::default() };
        Self { task: Arc::new(task), ..self.clone() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.task.started.elapsed()
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        lock(&self.task.warnings).clone()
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
        lock(&self.task.warnings).push(kept);
    }

    /// The signal for a step without which the work so far would be lost.
    pub(crate) fn grace(&self) -> Cancel {
        self.cancel.delayed(GRACE)
    }

    /// What `work` gives within the [grace](Self::grace). If there is no time to do `purpose`, that is
    /// left out with a warning, and what the run has proved stands.
    pub(crate) fn step<T, E: Into<crate::runtime::Error>>(
        &self,
        purpose: &str,
        work: impl FnOnce(&Cancel) -> Result<T, E>,
    ) -> Result<Option<T>> {
        let result = work(&self.grace()).unless_cancelled()?;
        if result.is_none() {
            self.cut_short(format!("there was no time left to {purpose}"));
        }
        Ok(result)
    }

    /// Warns that a part of the work is left undone.
    pub(crate) fn cut_short(&self, warning: String) {
        self.task.has_left_out_a_step.store(true, Relaxed);
        self.warn(warning);
    }

    pub(crate) fn has_left_out_a_step(&self) -> bool {
        self.task.has_left_out_a_step.load(Relaxed)
    }

    /// Reads a file, or standard input for `-`, and gives its text to `parse`.
    pub(crate) fn read<T: Send + 'static>(
        &self,
        path: &Path,
        role: Role,
        parse: impl FnOnce(Source) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if let Some(source) = self.given::<Source>(path).cloned() {
            return self.wait_for(move || parse(source));
        }
        require!(
            !self.given.contains_key(path),
            "{}: expected the content of a file",
            path.display()
        );
        self.files.enter(path, role)?;
        let path = path.to_owned();
        self.wait_for(move || parse(Source::open(&path)?))
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Source> {
        self.read(path, Role::Input, Ok)
    }

    /// Opens a file of rules, and keeps its text for [`take_rules`](Self::take_rules).
    pub(crate) fn peek_at_rules(&self, path: &Path, role: Role) -> Result<Source> {
        let source = self.take_rules(path, role)?;
        *lock(&self.kept) = Some((path.into(), source.clone()));
        Ok(source)
    }

    pub(crate) fn take_rules(&self, path: &Path, role: Role) -> Result<Source> {
        let kept = lock(&self.kept).take_if(|(known, _)| known == path);
        let Some((_, source)) = kept else { return self.read(path, role, Ok) };
        if !is_dash(path) {
            self.files.enter(path, role)?;
        }
        Ok(source)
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
