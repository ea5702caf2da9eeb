//! `hornpac report`

use std::path::PathBuf;

use clap::Args;
use hornpac::tasks::{self, Ending, ReportOptions, Result};

use crate::console;
use crate::printer::Printer;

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
    pub fn run(self) -> Result<Ending> {
        let context = &console::context(None);
        let printer = Printer::new(self.output.as_deref(), None, &[], context)?;
        let report = tasks::report(&self.files, &ReportOptions::new().svg(self.svg), context)?;
        printer.write(|out| out.write_all(report.page.as_bytes()))?;
        console::summarize(&report.summary());
        Ok(Ending::Done)
    }
}
