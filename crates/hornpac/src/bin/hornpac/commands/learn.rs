//! `hornpac learn`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use hornpac::{Algorithm, Bound, Cancel, Guarantee, Promise, Status};

use crate::console::{self, count};
use crate::input::InputOptions;
use crate::options::{Distributions, LearningOptions, RunOptions, choice, probability};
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
    /// `closure` keeps only valid rules; `horn1` is the algorithm of the papers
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

#[derive(Args)]
#[command(next_help_heading = "The promise")]
struct PromiseOptions {
    /// The largest share of random sets that the rules may get wrong
    #[arg(short, long, value_parser = probability, default_value_t = 0.05)]
    epsilon: f64,
    /// The largest probability that they get more wrong
    #[arg(short, long, value_parser = probability, default_value_t = 0.05)]
    delta: f64,
    /// `strong` is about a set's closure, `weak` only about whether it is closed
    #[arg(long, value_parser = choice::<Guarantee>(), default_value_t)]
    guarantee: Guarantee,
    /// How sets are drawn: uniform, scales, or several joined by +
    #[arg(long, default_value = "uniform+scales")]
    distribution: Distributions,
    /// How many sets each test draws; `tight` needs fewer
    #[arg(long, value_parser = choice::<Bound>(), default_value_t)]
    bound: Bound,
}

impl PromiseOptions {
    fn promise(&self) -> Result<Promise> {
        let promise =
            Promise::new(self.epsilon, self.delta).guarantee(self.guarantee).bound(self.bound);
        let promise = promise.distributions(self.distribution.0.clone());
        promise.validate()?;
        Ok(promise)
    }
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
        let presentation = self.output.prepare(&input.vocabulary, &[&self.input])?;
        let mut trace = self
            .trace
            .as_ref()
            .map(|path| Trace::create(path, &[&self.input], &input.vocabulary))
            .transpose()?;
        let mut oracle = input.oracle()?;

        let mut progress = Progress::start();
        let observed = learner.observe(|event| {
            progress.show(event);
            trace.iter_mut().for_each(|trace| trace.record(event));
        });
        let outcome = observed.learn(&mut oracle)?;
        progress.announce("tidying the rules");
        let mut document =
            presentation::document(&outcome, &input.vocabulary, presentation.form, &cancel);
        drop(progress);

        let warnings = presentation::annotate(&mut document, self.running.seed, &input.warnings);
        warnings.iter().for_each(console::warn);
        let found = document.rules.len();
        presentation.write(&mut document)?;
        trace.map(Trace::finish).transpose()?;

        let work = oracle.work();
        let work = format!(
            "{}, {}",
            count(work.local_searches, "local search"),
            count(work.sat_calls, "SAT call")
        );
        summary::summarize(&document, found, started.elapsed(), Some(work));
        Ok(if document.status == Status::Stopped { stop::exit_for(&cancel) } else { Exit::Done })
    }
}
