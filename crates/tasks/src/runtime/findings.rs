//! What all results have in common.

use std::io::{self, Write};

use hornpac_formats::{Format, LeftOut, printable};

/// How a task ended. A later variant outweighs an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It did all that was asked.
    Done,
    /// It did, and the answer is no: a rule is invalid, or there is a difference.
    No,
    /// It failed, after it had found something worth keeping.
    Failed,
    /// The cancel signal fired, and this is what it had found.
    CutShort,
}

/// The value that a task returns.
pub trait Findings {
    /// Writes it. All findings have text and JSON, and fail on a format that they lack.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()>;

    /// How the task ended.
    fn ending(&self) -> Ending;

    /// The warnings about the input and the result.
    fn warnings(&self) -> &[String];

    /// What a person should be told beside it, a sentence or two on each line.
    fn summary(&self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) fn lacks(format: Format) -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::Unsupported, format!("this result has no {format} form")))
}

/// Indented JSON in which no name can steer a terminal.
pub(crate) fn write_json(out: &mut dyn Write, value: &serde_json::Value) -> io::Result<()> {
    format!("{value:#}").lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

pub(crate) fn write_warnings(out: &mut dyn Write, warnings: &[String]) -> io::Result<()> {
    warnings.iter().try_for_each(|text| writeln!(out, "# warning: {}", printable(text)))
}

/// What a verdict says if it is about a part of its input.
pub(crate) fn partial(left_out: &LeftOut) -> String {
    format!("partial: left out {left_out}; all else is said of the rest")
}

pub(crate) fn write_partial(out: &mut dyn Write, left_out: &LeftOut) -> io::Result<()> {
    if left_out.is_empty() { Ok(()) } else { writeln!(out, "# {}", partial(left_out)) }
}

/// Says the same in a JSON object, if anything was left out.
pub(crate) fn mark_partial(object: &mut serde_json::Value, left_out: &LeftOut) {
    if !left_out.is_empty() {
        object["left_out"] = left_out.json();
        if object["status"] != "stopped" && object["stopped"] != true {
            object["status"] = "partial".into();
        }
    }
}
