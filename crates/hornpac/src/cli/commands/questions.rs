//! The commands that answer a question about an input.

use std::io;
use std::path::PathBuf;

use clap::Args;
use hornpac_formats::Format;
use hornpac_tasks::{
    self as tasks, Alignment, AnalyzeOptions, ApplyOptions, CheckOptions, Context, DiffOptions,
    Ending, Error, Findings, InfoOptions, Queries, QueryOptions, ReadOptions, Reply, Result,
};

use super::ANALYSES;
use crate::cli::options::{Learning, Running};
use crate::cli::printer::Printer;
use crate::cli::terminal::Lines;
use crate::cli::{Host, console};

#[derive(Args)]
pub struct Info {
    /// The file, or - for standard input
    input: PathBuf,
    #[command(flatten)]
    options: InfoOptions,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Info {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = self.running.begin(host, Format::BASIC)?;
        // The notes and warnings are part of the result.
        let context = &context.observer(|_| ());
        let input = tasks::read(&self.input, &self.reading.only_describes(true), context)?;
        printer.findings(tasks::info(&input, &self.options, context)?)
    }
}

#[derive(Args)]
pub struct Check {
    /// The formula, table, graph or ontology, or - for standard input
    input: PathBuf,
    /// Rules as text, JSON, DIMACS or CSV, the result of `datalog` or `axioms`, or - for standard input
    rules: PathBuf,
    #[command(flatten)]
    options: CheckOptions,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Check {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::BASIC)?;
        let reading = self.reading.checked_rules(self.rules.clone());
        let input = tasks::read(&self.input, &reading, context)?;
        printer.findings(tasks::check(&input, &self.rules, &self.options, context)?)
    }
}

#[derive(Args)]
pub struct Query {
    /// The formula, table or file of rules
    pub input: PathBuf,
    /// A rule such as 'a, not b -> c | d' or 'a, b -> false', or a set such as 'a, not b' for all
    /// that it forces and excludes. Without it, each line of standard input is one
    query: Option<String>,
    #[command(flatten)]
    options: QueryOptions,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    pub reading: ReadOptions,
}

impl Query {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::BASIC)?;
        let read = || tasks::read(&self.input, &self.reading, context);
        if let Some(query) = self.query.as_ref().filter(|&query| query != "-" || !host.prints()) {
            return printer.findings(tasks::query(&read()?, query, &self.options, context)?);
        }
        context.reserve_standard_input()?;
        answer_lines(Queries::new(&read()?, &self.options, context)?, printer, context)
    }
}

fn answer_lines(mut queries: Queries, printer: &Printer<'_>, context: &Context) -> Result<Ending> {
    let lines = Lines::start();
    let mut worst = Ending::Done;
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

#[derive(Args)]
pub struct Analyze {
    /// A feature model in UVL, XML or DIMACS
    model: PathBuf,
    #[command(flatten)]
    options: AnalyzeOptions,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Analyze {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, ANALYSES)?;
        let input = tasks::read(&self.model, &self.reading, context)?;
        let is_page = printer.format == Format::Html;
        let options = if is_page { self.options.explain(true) } else { self.options };
        printer.findings(tasks::analyze(&input, &options, context)?)
    }
}

#[derive(Args)]
#[command(
    after_help = "Products are always compared exactly, and decide the exit code. Without --exact or \
                  --max-literals, the lists of rules are exact if that is cheap, and sampled if not."
)]
pub struct Diff {
    /// The earlier version
    old: PathBuf,
    /// The later version
    new: PathBuf,
    #[command(flatten)]
    alignment: Alignment,
    #[command(flatten)]
    options: DiffOptions,
    #[command(flatten)]
    learning: Learning,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Diff {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::BASIC)?;
        let [old, new] =
            tasks::read_versions([&self.old, &self.new], &self.reading, &self.alignment, context)?;
        let options = self.options.strategy(self.learning.strategy());
        printer.findings(tasks::diff(&old, &new, &options, context)?)
    }
}

#[derive(Args)]
#[command(after_help = "As CSV, the result has just the rows.")]
pub struct Apply {
    /// Rules as text, JSON, DIMACS or CSV
    rules: PathBuf,
    /// The table, or - for standard input; it is scaled as the rules' own table was
    table: PathBuf,
    #[command(flatten)]
    options: ApplyOptions,
    #[command(flatten)]
    running: Running,
}

impl Apply {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::LISTS)?;
        printer.findings(tasks::apply(&self.rules, &self.table, &self.options, context)?)
    }
}
