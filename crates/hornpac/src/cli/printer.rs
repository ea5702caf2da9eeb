//! Writing a result, and its summary after it.

use std::io::{self, Write};
use std::path::Path;

use crate::formats::Format;
use crate::tasks::{Context, Ending, Findings, Learned, Output, Result};

use crate::cli::{Host, console, progress};

pub struct Printer<'a> {
    host: &'a dyn Host,
    output: Option<Output>,
    pub format: Format,
}

impl<'a> Printer<'a> {
    /// Without a `format`, the file's ending chooses among the `possible` ones.
    pub fn new(
        host: &'a dyn Host,
        path: Option<&Path>,
        format: Option<Format>,
        possible: &[&str],
        context: &Context,
    ) -> Result<Self> {
        let path = path.or(host.prints().then_some("-".as_ref()));
        let output = path.map(|path| context.output(path)).transpose()?;
        let by_ending = output
            .as_ref()
            .and_then(Output::format)
            .filter(|format| possible.contains(&&*format.to_string()));
        Ok(Self { host, format: format.or(by_ending).unwrap_or_default(), output })
    }

    pub fn findings(&self, findings: impl Findings + Send + Sync + 'static) -> Result<Ending> {
        self.write(|out| findings.write(self.format, out))?;
        let ending = findings.ending();
        self.host.take(Box::new(findings));
        Ok(ending)
    }

    pub fn rules(&self, mut learned: Learned) -> Result<Ending> {
        // CSV has no place for remarks.
        let document = &learned.document;
        let remarks =
            document.remarks.iter().filter(|_| self.format == Format::Csv && self.host.prints());
        for line in remarks.flat_map(|remark| remark.lines(&document.vocabulary)) {
            console::warn(&line);
        }
        let failure = learned.failure.take();
        self.findings(learned).and_then(|ending| failure.map_or(Ok(ending), Err))
    }

    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        progress::clear();
        self.output.as_ref().map_or(Ok(()), |output| output.write(content))
    }
}
