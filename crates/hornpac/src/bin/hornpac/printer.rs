//! Writing a result, and its summary after it.

use std::io::{self, Write};
use std::path::Path;

use hornpac::formats::Format;
use hornpac::tasks::{Context, Ending, Findings, Learned, Output, Result};

use crate::{console, progress};

pub struct Printer {
    output: Output,
    pub format: Format,
}

impl Printer {
    /// Without a `format`, the file's ending chooses among the `possible` ones.
    pub fn new(
        path: Option<&Path>,
        format: Option<Format>,
        possible: &[&str],
        context: &Context,
    ) -> Result<Self> {
        let output = context.output(path.unwrap_or("-".as_ref()))?;
        let by_ending = output.format().filter(|format| possible.contains(&&*format.to_string()));
        Ok(Self { format: format.or(by_ending).unwrap_or_default(), output })
    }

    pub fn findings(&self, findings: &impl Findings) -> Result<Ending> {
        self.write(|out| findings.write(self.format, out))?;
        console::summarize(&findings.summary());
        Ok(findings.ending())
    }

    pub fn rules(&self, learned: Learned) -> Result<Ending> {
        // CSV has no place for remarks.
        let document = &learned.document;
        let remarks = document.remarks.iter().filter(|_| self.format == Format::Csv);
        for line in remarks.flat_map(|remark| remark.lines(&document.vocabulary)) {
            console::warn(&line);
        }
        let ending = self.findings(&learned)?;
        learned.failure.map_or(Ok(ending), Err)
    }

    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        progress::clear();
        self.output.write(content)
    }
}
