//! `hornpac sweep`

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use hornpac::formats::{Format, printable};
use hornpac::{Cancel, Distribution, Form, Status};
use indicatif::HumanCount;
use itertools::Itertools;
use rayon::prelude::*;

use crate::console::{self, count, part_of};
use crate::input::{Input, InputOptions};
use crate::measurement::Judge;
use crate::options::{LearningOptions, MeasuringOptions, RunOptions, choice};
use crate::output::{Output, cannot_write};
use crate::sweep::{FORMAT_VERSION, GridOptions, Row, Run, Subject, SweepFile, digest};
use crate::{Exit, progress, stop};

#[derive(Args)]
pub struct Sweep {
    /// The formulas and tables
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The CSV file that gets a row for each run; a sweep that was stopped goes on from it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Save each run's rules in this folder
    #[arg(long, value_name = "FOLDER")]
    keep_rules: Option<PathBuf>,
    /// The format of the rules that are kept
    #[arg(long, value_parser = choice::<Format>(), default_value_t, requires = "keep_rules")]
    format: Format,
    /// The form of the rules that are kept
    #[arg(long, value_parser = choice::<Form>(), default_value_t)]
    form: Form,
    #[command(flatten)]
    grid: GridOptions,
    #[command(flatten)]
    learning: LearningOptions,
    #[command(flatten)]
    measuring: MeasuringOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reading: InputOptions,
}

impl Sweep {
    pub fn run(self) -> Result<Exit> {
        let started = Instant::now();
        let points = self.grid.points(self.inputs.len(), self.running.seed)?;
        if let Some(twice) = self.inputs.iter().duplicates().next() {
            bail!("{} is listed twice", twice.display());
        }
        let inputs: Vec<Input> = self.inputs.iter().map(|p| self.reading.load(p)).try_collect()?;
        let subjects: Vec<Subject<'_>> = inputs.iter().map(|i| self.subject(i)).try_collect()?;
        let blank = |place: usize| subjects[points[place].input].row(&points[place]);
        let rule_file = |place: usize| {
            let (stem, ending) = (&subjects[points[place].input].stem, self.format.ending());
            Some(
                self.keep_rules
                    .as_ref()?
                    .join(format!("{stem}_{}.{ending}", blank(place).settings())),
            )
        };
        if let Some(folder) = &self.keep_rules {
            fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
            Output::prepare(Some(&folder.join("rules")), &[])?;
        }
        let keys = (0..points.len()).map(blank).map(|row| (row.input.clone(), row.settings()));
        let paths = self.inputs.iter().map(PathBuf::as_path).collect_vec();
        let file = SweepFile::open(&self.output, &paths, keys, blank)?;
        let is_open = |&place: &usize| {
            !file.has(place) || rule_file(place).is_some_and(|rules| !rules.exists())
        };
        let (open, earlier) = ((0..points.len()).filter(is_open).collect_vec(), file.saved());

        let cancel = Cancel::new();
        stop::on_interrupt(&cancel)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.running.threads()).build()?;
        let threads = (pool.current_num_threads() / open.len().max(1)).max(1);
        let (file, bar) =
            (Mutex::new(file), progress::bar(points.len() - open.len(), points.len()));
        let work = |&place: &usize| -> Result<usize> {
            let (point, rules) = (&points[place], rule_file(place));
            let run =
                Run { learning: &self.learning, subject: &subjects[point.input], point, threads };
            let keep = rules.as_deref().map(|path| (path, self.form, self.format));
            let Some(row) = run.row(keep, &cancel)? else { return Ok(0) };
            file.lock().unwrap_or_else(PoisonError::into_inner).add(place, &row)?;
            bar.inc(1);
            Ok(usize::from(row.status == Status::Stopped.to_string()))
        };
        let results =
            open.iter().par_bridge().map(|place| work(place).inspect_err(|_| cancel.request()));
        let stopped: usize = pool.install(|| results.sum::<Result<_>>())?;
        drop(bar);

        let file = file.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (saved, seconds) = (file.saved(), started.elapsed().as_secs_f64());
        file.finish()?;
        console::say(format!(
            "{} has {}, {} of them new, in {seconds:.2} s.",
            self.output.display(),
            part_of(saved, points.len(), "run"),
            HumanCount((saved - earlier) as u64)
        ));
        if stopped > 0 {
            console::warn(format!("{} reached the time limit", count(stopped, "run")));
        }
        if cancel.is_requested() {
            console::say("The same command goes on from here.");
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::Done)
    }

    fn subject<'a>(&'a self, input: &'a Input) -> Result<Subject<'a>> {
        let (name, vocabulary) = (input.source.name(), &input.vocabulary);
        self.learning.warn_of_size(vocabulary.len());
        let is_frequent =
            self.grid.distribution.iter().any(|list| list.0.contains(&Distribution::Frequent));
        ensure!(
            !is_frequent || input.table().is_some(),
            "{name}: the distribution `frequent` needs a table"
        );
        let arguments =
            [vec!["learn".into()], self.learning.arguments(), self.reading.arguments()].concat();
        let quoted = |argument: &String| match argument.split_once('=') {
            Some((flag, value)) => shlex::try_quote(value).map(|value| format!("{flag}={value}")),
            None => Ok(argument.clone()),
        };
        let command: Vec<String> = arguments.iter().map(quoted).try_collect()?;
        let blank = Row {
            input: printable(name).trim().into(),
            eval_samples: self.measuring.eval_samples,
            confidence: self.measuring.confidence,
            variables: vocabulary.len(),
            command: printable(&command.join(" ")).into(),
            format_version: FORMAT_VERSION,
            version: env!("CARGO_PKG_VERSION").into(),
            input_digest: digest(input.source.text()),
            vocabulary_digest: digest(&vocabulary.show_list(0..vocabulary.len())),
            ..Row::default()
        };
        let stem_of =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut stem = stem_of(Path::new(name));
        if self.inputs.iter().filter(|path| stem_of(path) == stem).count() > 1 {
            stem = format!("{stem}-{}", &digest(name)["sha256:".len()..][..8]);
        }
        Ok(Subject { input, judge: Judge::new(input, &self.measuring), blank, stem })
    }
}
