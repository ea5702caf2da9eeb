//! The options that are the command line's own. All others are the library's.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use hornpac_formats::Format;
use hornpac_tasks::{Context, Input, Method, ReadOptions, Result, Strategy, parse};

use super::Host;
use super::printer::Printer;

const MOST_THREADS: i64 = 1024;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Threads {
    /// How many threads to use, which does not change the result. The default is all cores
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=MOST_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    pub fn context(&self, host: &dyn Host, limit: Option<Duration>) -> Context {
        host.context(limit).threads(self.threads.map_or(0, usize::from))
    }
}

/// How long a command runs, and where its result goes.
#[derive(Args)]
pub struct Running {
    #[command(flatten)]
    threads: Threads,
    /// Stop after this long, and write what is known by then
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds)]
    time_limit: Option<Duration>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// How to write it. The default goes by the ending of FILE, or else is the first of these
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
}

impl Running {
    /// Starts the clock, and claims the output for a result that has these `formats`.
    pub fn begin<'a>(
        &self,
        host: &'a dyn Host,
        formats: &[Format],
    ) -> Result<(Context, Printer<'a>)> {
        let context = self.threads.context(host, self.time_limit);
        let printer = Printer::new(host, self.output.as_deref(), self.format, formats, &context)?;
        Ok((context, printer))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Learning")]
pub struct Learning {
    /// Find the whole envelope and prove it, with no sampling
    #[arg(long)]
    exact: bool,
    /// Find all valid Horn clauses of at most K literals, with no sampling; 2 gives the core and
    /// dead variables and the requires and excludes graphs
    #[arg(long, value_name = "K", conflicts_with = "exact")]
    max_literals: Option<NonZero<usize>>,
    /// `closure` first finds every valid Horn clause of at most K literals; 0 for none
    #[arg(long, value_name = "K", default_value_t = 2)]
    complete: usize,
    /// `closure` does not start from a formula's own Horn clauses or a table's exact basis
    #[arg(long)]
    no_initial_rules: bool,
}

impl Learning {
    pub fn strategy(&self) -> Strategy {
        let method = match self.max_literals {
            Some(literals) => Method::Bounded(literals.get()),
            None if self.exact => Method::Exact,
            None => Method::Approximate,
        };
        Strategy::from(method).complete(self.complete).initial_rules(!self.no_initial_rules)
    }
}

#[derive(Args)]
#[command(next_help_heading = "A program as the oracle")]
pub struct Program {
    /// A shell command that answers the questions, in lines of JSON
    #[arg(long, value_name = "COMMAND")]
    oracle_cmd: Option<String>,
    /// How long it may take for one line
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds, default_value = "60")]
    #[arg(requires = "oracle_cmd")]
    oracle_timeout: Duration,
    /// It errs at random, at most at this rate: repeat each question and vote, so that --delta holds
    #[arg(long, value_name = "RATE", value_parser = error_rate, requires = "oracle_cmd")]
    pub error_rate: Option<f64>,
}

impl Program {
    pub fn start(&self, reading: &ReadOptions, context: &Context) -> Result<Option<Input>> {
        let start = |command| hornpac_tasks::start(command, self.oracle_timeout, reading, context);
        self.oracle_cmd.as_deref().map(start).transpose()
    }
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.trim().parse().ok().filter(|&rate| rate > 0.0 && rate < 0.5);
    rate.ok_or("expected a number between 0 and 0.5, exclusive")
}
