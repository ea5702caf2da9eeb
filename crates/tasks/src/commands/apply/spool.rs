//! The rows that fail, on disk until they are written.

use std::io::{self, BufRead, BufReader, BufWriter, Write};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::runtime::{Error, Result};

/// A row that breaks a rule, or has a category that may escape one.
#[derive(Serialize, Deserialize)]
pub(super) struct Breach {
    pub(super) row: usize,
    pub(super) line: usize,
    pub(super) name: Option<String>,
    /// The places of the rules.
    pub(super) rules: Vec<usize>,
    pub(super) unseen: Vec<String>,
    pub(super) implied: Vec<usize>,
    /// Whether chaining the rules comes to false.
    pub(super) is_contradictory: bool,
}

#[derive(Debug)]
pub(super) struct Spool(BufWriter<NamedTempFile>);

fn failed(cause: impl Into<io::Error>) -> Error {
    Error::output("a temporary file", cause.into())
}

impl Spool {
    pub(super) fn new() -> Result<Self> {
        Ok(Self(BufWriter::new(NamedTempFile::new().map_err(failed)?)))
    }

    pub(super) fn push(&mut self, breach: &Breach) -> Result<()> {
        serde_json::to_writer(&mut self.0, breach).map_err(failed)?;
        self.0.write_all(b"\n").map_err(failed)
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.0.flush().map_err(failed)
    }

    pub(super) fn for_each(
        &self,
        mut visit: impl FnMut(Breach) -> io::Result<()>,
    ) -> io::Result<()> {
        let lines = BufReader::new(self.0.get_ref().reopen()?).lines();
        lines.into_iter().try_for_each(|line| visit(serde_json::from_str(&line?)?))
    }
}
