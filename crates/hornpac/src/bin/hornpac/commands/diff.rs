//! `hornpac diff`

use std::path::PathBuf;

use clap::Args;
use hornpac::tasks::{self, DiffOptions, Ending, Result};

use crate::console;
use crate::options::{FindingsOptions, InputOptions, LearningOptions, PromiseOptions, RunOptions};

#[derive(Args)]
#[command(
    after_help = "Without --exact or --max-literals, it is exact if that is cheap, and samples if not."
)]
pub struct Diff {
    /// The earlier version
    old: PathBuf,
    /// The later version
    new: PathBuf,
    #[command(flatten)]
    promise: PromiseOptions,
    #[command(flatten)]
    learning: LearningOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: FindingsOptions,
}

impl Diff {
    pub fn run(self) -> Result<Ending> {
        let context = &console::context(self.learning.time_limit).threads(self.running.threads());
        let printer = self.output.printer(context)?;
        let [old, new] =
            tasks::read_versions([&self.old, &self.new], &self.reading.options(), context)?;
        let options = DiffOptions::new()
            .strategy(self.learning.strategy())
            .promise(self.promise.options())
            .seed(self.running.seed);
        printer.findings(&tasks::diff(&old, &new, &options, context)?)
    }
}
