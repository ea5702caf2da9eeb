//! `hornpac learn`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use hornpac::{Algorithm, Cancel, Status};

use crate::console;
use crate::input::InputOptions;
use crate::method::Method;
use crate::options::{LearningOptions, PromiseOptions, RunOptions, choice, fraction};
use crate::presentation::{self, OutputOptions};
use crate::progress::Progress;
use crate::trace::Trace;
use crate::{Exit, stop, summary};

#[derive(Args)]
pub struct Learn {
    /// A formula, a table or a file of rules, or - for standard input
    input: PathBuf,
    #[command(flatten)]
    promise: PromiseOptions,
    /// `closure` keeps only valid rules; `horn1` is the algorithm of the papers; `exploration` is
    /// exact, and slow if there are many closed sets
    #[arg(long, value_parser = choice::<Algorithm>(), default_value_t, help_heading = "Learning")]
    learner: Algorithm,
    #[command(flatten)]
    learning: LearningOptions,
    /// For a table: find exactly the rules whose premise this share of the rows has
    #[arg(long, value_name = "FRACTION", value_parser = fraction, help_heading = "Learning")]
    #[arg(conflicts_with_all = ["max_literals", "learner"])]
    min_support: Option<f64>,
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
        let mut plan = self.learning.plan(
            self.learner,
            self.promise.promise()?,
            self.running.seed_and_threads(),
            &cancel,
        );
        plan.method = self.min_support.map_or(plan.method, Method::Supported);

        let input = self.reading.load(&self.input)?;
        stop::on_interrupt(&cancel)?;
        let presentation =
            self.output.prepare(&input.vocabulary, plan.method, Some(&input), &[&self.input])?;
        let mut trace = self
            .trace
            .as_ref()
            .map(|path| Trace::create(path, &[&self.input], &input.vocabulary))
            .transpose()?;
        self.learning.warn_of_size(input.vocabulary.len());

        let mut progress = Progress::start();
        let (outcome, work) = plan.run(&input, |event| {
            progress.show(event);
            trace.iter_mut().for_each(|trace| trace.record(event));
        })?;
        progress.announce("tidying the rules");
        let mut document = presentation.document(&outcome, &input.vocabulary, &cancel);
        drop(progress);

        if let Some((table, share)) = input.table().zip(self.min_support) {
            document.min_support = table.rows_in_share(share);
        }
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
