//! The `hornpac` command. It parses, calls a task, prints, and picks the exit code.

mod commands;
mod console;
mod editor;
mod options;
mod printer;
mod progress;
mod signals;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use hornpac::tasks::{Ending, Error};

const TIME_LIMIT: u8 = 3;

// The system's allocator grows a second thread's memory page by page, which shows in short runs.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = commands::Cli::parse();
    console::set_quiet(cli.quiet);
    let listening =
        signals::listen().map_err(|cause| format!("cannot listen for signals: {cause}"));
    let result = listening.map_err(Error::Invalid).and_then(|()| cli.command.run());
    let ending = result.unwrap_or_else(|error| match error {
        // Whoever read our output has seen enough.
        Error::Output { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe => Ending::Done,
        Error::Cancelled => {
            console::warn("stopped before there was anything to write");
            Ending::CutShort
        }
        error => {
            console::error(&error.to_string());
            Ending::Failed
        }
    });
    ExitCode::from(signals::exit_code().unwrap_or(match ending {
        Ending::Done => 0,
        Ending::No => 1,
        Ending::CutShort => TIME_LIMIT,
        _ => 2,
    }))
}
