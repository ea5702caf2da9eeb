//! `hornpac query`

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::tasks::{self, Ending, Error, Findings, Queries, QueryOptions, Reply, Result};
use clap::Args;

use crate::cli::options::values::seconds;
use crate::cli::options::{FindingsOptions, InputOptions};
use crate::cli::terminal::Lines;
use crate::cli::{Host, console};

#[derive(Args)]
pub struct Query {
    /// The formula, table or file of rules
    input: PathBuf,
    /// A rule such as 'a, not b -> c | d' or 'a, b -> false', or a set such as 'a, not b' for all
    /// that it forces and excludes [default: one on each line of standard input]
    #[arg(allow_hyphen_values = true)]
    query: Option<String>,
    /// Give a reason for each thing that a set forces or excludes
    #[arg(long)]
    explain: bool,
    /// Stop after this long; the answers so far are written
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: FindingsOptions,
}

impl Query {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit);
        let printer = self.output.printer(host, context)?;
        let options = &QueryOptions::new().explain(self.explain);
        if let Some(query) = self.query.filter(|query| query != "-" || !host.prints()) {
            let input = self.reading.read(&self.input, context)?;
            return printer.findings(tasks::query(&input, &query, options, context)?);
        }
        context.reserve_standard_input()?;
        let mut queries =
            Queries::new(&self.reading.read(&self.input, context)?, options, context)?;
        let (lines, mut worst) = (Lines::start(), Ending::Done);
        printer.write(|out| -> io::Result<()> {
            for number in 1.. {
                let query = match lines.next(context.signal()) {
                    Ok(Some(line)) => line?,
                    Ok(None) => break,
                    Err(_) => {
                        worst = Ending::CutShort;
                        break;
                    }
                };
                if query.is_empty() || query.starts_with('#') {
                    continue;
                }
                // One bad line gets its place among the answers, and does not cost the others.
                let reply = queries.answer(&query).unwrap_or_else(|error: Error| {
                    let message = format!("standard input:{number}: {error}");
                    console::error(&message);
                    Reply::failed(&query, &message)
                });
                worst = worst.max(reply.ending());
                reply.write(printer.format, out)?;
                out.flush()?;
                if worst == Ending::CutShort {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(worst)
    }
}
