//! `hornpac diff`

use std::path::PathBuf;

use crate::tasks::{self, Alignment, DiffOptions, Ending, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::{
    FindingsOptions, InputOptions, LearningOptions, PromiseOptions, RunOptions,
};

#[derive(Args)]
#[command(
    after_help = "Products are always compared exactly, and decide the exit code. Without --exact or \
                  --max-literals, the lists of rules are exact if that is cheap, and sampled if not."
)]
pub struct Diff {
    /// The earlier version
    old: PathBuf,
    /// The later version
    new: PathBuf,
    /// Give examples: a product that was gained or lost, and one that breaks each rule
    #[arg(long)]
    products: bool,
    /// A file with `OLD -> NEW` on a line for each name that has changed
    #[arg(long, value_name = "FILE")]
    rename: Option<PathBuf>,
    /// Take this from the start of the names in both versions, such as CONFIG_
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    strip_prefix: Vec<String>,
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
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.learning.time_limit).threads(self.running.threads());
        let printer = self.output.printer(host, context)?;
        let alignment = Alignment::new().rename(self.rename).strip_prefixes(self.strip_prefix);
        let [old, new] = tasks::read_versions(
            [&self.old, &self.new],
            &self.reading.options(),
            &alignment,
            context,
        )?;
        let options = DiffOptions::new()
            .products(self.products)
            .strategy(self.learning.strategy())
            .promise(self.promise.options())
            .seed(self.running.seed);
        printer.findings(tasks::diff(&old, &new, &options, context)?)
    }
}
