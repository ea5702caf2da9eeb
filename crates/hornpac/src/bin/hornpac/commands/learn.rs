//! `hornpac learn`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use hornpac::expert::Knowledge;
use hornpac::formats::Vocabulary;
use hornpac::{Algorithm, Cancel, Event, Status};
use itertools::Itertools;

use crate::extensions::{self, ExtensionOptions};
use crate::input::{Input, InputOptions};
use crate::method::{Method, Plan};
use crate::options::{LearningOptions, PromiseOptions, RunOptions, choice, fraction};
use crate::output::refuse_same;
use crate::presentation::{self, OutputOptions};
use crate::program::{Findings, ProgramOptions};
use crate::progress::Progress;
use crate::trace::Trace;
use crate::{Exit, console, stop, summary};

#[derive(Args)]
pub struct Learn {
    /// A formula, a table or a file of rules, or - for standard input
    #[arg(required_unless_present = "oracle_cmd", conflicts_with = "oracle_cmd")]
    input: Option<PathBuf>,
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
    program: ProgramOptions,
    #[command(flatten)]
    extensions: ExtensionOptions,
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
        let promise = self.promise.promise()?;
        let seed_and_threads = self.running.seed_and_threads();
        let mut plan = self.learning.plan(self.learner, promise.clone(), seed_and_threads, &cancel);
        plan.method = self.min_support.map_or(plan.method, Method::Supported);

        let input = self.input.as_ref().map(|path| self.reading.load(path)).transpose()?;
        stop::on_interrupt(&cancel)?;
        if let Some(input) = input {
            let (input, knowledge) = self.extensions.apply(input, &cancel)?;
            let learn = |observer: Observer<'_>| learn_from(&input, &plan, knowledge, observer);
            return self.conclude(started, &plan, &input.vocabulary, Some(&input), learn);
        }

        ensure!(self.extensions.exceptions.is_empty(), "--exceptions needs a table, or `explore`");
        let program = self.program.start(&cancel)?.context("name an input or --oracle-cmd")?;
        let mut warnings = self.reading.unused_without_table().collect_vec();
        let vocabulary = self.reading.choose(program.vocabulary(), &mut warnings)?;
        warnings.iter().for_each(console::warn);
        if plan.method == Method::Approximate && !plan.explores() && self.promise.bound.is_none() {
            console::note("--bound tight keeps the same promise, often with far fewer questions");
        }
        let knowledge = self.extensions.knowledge(&vocabulary)?;
        self.conclude(started, &plan, &vocabulary, None, |observer| {
            self.program.run(program, (&plan, &promise), (knowledge, None), observer)
        })
    }

    /// Checks the outputs, runs `learn`, and writes what it has found.
    fn conclude(
        &self,
        started: Instant,
        plan: &Plan,
        vocabulary: &Vocabulary,
        input: Option<&Input>,
        learn: impl FnOnce(Observer<'_>) -> Result<Findings>,
    ) -> Result<Exit> {
        let files = self.input.as_deref().into_iter().chain(self.extensions.files()).collect_vec();
        let presentation = self.output.prepare(vocabulary, plan.method, input, &files)?;
        refuse_same(self.output.output.as_deref(), self.trace.as_deref())?;
        let trace = self.trace.as_ref().map(|path| Trace::create(path, &files, vocabulary));
        let mut trace = trace.transpose()?;
        self.learning.warn_of_size(vocabulary.len());

        let mut progress = Progress::start();
        let Findings { outcome, mut knowledge, work, failure } = learn(&mut |event| {
            progress.show(event);
            trace.iter_mut().for_each(|trace| trace.record(event));
        })?;
        progress.announce("tidying the rules");
        let mut document = presentation.document(&outcome, vocabulary, &plan.cancel);
        let found = document.rules.len();
        self.extensions.refine(&mut document, &mut knowledge, &plan.cancel)?;
        if let Some(input) = input.filter(|_| !knowledge.symmetries().is_empty()) {
            extensions::check_symmetries(&document.rules, &knowledge, input.oracle()?.as_mut())?;
        }
        drop(progress);

        if let Some((table, share)) = input.and_then(Input::table).zip(self.min_support) {
            document.min_support = table.rows_in_share(share);
        }
        let earlier = input.map_or(&[][..], |input| &input.warnings);
        presentation::annotate(&mut document, self.running.seed, earlier)
            .iter()
            .for_each(console::warn);
        presentation.write(&mut document, input)?;
        trace.map(Trace::finish).transpose()?;

        summary::summarize(&document, found, started.elapsed(), work);
        summary::count_pairs(&outcome);
        failure.map_or(Ok(()), Err)?;
        let is_stopped = document.status == Status::Stopped;
        Ok(if is_stopped { stop::exit_for(&plan.cancel) } else { Exit::Done })
    }
}

type Observer<'a> = &'a mut dyn FnMut(Event<'_>);

fn learn_from(
    input: &Input,
    plan: &Plan,
    knowledge: Knowledge,
    observer: Observer<'_>,
) -> Result<Findings> {
    let (mut outcome, work) = plan.run(input, observer)?;
    if !knowledge.background().is_empty() {
        outcome.theory.extend(knowledge.background().rules());
        outcome.form = None;
    }
    Ok(Findings { outcome, knowledge, work, failure: None })
}
