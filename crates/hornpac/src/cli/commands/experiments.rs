//! The commands that run experiments and show them.

use std::path::PathBuf;

use clap::Args;
use hornpac_formats::Format;
use hornpac_tasks::{self as tasks, Ending, ReadOptions, ReportOptions, Result, SweepOptions};

use crate::cli::Host;
use crate::cli::options::{Learning, Threads};
use crate::cli::printer::Printer;

#[derive(Args)]
pub struct Sweep {
    /// The formulas and tables
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The CSV file that gets a row for each run; a sweep that was stopped goes on from it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    options: SweepOptions,
    #[command(flatten)]
    learning: Learning,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Sweep {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &self.threads.context(host, None);
        let inputs = tasks::read_for_sweep(&self.inputs, &self.output, &self.reading, context)?;
        let options = self.options.strategy(self.learning.strategy());
        let swept = tasks::sweep(&inputs, &self.output, &options, context)?;
        let ending = swept.ending;
        host.take(Box::new(swept));
        Ok(ending)
    }
}

#[derive(Args)]
pub struct Report {
    /// Files that `sweep` has written
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write the page here instead of to standard output; a .csv or .tex file gets its tables
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: ReportOptions,
}

impl Report {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(None);
        let formats = [Format::Html, Format::Json, Format::Csv, Format::Tex];
        let printer = Printer::new(host, self.output.as_deref(), None, &formats, context)?;
        printer.findings(tasks::report(&self.files, &self.options, context)?)
    }
}
