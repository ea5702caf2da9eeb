//! The commands that find the rules of an input.

use std::path::PathBuf;

use clap::Args;
use hornpac_formats::Format;
use hornpac_tasks::{
    self as tasks, AssociationOptions, AxiomOptions, CompileOptions, DatalogOptions, Ending,
    GraphOptions, LearnOptions, Method, OntologyOptions, ReadOptions, Result, parse,
};

use super::COMPILED;
use crate::cli::Host;
use crate::cli::options::{Learning, Program, Running};

#[derive(Args)]
pub struct Learn {
    /// A formula, a feature model, a table or a file of rules, or - for standard input
    #[arg(required_unless_present = "oracle_cmd", conflicts_with = "oracle_cmd")]
    input: Option<PathBuf>,
    #[command(flatten)]
    learning: Learning,
    /// For a table: find exactly the rules whose premise this share of the rows has
    #[arg(long, value_name = "FRACTION", value_parser = parse::fraction)]
    #[arg(conflicts_with_all = ["max_literals", "algorithm"])]
    min_support: Option<f64>,
    #[command(flatten)]
    options: LearnOptions,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    program: Program,
}

impl Learn {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::RULES)?;
        let input = match self.program.start(&self.reading, context)? {
            Some(program) => program,
            None => {
                let reading = self.reading.resumed_rules(self.options.resume.clone());
                tasks::read(self.input.unwrap_or_default(), &reading, context)?
            }
        };
        let mut strategy = self.learning.strategy();
        if let Some(share) = self.min_support {
            strategy = strategy.method(Method::Supported(share));
        }
        let options = self
            .options
            .strategy(strategy)
            .error_rate(self.program.error_rate)
            .format(printer.format);
        printer.rules(tasks::learn(&input, &options, context)?)
    }
}

#[derive(Args)]
#[command(
    after_help = "`dimacs` and `plain-dimacs` are the whole formula; the others list only what was learned."
)]
pub struct Compile {
    /// The formula, or - for standard input
    input: PathBuf,
    #[command(flatten)]
    options: CompileOptions,
    #[command(flatten)]
    learning: Learning,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Compile {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, COMPILED)?;
        let input = tasks::read(&self.input, &self.reading, context)?;
        let options = self.options.strategy(self.learning.strategy()).format(printer.format);
        printer.rules(tasks::compile(&input, &options, context)?)
    }
}

#[derive(Args)]
pub struct Associations {
    /// The table, or - for standard input
    table: PathBuf,
    #[command(flatten)]
    options: AssociationOptions,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Associations {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::LISTS)?;
        let reading = self.reading.min_support(self.options.min_support);
        let input = tasks::read(&self.table, &reading, context)?;
        printer.rules(tasks::associations(&input, &self.options, context)?)
    }
}

#[derive(Args)]
#[command(after_help = "It is exact unless -e or -d is given.")]
pub struct Datalog {
    /// Triples as a table, RDF or OWL, or - for standard input. Several files are one graph
    #[arg(required = true, value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
    #[command(flatten)]
    reading: GraphOptions,
    #[command(flatten)]
    options: DatalogOptions,
    #[command(flatten)]
    running: Running,
}

impl Datalog {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::LISTS)?;
        let reading = self.reading.further(&self.graphs[1..]);
        let input = tasks::read_graph(&self.graphs[0], &reading, context)?;
        let search = self.options.search.clone().format(printer.format);
        printer.rules(tasks::datalog(&input, &self.options.search(search), context)?)
    }
}

#[derive(Args)]
#[command(after_help = "It is exact unless -e or -d is given.")]
pub struct Axioms {
    /// Individuals with their classes and relations, in OWL or as triples
    #[arg(required_unless_present = "expert", conflicts_with = "expert")]
    data: Option<PathBuf>,
    /// Find what this ontology entails, in place of what holds in data
    #[arg(long, value_name = "ONTOLOGY")]
    expert: Option<PathBuf>,
    #[command(flatten)]
    reading: OntologyOptions,
    #[command(flatten)]
    options: AxiomOptions,
    #[command(flatten)]
    running: Running,
}

impl Axioms {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let (context, printer) = &self.running.begin(host, Format::AXIOMS)?;
        let reading = self.reading.expert(self.expert.is_some());
        let path = self.expert.or(self.data).unwrap_or_default();
        let input = tasks::read_ontology(path, &reading, context)?;
        let search = self.options.search.clone().format(printer.format);
        printer.rules(tasks::axioms(&input, &self.options.search(search), context)?)
    }
}
