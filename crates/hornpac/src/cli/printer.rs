//! Writing a result, and its summary after it.

use std::io::{self, Write};
use std::path::Path;

use hornpac_formats::Format;
use hornpac_tasks::{Context, Ending, Error, Findings, Learned, Output, Result};

use crate::cli::{Host, console, progress};

pub struct Printer<'a> {
    host: &'a dyn Host,
    output: Option<Output>,
    pub format: Format,
}

impl<'a> Printer<'a> {
    /// Without a `format`, the file's ending chooses among the `possible` ones, of which the first
    /// is the default.
    pub fn new(
        host: &'a dyn Host,
        path: Option<&Path>,
        format: Option<Format>,
        possible: &[Format],
        context: &Context,
    ) -> Result<Self> {
        if let Some(format) = format.filter(|format| !possible.contains(format)) {
            let names: Vec<String> = possible.iter().map(Format::to_string).collect();
            let names = names.join(", ");
            return Err(Error::Invalid(format!(
                "this result has no {format} form; --format can be {names}"
            )));
        }
        let path = path.or(host.prints().then_some("-".as_ref()));
        let output = path.map(|path| context.output(path)).transpose()?;
        let chosen = match (format, &output) {
            (None, Some(output)) => output.format(possible)?,
            _ => format,
        };
        let format = chosen.or(possible.first().copied()).unwrap_or_default();
        Ok(Self { host, format, output })
    }

    pub fn findings(&self, findings: impl Findings + Send + Sync + 'static) -> Result<Ending> {
        let ending = findings.ending();
        if self.write(|out| findings.write(self.format, out))? {
            self.host.take(Box::new(findings));
        }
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

    /// Whether it was read to its end. A reader who has seen enough is no error, and changes no verdict.
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<bool> {
        progress::clear();
        match self.output.as_ref().map_or(Ok(()), |output| output.write(content)) {
            Err(Error::Output { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe => {
                Ok(false)
            }
            written => written.map(|()| true),
        }
    }
}
