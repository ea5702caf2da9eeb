//! Messages on standard error. They may quote users' text, and nobody may be listening.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use hornpac_formats::printable;
use hornpac_tasks::{Context, Event, Findings, Terminal};

use crate::cli::terminal::Keyboard;
use crate::cli::{Host, progress, signals};

static QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Relaxed);
}

/// Standard streams and signals.
pub struct Console;

impl Host for Console {
    fn context(&self, limit: Option<Duration>) -> Context {
        signals::CONTEXT.clone().cancel(signals::cancel(limit)).observer(|event| match event {
            Event::Warning(warning) => warn(warning),
            _ if QUIET.load(Relaxed) => {}
            Event::Note(note) => write("note: ", note),
            _ => progress::show(event),
        })
    }

    fn prints(&self) -> bool {
        true
    }

    fn take(&self, findings: Box<dyn Findings + Send + Sync>) {
        summarize(&findings.summary());
    }

    fn terminal(&self) -> Box<dyn Terminal> {
        Box::new(Keyboard::default())
    }
}

fn summarize(lines: &[String]) {
    progress::clear();
    for line in lines.iter().filter(|_| !QUIET.load(Relaxed)) {
        write("", line);
    }
}

pub fn warn(message: &str) {
    write("warning: ", message);
}

pub fn error(message: &str) {
    write("error: ", message);
}

fn write(prefix: &str, message: &str) {
    progress::clear();
    let _ = writeln!(io::stderr(), "{prefix}{}", printable(message));
}
