//! `hornpac merge`

use std::path::PathBuf;
use std::time::Duration;

use crate::tasks::{self, Ending, MergeOptions, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::values::seconds;
use crate::cli::options::{OutputOptions, SaveOptions};

#[derive(Args)]
pub struct Merge {
    /// A journal for each expert, who is called by its name
    #[arg(required = true, num_args = 2..)]
    journals: Vec<PathBuf>,
    /// Stop after this long, and keep the rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    saving: SaveOptions,
}

impl Merge {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit);
        let printer = self.output.printer(host, context)?;
        let options =
            MergeOptions::new().view(self.output.view()).save_examples(self.saving.save_examples);
        printer.rules(tasks::merge(&self.journals, &options, context)?)
    }
}
