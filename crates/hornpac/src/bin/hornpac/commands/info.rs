//! `hornpac info`

use std::path::PathBuf;

use clap::Args;
use hornpac::tasks::{self, Ending, InfoOptions, Result};

use crate::console;
use crate::options::InputOptions;
use crate::printer::Printer;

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
    pub fn run(self) -> Result<Ending> {
        // The notes and warnings are part of the result.
        let context = &console::context(None).observer(|_| ());
        let input = self.reading.read(&self.input, context)?;
        let info = tasks::info(&input, &InfoOptions::new().names(self.names), context)?;
        Printer::new(None, None, &[], context)?.findings(&info)
    }
}
