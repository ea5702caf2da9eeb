//! Messages on standard error. They may quote users' text, and nobody may be listening.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use hornpac::formats::printable;
use hornpac::tasks::{Context, Event};

use crate::{progress, signals};

static QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Relaxed);
}

/// A context that obeys the signals and `limit`, and shows messages and progress.
pub fn context(limit: Option<Duration>) -> Context {
    signals::CONTEXT.clone().cancel(signals::cancel(limit)).observer(|event| {
        show_message(event);
        if !QUIET.load(Relaxed) {
            progress::show(event);
        }
    })
}

pub fn show_message(event: Event<'_>) {
    match event {
        Event::Note(note) if !QUIET.load(Relaxed) => write("note: ", note),
        Event::Warning(warning) => warn(warning),
        _ => {}
    }
}

pub fn summarize(lines: &[String]) {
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
