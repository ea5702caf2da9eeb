//! `hornpac compile`

use std::path::PathBuf;

use crate::formats::Format;
use crate::tasks::{self, CompileOptions, Ending, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::values::format;
use crate::cli::options::{InputOptions, LearningOptions, PromiseOptions, RunOptions};
use crate::cli::printer::Printer;

const FORMATS: &[&str] = &["dimacs", "plain-dimacs", "text", "json"];

#[derive(Args)]
pub struct Compile {
    /// The formula, or - for standard input
    input: PathBuf,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// `dimacs` and `plain-dimacs` are the whole formula; the others list only what was learned
    /// [default: by the ending of FILE, else dimacs]
    #[arg(long, value_parser = format(FORMATS))]
    format: Option<Format>,
    /// With --exact: write only clauses over the vocabulary, none of them absorbed by the others
    #[arg(long, requires = "exact")]
    replace: bool,
    /// Go on from the result of a stopped run; -o may name the same file
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    promise: PromiseOptions,
    #[command(flatten)]
    learning: LearningOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reading: InputOptions,
}

impl Compile {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.learning.time_limit).threads(self.running.threads());
        let printer = Printer::new(host, self.output.as_deref(), self.format, FORMATS, context)?;
        let input = self.reading.read(&self.input, context)?;
        let options = CompileOptions::new()
            .strategy(self.learning.strategy())
            .promise(self.promise.options())
            .seed(self.running.seed)
            .replace(self.replace)
            .format(printer.format)
            .resume(self.resume);
        let mut compiled = tasks::compile(&input, &options, context)?;
        let failure = compiled.learned.failure.take();
        printer.findings(compiled).and_then(|ending| failure.map_or(Ok(ending), Err))
    }
}
