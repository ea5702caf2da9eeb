//! `hornpac report`

use std::path::PathBuf;

use crate::tasks::{self, Ending, ReportOptions, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::printer::Printer;

#[derive(Args)]
pub struct Report {
    /// Files that `sweep` has written
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The HTML file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also save each plot as an SVG file in this folder
    #[arg(long, value_name = "FOLDER")]
    svg: Option<PathBuf>,
}

impl Report {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(None);
        let printer = Printer::new(host, self.output.as_deref(), None, &["html", "json"], context)?;
        printer.findings(tasks::report(&self.files, &ReportOptions::new().svg(self.svg), context)?)
    }
}
