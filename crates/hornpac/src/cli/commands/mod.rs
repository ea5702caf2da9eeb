//! One module for each command.

mod analyze;
mod apply;
mod associations;
mod axioms;
mod check;
mod compile;
mod datalog;
mod diff;
mod explore;
mod info;
mod learn;
mod merge;
mod query;
mod report;
mod sweep;

use crate::tasks::{Context, Ending, Result};
use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::Host;
use crate::cli::printer::Printer;

/// Finds the implications that hold in a domain: its Horn envelope, or a close approximation.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Start with: hornpac learn FORMULA.cnf")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Show no progress, notes or summary; warnings and errors still appear
    #[arg(short, long, global = true, display_order = 900)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the rules that hold in a formula, a feature model, a table or a program
    Learn(Box<learn::Learn>),
    /// Show how an input is read
    Info(Box<info::Info>),
    /// List the invalid rules in a file, and measure its error
    Check(Box<check::Check>),
    /// Ask whether a rule holds and why, or what a set implies
    Query(Box<query::Query>),
    /// Find the core, dead and false-optional features of a model, and its redundant constraints
    Analyze(Box<analyze::Analyze>),
    /// Add to a formula the clauses that make unit propagation complete
    Compile(Box<compile::Compile>),
    /// Compare two versions of a model by name
    Diff(Box<diff::Diff>),
    /// Find the rules that hold in most rows of a table
    Associations(Box<associations::Associations>),
    /// Find the rows of a table that break rules, and what the rules would add to them
    Apply(Box<apply::Apply>),
    /// Find the first-order rules of a knowledge graph, and the facts that it lacks
    Datalog(Box<datalog::Datalog>),
    /// Find the description-logic axioms that hold in data, or that an ontology lacks
    Axioms(Box<axioms::Axioms>),
    /// Build the rules of a domain by asking a person or a program
    Explore(Box<explore::Explore>),
    /// Find what several experts agree and disagree on
    Merge(Box<merge::Merge>),
    /// Learn and measure over a grid of settings and seeds
    Sweep(Box<sweep::Sweep>),
    /// Make tables and plots of sweep files
    Report(report::Report),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        match self {
            Self::Learn(command) => command.run(host),
            Self::Info(command) => command.run(host),
            Self::Check(command) => command.run(host),
            Self::Query(command) => command.run(host),
            Self::Analyze(command) => command.run(host),
            Self::Compile(command) => command.run(host),
            Self::Diff(command) => command.run(host),
            Self::Associations(command) => command.run(host),
            Self::Apply(command) => command.run(host),
            Self::Datalog(command) => command.run(host),
            Self::Axioms(command) => command.run(host),
            Self::Explore(command) => command.run(host),
            Self::Merge(command) => command.run(host),
            Self::Sweep(command) => command.run(host),
            Self::Report(command) => command.run(host),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "hornpac", &mut script);
                let printer = Printer::new(host, None, None, &[], &Context::new())?;
                printer.write(|out| out.write_all(&script)).map(|_| Ending::Done)
            }
        }
    }
}
