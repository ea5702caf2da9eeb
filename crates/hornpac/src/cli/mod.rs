//! The `hornpac` command. It parses, calls a task, prints, and picks the exit code.

mod commands;
mod console;
mod editor;
mod embedding;
mod help;
mod host;
mod options;
mod printer;
mod progress;
mod signals;
mod terminal;

use std::ffi::OsString;
use std::io;

use clap::FromArgMatches;
pub use embedding::{Flag, exploration, flags, queried, run};
use hornpac_tasks::{Ending, Error};
pub use host::Host;

const TIME_LIMIT: u8 = 3;

/// Runs the command line, of which the first word is the program's name, and returns the exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = commands::Cli::from_arg_matches(&commands::parser().get_matches_from(arguments));
    let cli = cli.unwrap_or_else(|error| error.exit());
    console::set_quiet(cli.quiet);
    let listening =
        signals::listen().map_err(|cause| format!("cannot listen for signals: {cause}"));
    let result =
        listening.map_err(Error::Invalid).and_then(|()| cli.command.run(&console::Console));
    let ending = result.unwrap_or_else(|error| match error {
        // Whoever read a sweep's rows or a trace has seen enough.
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
    signals::exit_code().unwrap_or(match ending {
        Ending::Done => 0,
        Ending::No => 1,
        Ending::CutShort => TIME_LIMIT,
        _ => 2,
    })
}
