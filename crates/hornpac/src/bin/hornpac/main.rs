//! The `hornpac` command.

mod commands;
mod console;
mod dialogue;
mod examples;
mod extensions;
mod input;
mod measurement;
mod method;
mod options;
mod output;
mod presentation;
mod program;
mod progress;
mod report;
mod stop;
mod summary;
mod sweep;
mod trace;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Finds the implications that hold in a domain: its Horn envelope, or a close approximation.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Start with: hornpac learn FORMULA.cnf")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Show no progress, notes or summary; warnings and errors still appear
    #[arg(short, long, global = true, display_order = 900)]
    quiet: bool,
}

/// The exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    No = 1,
    Failed = 2,
    TimeLimit = 3,
    Interrupted = 130,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    console::set_quiet(cli.quiet);
    let exit = cli.command.run().unwrap_or_else(|error| {
        // Whoever read our output has seen enough.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Exit::Done;
        }
        if matches!(error.downcast_ref(), Some(hornpac::Error::Cancelled)) {
            console::warn("stopped before anything was learned");
            return stop::exit_before_start();
        }
        console::error(format!("{error:#}"));
        Exit::Failed
    });
    ExitCode::from(exit as u8)
}
