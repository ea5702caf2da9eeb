//! `hornpac apply`

use std::path::PathBuf;
use std::time::Duration;

use crate::formats::Format;
use crate::tasks::{self, ApplyOptions, Ending, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::TableOptions;
use crate::cli::options::values::{format, seconds};
use crate::cli::printer::Printer;

const FORMATS: &[&str] = &["text", "json", "csv"];

#[derive(Args)]
pub struct Apply {
    /// Rules as text, JSON, DIMACS or CSV
    rules: PathBuf,
    /// The table, or - for standard input; it is scaled as the rules' own table was
    table: PathBuf,
    /// List only the first N rows that fail; all are counted
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Stop after this long, and write what the rows so far show
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// CSV has just the rows [default: by the ending of FILE, else text]
    #[arg(long, value_parser = format(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    reading: TableOptions,
}

impl Apply {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit);
        let printer = Printer::new(host, self.output.as_deref(), self.format, FORMATS, context)?;
        let options = ApplyOptions::new().reading(self.reading.options()).top(self.top);
        printer.findings(tasks::apply(&self.rules, &self.table, &options, context)?)
    }
}
