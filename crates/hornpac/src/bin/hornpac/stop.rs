//! Ctrl-C and time limits.

use anyhow::{Context, Result};
use hornpac::Cancel;

use crate::Exit;

/// Makes Ctrl-C fire `cancel`. A second one ends the process at once.
pub fn on_interrupt(cancel: &Cancel) -> Result<()> {
    let cancel = cancel.clone();
    let handler = move || {
        if cancel.is_requested() {
            std::process::exit(Exit::Interrupted as i32);
        }
        cancel.request();
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl-C")
}

/// The exit code of work that `cancel` has cut short.
pub fn exit_for(cancel: &Cancel) -> Exit {
    if cancel.is_requested() { Exit::Interrupted } else { Exit::TimeLimit }
}
