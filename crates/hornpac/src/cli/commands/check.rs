//! `hornpac check`

use std::path::PathBuf;
use std::time::Duration;

use crate::tasks::{self, CheckOptions, Ending, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::values::{Distributions, seconds};
use crate::cli::options::{FindingsOptions, InputOptions, MeasuringOptions, RunOptions};

#[derive(Args)]
pub struct Check {
    /// The formula or table, or - for standard input
    input: PathBuf,
    /// Rules as text, JSON, DIMACS or CSV, or - for standard input
    rules: PathBuf,
    /// The distributions to measure under, joined by + [default: those of `learn`]
    #[arg(long, help_heading = "Measuring")]
    distribution: Option<Distributions>,
    #[command(flatten)]
    measuring: MeasuringOptions,
    /// Stop after this long, and write what is known
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Running")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: FindingsOptions,
}

impl Check {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit).threads(self.running.threads());
        let printer = self.output.printer(host, context)?;
        let input = tasks::read(&self.input, &self.reading.options_for(&self.rules), context)?;
        let options = CheckOptions::new()
            .distributions(self.distribution.map(|list| list.0))
            .measuring(self.measuring.options())
            .seed(self.running.seed);
        printer.findings(tasks::check(&input, &self.rules, &options, context)?)
    }
}
