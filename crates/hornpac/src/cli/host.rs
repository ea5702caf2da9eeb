//! Who runs a command: the console, or a program that wants the result as a value.

use std::time::Duration;

use hornpac_tasks::{Context, Findings, Terminal};

/// What a command needs from its surroundings.
pub trait Host {
    /// A context whose signal also fires after `limit`.
    fn context(&self, limit: Option<Duration>) -> Context;

    /// Whether a result that has no file goes to standard output.
    fn prints(&self) -> bool;

    /// Gets a result, after it has been written.
    fn take(&self, findings: Box<dyn Findings + Send + Sync>);

    /// Where a person answers.
    fn terminal(&self) -> Box<dyn Terminal>;
}
