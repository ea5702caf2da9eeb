//! The commands that work on journals.

use std::path::PathBuf;

use clap::Args;
use hornpac_formats::Format;
use hornpac_tasks::{self as tasks, Ending, ExploreOptions, MergeOptions, Respondent, Result};

use crate::cli::Host;
use crate::cli::options::{Program, Running};

#[derive(Args)]
#[command(
    after_help = "It is exact unless -e or -d is given. To go on, run it again on the same journal."
)]
pub struct Explore {
    /// The file that keeps every answer; it is created if need be
    pub journal: PathBuf,
    #[command(flatten)]
    pub options: ExploreOptions,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    program: Program,
}

impl Explore {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, self.options.formats())?;
        let program = self.program.start(&self.options.reading, context)?;
        let options = self.options.error_rate(self.program.error_rate);
        let mut terminal = host.terminal();
        let respondent =
            program.as_ref().map_or(Respondent::Person(terminal.as_mut()), Respondent::Input);
        printer.rules(tasks::explore(&self.journal, respondent, &options, context)?)
    }
}

#[derive(Args)]
pub struct Merge {
    /// A journal for each expert, who is called by its name
    #[arg(required = true, num_args = 2..)]
    journals: Vec<PathBuf>,
    #[command(flatten)]
    options: MergeOptions,
    #[command(flatten)]
    running: Running,
}

impl Merge {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::RULES)?;
        printer.rules(tasks::merge(&self.journals, &self.options, context)?)
    }
}
