//! `hornpac datalog`

use std::path::PathBuf;
use std::time::Duration;

use crate::Form;
use crate::formats::InputFormat;
use crate::tasks::{self, DatalogOptions, Ending, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::values::{choice, fraction, seconds};
use crate::cli::options::{FindingsOptions, PromiseOptions, RunOptions};

#[derive(Args)]
#[command(after_help = "It is exact unless -e or -d is given.")]
pub struct Datalog {
    /// Triples in TSV, N-Triples, Turtle or RDF/XML, or - for standard input
    graph: PathBuf,
    /// The most variables in a rule: 2 or 3 [default: 2]
    #[arg(short = 'k', long, value_name = "K")]
    max_variables: Option<usize>,
    /// Use only the predicates with these names or patterns
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    predicates: Vec<String>,
    /// Different variables stand for different individuals
    #[arg(long)]
    distinct: bool,
    /// List also the rules that end in false
    #[arg(long)]
    constraints: bool,
    /// `canonical` lists the basis of the table of atoms, which is no Datalog
    #[arg(long, value_parser = choice::<Form>(), default_value_t)]
    form: Form,
    /// Write the graph's facts after the rules, so that a Datalog engine needs no other file
    #[arg(long)]
    facts: bool,
    /// The format of the graph [default: by its ending, else triples]
    #[arg(long, value_name = "FORMAT", value_parser = choice::<InputFormat>())]
    input_format: Option<InputFormat>,
    /// Stop after this long, and write the rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Search the rules with one or two atoms that close a cycle, near misses included
    #[arg(long, help_heading = "Closed rules")]
    closed: bool,
    /// The least number of pairs for which body and head hold [default: 2]
    #[arg(long, value_name = "N", help_heading = "Closed rules")]
    min_support: Option<usize>,
    /// The least share of the body's pairs for which the head holds [default: 0.9]
    #[arg(long, value_name = "FRACTION", value_parser = fraction, help_heading = "Closed rules")]
    min_confidence: Option<f64>,
    /// List the facts that each near miss predicts and the graph lacks
    #[arg(long, help_heading = "Closed rules")]
    missing_facts: bool,
    #[command(flatten)]
    promise: PromiseOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    output: FindingsOptions,
}

impl Datalog {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit).threads(self.running.threads());
        let printer = self.output.printer(host, context)?;
        let input = tasks::read_graph(&self.graph, self.input_format, context)?;
        let options = DatalogOptions::new()
            .variables(self.max_variables)
            .predicates(self.predicates)
            .distinct(self.distinct)
            .constraints(self.constraints)
            .form(self.form)
            .promise(self.promise.options())
            .seed(self.running.seed)
            .closed(self.closed)
            .min_support(self.min_support)
            .min_confidence(self.min_confidence)
            .missing_facts(self.missing_facts)
            .facts(self.facts);
        printer.findings(tasks::datalog(&input, &options, context)?)
    }
}
