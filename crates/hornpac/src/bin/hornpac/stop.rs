//! Ctrl-C and time limits.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hornpac::Cancel;

use crate::Exit;

/// Signals that come closer together are one: `timeout` and `sudo` deliver each twice.
const REPEAT: Duration = Duration::from_secs(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C fire `cancel`. A later one ends the process at once.
pub fn on_interrupt(cancel: &Cancel) -> Result<()> {
    let (cancel, mut first) = (cancel.clone(), None);
    let handler = move || {
        if first.get_or_insert_with(Instant::now).elapsed() > REPEAT {
            std::process::exit(Exit::Interrupted as i32);
        }
        INTERRUPTED.store(true, Relaxed);
        cancel.request();
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl-C")
}

/// The exit code of work that `cancel` has cut short.
pub fn exit_for(cancel: &Cancel) -> Exit {
    if cancel.is_requested() { Exit::Interrupted } else { Exit::TimeLimit }
}

/// The exit code of a command that was cut short while it was still setting up.
pub fn exit_before_start() -> Exit {
    if INTERRUPTED.load(Relaxed) { Exit::Interrupted } else { Exit::TimeLimit }
}

/// `cancel`, with a time limit from now on if there is one.
pub fn within(cancel: &Cancel, limit: Option<Duration>) -> Cancel {
    limit.map_or_else(|| cancel.clone(), |limit| cancel.with_time_limit(limit))
}
