//! `hornpac associations`

use std::path::PathBuf;
use std::time::Duration;

use crate::formats::Format;
use crate::tasks::{self, AssociationOptions, Ending, Ranking, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::InputOptions;
use crate::cli::options::values::{choice, format, fraction, seconds};
use crate::cli::printer::Printer;

const FORMATS: &[&str] = &["text", "json", "csv"];

#[derive(Args)]
pub struct Associations {
    /// The table, or - for standard input
    table: PathBuf,
    /// The least share of all rows that must have both sides of a rule
    #[arg(long, value_name = "FRACTION", value_parser = fraction, default_value_t = 0.1)]
    min_support: f64,
    /// The least share of the rows with the premise that must have the conclusion
    #[arg(long, value_name = "FRACTION", value_parser = fraction, default_value_t = 0.8)]
    min_confidence: f64,
    /// What makes a rule better; the best come first
    #[arg(long, value_name = "MEASURE", value_parser = choice::<Ranking>(), default_value_t)]
    by: Ranking,
    /// Keep only the best N rules
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Keep the rules that mention one of these names or patterns
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    about: Vec<String>,
    /// List every rule with a minimal premise that concludes one of these names or patterns
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    conclusion: Vec<String>,
    /// List every rule with a minimal premise of at most N attributes
    #[arg(long, value_name = "N")]
    max_premise: Option<usize>,
    /// Stop after this long, and write the rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the ending of FILE, else text]
    #[arg(long, value_parser = format(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    reading: InputOptions,
}

impl Associations {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit);
        let printer = Printer::new(host, self.output.as_deref(), self.format, FORMATS, context)?;
        let reading = self.reading.options().min_support(self.min_support);
        let input = tasks::read(&self.table, &reading, context)?;
        let options = AssociationOptions::new()
            .min_support(self.min_support)
            .min_confidence(self.min_confidence)
            .by(self.by)
            .about(self.about)
            .conclusion(self.conclusion)
            .max_premise(self.max_premise)
            .top(self.top);
        printer.findings(tasks::associations(&input, &options, context)?)
    }
}
