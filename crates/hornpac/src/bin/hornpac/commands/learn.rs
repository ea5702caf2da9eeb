//! `hornpac learn`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use hornpac::{Algorithm, Cancel, Status};

use crate::console;
use crate::input::InputOptions;
use crate::options::{LearningOptions, PromiseOptions, RunOptions, choice};
use crate::presentation::{self, OutputOptions};
use crate::progress::Progress;
use crate::trace::Trace;
use crate::{Exit, stop, summary};

#[derive(Args)]
pub struct Learn {
    /// A DIMACS formula, or - for standard input
    input: PathBuf,
    #[command(flatten)]
    promise: PromiseOptions,
    /// `closure` keeps only valid rules; `horn1` is the algorithm of the papers; `exploration` is
    /// exact, and slow if there are many closed sets
    #[arg(long, value_parser = choice::<Algorithm>(), default_value_t, help_heading = "Learning")]
    learner: Algorithm,
    #[command(flatten)]
    learning: LearningOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
    /// Write a line of JSON for each equivalence query
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl Learn {
    pub fn run(self) -> Result<Exit> {
        let started = Instant::now();
        let cancel = stop::within(&Cancel::new(), self.learning.time_limit);
        let learner =
            self.learning.learner().algorithm(self.learner).promise(self.promise.promise()?);
        let learner =
            learner.seed(self.running.seed).threads(self.running.threads()).cancel(cancel.clone());

        let input = self.reading.load(&self.input)?;
        stop::on_interrupt(&cancel)?;
        let presentation =
            self.output.prepare(&input.vocabulary, self.learning.method(), &[&self.input])?;
        let mut trace = self
            .trace
            .as_ref()
            .map(|path| Trace::create(path, &[&self.input], &input.vocabulary))
            .transpose()?;
        self.learning.warn_of_size(input.vocabulary.len());

        let mut progress = Progress::start();
        let (outcome, work) = self.learning.method().run(&learner, &input, |event| {
            progress.show(event);
            trace.iter_mut().for_each(|trace| trace.record(event));
        })?;
        progress.announce("tidying the rules");
        let mut document = presentation.document(&outcome, &input.vocabulary, &cancel);
        drop(progress);

        let warnings = presentation::annotate(&mut document, self.running.seed, &input.warnings);
        warnings.iter().for_each(console::warn);
        let found = document.rules.len();
        presentation.write(&mut document, Some(&input))?;
        trace.map(Trace::finish).transpose()?;

        summary::summarize(&document, found, started.elapsed(), work);
        summary::count_pairs(&outcome);
        Ok(if document.status == Status::Stopped { stop::exit_for(&cancel) } else { Exit::Done })
    }
}
