//! `sweep`: learning and measuring over a grid, with a row in a file for each run.

mod file;
mod grid;
mod options;
mod row;
mod run;

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use file::SweepFile;
pub use file::read_for_sweep;
pub(crate) use file::read_rows;
pub use grid::Grid;
use grid::Point;
use hornpac_core::threads::{pool, usable_threads};
use hornpac_core::{Algorithm, Distribution, Status};
use hornpac_formats::{Format, printable};
use itertools::Itertools;
pub use options::SweepOptions;
use rayon::prelude::*;
pub(crate) use row::Row;
use run::{Subject, Trial};

use crate::engine::{Method, Strategy, default_for};
use crate::input::Input;
use crate::runtime::{
    Context, Ending, Event, Findings, Output, Result, count, invalid, lock, make_folder, part_of,
    require, thousands, write_json,
};

/// How far a sweep has come. Its rows are in its file.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Swept {
    /// The runs of the grid, or of its shard.
    pub runs: usize,
    /// The runs that the file has.
    pub saved: usize,
    /// Those of them that it did not have before.
    pub new: usize,
    /// Whether it was cut short. A run that reaches its own time limit does not count as that.
    pub ending: Ending,
    /// The warnings about the inputs and the runs.
    pub warnings: Vec<String>,
    file: String,
    #[serde(skip)]
    elapsed: Duration,
}

impl Findings for Swept {
    /// The rows are in the file, so as text there is nothing to write.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        if format == Format::Json { write_json(out, &serde_json::json!(self)) } else { Ok(()) }
    }

    fn ending(&self) -> Ending {
        self.ending
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn summary(&self) -> Vec<String> {
        let (saved, seconds) = (part_of(self.saved, self.runs, "run"), self.elapsed.as_secs_f64());
        let state = format!(
            "{} has {saved}, {} of them new, in {seconds:.2} s.",
            self.file,
            thousands(self.new)
        );
        let advice =
            (self.ending == Ending::CutShort).then(|| "The same command goes on from here.".into());
        [state].into_iter().chain(advice).collect()
    }
}

/// Makes the runs of a grid that the CSV `file` does not have yet, and adds a row for each.
pub fn sweep(
    inputs: &[Input],
    file: impl AsRef<Path>,
    options: &SweepOptions,
    context: &Context,
) -> Result<Swept> {
    let context =
        &context.begin(&inputs.iter().flat_map(|input| input.warnings.clone()).collect_vec());
    if let Some(twice) = inputs.iter().map(Input::name).duplicates().next() {
        return Err(invalid!("{twice} is listed twice"));
    }
    let name = file.as_ref().display().to_string();
    let mut file = SweepFile::open(file.as_ref(), context)?;
    let mut distributions = match &options.grid.distributions {
        Some(lists) => vec![lists.clone(); inputs.len()],
        None => default_distributions(inputs, &file)?,
    };
    for (input, lists) in inputs.iter().zip(&mut distributions) {
        lists.iter_mut().try_for_each(|list| input.admit(list, context))?;
    }
    let points = options.grid.points(&distributions)?;
    for (input, lists) in inputs.iter().zip(&distributions) {
        let is_frequent = lists.iter().flatten().contains(&Distribution::Frequent);
        options.strategy.warn_of_size(input.vocabulary().len(), context);
        let has_rows = input.domain.objects().is_some();
        require!(
            !is_frequent || has_rows,
            "{}: the distribution `frequent` needs a table",
            input.name
        );
    }
    let subject =
        |input| Subject::new(input, inputs, strategy_for(input, options, &file, context), options);
    let subjects = inputs.iter().map(subject).try_collect()?;
    let sweep = Sweep { options, subjects, points, context };
    if let Some(folder) = &options.keep_rules {
        make_folder(folder)?;
        for place in 0..sweep.points.len() {
            context.cancel.check()?;
            sweep.rule_file(place)?;
        }
    }
    file.start(sweep.points.len(), |place| sweep.blank(place))?;

    let earlier = file.saved();
    let (file, stopped) = sweep.run(file)?;
    let (saved, runs) = (file.saved(), sweep.points.len());
    file.finish()?;
    if stopped > 0 {
        context.warn(format!("{} reached the time limit", count(stopped, "run")));
    }
    Ok(Swept {
        runs,
        saved,
        new: saved - earlier,
        ending: if context.cancel.check().is_ok() { Ending::Done } else { Ending::CutShort },
        warnings: context.warnings(),
        file: if name == "-" { "The output".into() } else { name },
        elapsed: context.elapsed()
            + inputs.iter().map(|input| input.reading_time).sum::<Duration>(),
    })
}

/// A sweep measures the learner, so it does not turn to a table's exact search as `learn` does. Only
/// a file whose rows have done so goes on in that way, so that they can be compared.
fn strategy_for(
    input: &Input,
    options: &SweepOptions,
    file: &SweepFile,
    context: &Context,
) -> Strategy {
    let strategy = options.strategy.clone();
    if strategy.method != Method::Approximate
        || !strategy.initial_rules
        || input.domain.objects().is_none()
    {
        return strategy;
    }
    let mut own =
        file.earlier.iter().filter(|(_, row)| row.input == printable(input.name()).trim());
    if own.any(|(_, row)| !row.command.contains("--no-initial-rules")) {
        context.note(format!(
            "{}: the file's runs could turn to the exact search, and so can the new ones; a new file measures the learner alone",
            input.name
        ));
        return strategy;
    }
    strategy.initial_rules(false)
}

/// For each input, the distributions of `learn`. A file whose rows have others goes on with those.
fn default_distributions(
    inputs: &[Input],
    file: &SweepFile,
) -> Result<Vec<Vec<Vec<Distribution>>>> {
    let mut saved = Vec::new();
    for (line, row) in file.earlier.iter().unique_by(|(_, row)| &row.distribution) {
        let list = row.distribution.split('+').map(str::parse).collect::<Result<Vec<_>, _>>();
        saved.push(
            list.map_err(|_| file.refusal(&format!("line {line} has an unknown distribution")))?,
        );
    }
    let defaults = inputs
        .iter()
        .map(|input| default_for(input.domain(), Algorithm::Closure).distributions)
        .collect_vec();
    Ok(if saved.iter().all(|list| defaults.contains(list)) {
        defaults.into_iter().map(|list| vec![list]).collect()
    } else {
        vec![saved; inputs.len()]
    })
}

struct Sweep<'a> {
    options: &'a SweepOptions,
    subjects: Vec<Subject<'a>>,
    points: Vec<Point>,
    context: &'a Context,
}

impl Sweep<'_> {
    fn blank(&self, place: usize) -> Row {
        self.subjects[self.points[place].input].row(&self.points[place])
    }

    fn rule_file(&self, place: usize) -> Result<Option<Output>> {
        let Some(folder) = &self.options.keep_rules else { return Ok(None) };
        let (stem, ending) =
            (&self.subjects[self.points[place].input].stem, self.options.format.ending());
        let path = folder.join(format!("{stem}_{}.{ending}", self.blank(place).settings()));
        Output::in_folder(&path, &self.context.files).map(Some)
    }

    /// Makes the runs whose row or rules are missing, and counts those that reach the time limit.
    fn run(&self, file: SweepFile) -> Result<(SweepFile, usize)> {
        let mut open = Vec::new();
        for place in 0..self.points.len() {
            let is_lost = |rules: Output| rules.file().is_some_and(|path| !path.exists());
            if !file.has(place) || self.rule_file(place)?.is_some_and(is_lost) {
                open.push(place);
            }
        }
        let threads = usable_threads(self.context.threads);
        let pool = pool(threads)?;
        // A run that fails stops the others, and not whatever else shares the caller's signal.
        let cancel = self.context.cancel.delayed(Duration::ZERO);
        let threads = (threads / open.len().max(1)).max(1);
        let context = &self.context.clone().cancel(cancel.clone()).threads(threads);
        let total = self.points.len();
        context.tell(Event::Runs { done: total - open.len(), total });
        let progress = Mutex::new((file, total - open.len()));
        let work = |place: usize| -> Result<usize> {
            let point = &self.points[place];
            let run = Trial {
                options: self.options,
                subject: &self.subjects[point.input],
                point,
                context,
            };
            let Some(row) = run.row(self.rule_file(place)?)? else { return Ok(0) };
            let (file, done) = &mut *lock(&progress);
            file.add(place, &row)?;
            *done += 1;
            context.tell(Event::Runs { done: *done, total });
            Ok(usize::from(row.status == Status::Stopped.to_string()))
        };
        let wanted = open.iter().take_while(|_| cancel.check().is_ok());
        let results =
            wanted.par_bridge().map(|&place| work(place).inspect_err(|_| cancel.request()));
        let stopped = pool.install(|| results.sum::<Result<_>>())?;
        Ok((progress.into_inner().unwrap_or_else(PoisonError::into_inner).0, stopped))
    }
}
