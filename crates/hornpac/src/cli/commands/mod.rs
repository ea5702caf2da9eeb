//! The commands. Each has its operands and the library's options, and calls one task.

mod experiments;
mod experts;
mod questions;
mod rules;

use clap::{Parser, Subcommand};
use hornpac_formats::{Format, InputFormat};
use hornpac_tasks::{Context, Ending, Result};

use super::Host;
use super::help::Offer;
use super::printer::Printer;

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
    Learn(Box<rules::Learn>),
    /// Show how an input is read
    Info(Box<questions::Info>),
    /// List the invalid rules in a file, and measure its error
    Check(Box<questions::Check>),
    /// Ask whether a rule holds and why, or what a set implies
    Query(Box<questions::Query>),
    /// Find the core, dead and false-optional features of a model, and its redundant constraints
    Analyze(Box<questions::Analyze>),
    /// Add to a formula the clauses that make unit propagation complete
    Compile(Box<rules::Compile>),
    /// Compare two versions of a model by name
    Diff(Box<questions::Diff>),
    /// Find the rules that hold in most rows of a table
    Associations(Box<rules::Associations>),
    /// Find the rows of a table that break rules, and what the rules would add to them
    Apply(Box<questions::Apply>),
    /// Find the first-order rules of a knowledge graph, and the facts that it lacks
    Datalog(Box<rules::Datalog>),
    /// Find the description-logic axioms that hold in data, or that an ontology lacks
    Axioms(Box<rules::Axioms>),
    /// Build the rules of a domain by asking a person or a program
    Explore(Box<experts::Explore>),
    /// Find what several experts agree and disagree on
    Merge(Box<experts::Merge>),
    /// Learn and measure over a grid of settings and seeds
    Sweep(Box<experiments::Sweep>),
    /// Make tables and plots of sweep files
    Report(experiments::Report),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

const COMPILED: &[Format] = &[Format::Dimacs, Format::PlainDimacs, Format::Text, Format::Json];
const ANALYSES: &[Format] = &[Format::Text, Format::Json, Format::Html];

/// What applies to a command, of the options that several share.
fn offer(command: &str) -> Offer {
    let offer = Offer::default();
    match command {
        "learn" | "sweep" => offer.formats(Format::RULES),
        "info" | "query" => offer.without("threads"),
        "analyze" => offer.formats(ANALYSES).for_formulas().without("threads"),
        "compile" => offer.formats(COMPILED).for_formulas().inputs(InputFormat::FORMULAS),
        "associations" => offer.formats(Format::LISTS).for_tables().without("threads"),
        "apply" => offer
            .formats(Format::LISTS)
            .for_tables()
            .without("threads project exclude negated scaling"),
        "datalog" => offer.formats(Format::LISTS).for_logics(InputFormat::ONTOLOGIES),
        "axioms" => offer.formats(Format::AXIOMS).for_logics(InputFormat::ONTOLOGIES),
        "explore" => offer
            .formats(Format::RULES)
            .formats(&[Format::Functional, Format::Turtle])
            .without("threads all_pairs hidden by solver"),
        "merge" => offer.formats(Format::RULES).without("threads all_pairs hidden by"),
        _ => offer,
    }
}

/// The parser of the command line, with the help of each command.
pub fn parser() -> clap::Command {
    <Cli as clap::CommandFactory>::command().mut_subcommands(|command| {
        let offer = offer(command.get_name());
        command.mut_args(|option| offer.fit(option))
    })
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
                clap_complete::generate(shell, &mut parser(), "hornpac", &mut script);
                let printer = Printer::new(host, None, None, &[], &Context::new())?;
                printer.write(|out| out.write_all(&script)).map(|_| Ending::Done)
            }
        }
    }
}
