//! `hornpac compile`

use std::path::PathBuf;

use clap::Args;
use hornpac::formats::Format;
use hornpac::tasks::{self, CompileOptions, Ending, Result};

use crate::console;
use crate::options::values::format;
use crate::options::{InputOptions, LearningOptions, PromiseOptions, RunOptions};
use crate::printer::Printer;

#[derive(Args)]
pub struct Compile {
    /// The formula, or - for standard input
    input: PathBuf,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// `dimacs` is the whole formula; the others list only what was learned
    #[arg(long, value_parser = format(&["dimacs", "text", "json"]), default_value = "dimacs")]
    format: Format,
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
    pub fn run(self) -> Result<Ending> {
        let context = &console::context(self.learning.time_limit).threads(self.running.threads());
        let printer = Printer::new(self.output.as_deref(), Some(self.format), &[], context)?;
        let input = self.reading.read(&self.input, context)?;
        let options = CompileOptions::new()
            .strategy(self.learning.strategy())
            .promise(self.promise.options())
            .seed(self.running.seed)
            .replace(self.replace)
            .resume(self.resume);
        let compiled = tasks::compile(&input, &options, context)?;
        let ending = printer.findings(&compiled)?;
        compiled.learned.failure.map_or(Ok(ending), Err)
    }
}
