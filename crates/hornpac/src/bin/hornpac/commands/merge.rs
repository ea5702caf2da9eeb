//! `hornpac merge`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use hornpac::tasks::{self, Ending, MergeOptions, Result};

use crate::console;
use crate::options::values::seconds;
use crate::options::{OutputOptions, SaveOptions};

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
    pub fn run(self) -> Result<Ending> {
        let context = &console::context(self.time_limit);
        let printer = self.output.printer(context)?;
        let options =
            MergeOptions::new().view(self.output.view()).save_examples(self.saving.save_examples);
        printer.rules(tasks::merge(&self.journals, &options, context)?)
    }
}
