//! `hornpac info`

use std::path::PathBuf;

use crate::tasks::{self, Ending, InfoOptions, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::InputOptions;
use crate::cli::printer::Printer;

#[derive(Args)]
pub struct Info {
    /// The file, or - for standard input
    input: PathBuf,
    /// List every variable of the vocabulary with its number
    #[arg(long)]
    names: bool,
    #[command(flatten)]
    reading: InputOptions,
}

impl Info {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        // The notes and warnings are part of the result.
        let context = &host.context(None).observer(|_| ());
        let input =
            tasks::read(&self.input, &self.reading.options().only_describes(true), context)?;
        let info = tasks::info(&input, &InfoOptions::new().names(self.names), context)?;
        Printer::new(host, None, None, &[], context)?.findings(info)
    }
}
