//! `hornpac analyze`

use std::path::PathBuf;
use std::time::Duration;

use crate::formats::Format;
use crate::tasks::{self, AnalyzeOptions, Ending, FindingKind, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::InputOptions;
use crate::cli::options::values::{choice, format, seconds};
use crate::cli::printer::Printer;

const FORMATS: &[&str] = &["text", "json", "html"];

#[derive(Args)]
pub struct Analyze {
    /// A feature model in UVL, XML or DIMACS
    model: PathBuf,
    /// Give the reason for each finding; a page always has them
    #[arg(long)]
    explain: bool,
    /// Exit with 1 on these findings, joined by commas
    #[arg(long, value_name = "FINDINGS", value_delimiter = ',', value_parser = choice::<FindingKind>())]
    fail_on: Vec<FindingKind>,
    /// Stop after this long; what is known by then is written
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Write here instead of to standard output; FILE.html gets a page with the tree
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the ending of FILE, else text]
    #[arg(long, value_parser = format(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    reading: InputOptions,
}

impl Analyze {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit);
        let printer = Printer::new(host, self.output.as_deref(), self.format, FORMATS, context)?;
        let input = self.reading.read(&self.model, context)?;
        let explain = self.explain || printer.format == Format::Html;
        let options = AnalyzeOptions::new().explain(explain).fail_on(self.fail_on);
        printer.findings(tasks::analyze(&input, &options, context)?)
    }
}
