//! `hornpac axioms`

use std::path::PathBuf;
use std::time::Duration;

use crate::formats::{Format, InputFormat};
use crate::tasks::{self, AxiomOptions, Ending, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::values::{choice, format, seconds};
use crate::cli::options::{OWL_FORMATS, PromiseOptions, RunOptions};
use crate::cli::printer::Printer;

#[derive(Args)]
#[command(after_help = "It is exact unless -e or -d is given.")]
pub struct Axioms {
    /// Individuals with their classes and relations, in OWL or as triples
    #[arg(required_unless_present = "expert", conflicts_with = "expert")]
    data: Option<PathBuf>,
    /// Find what this ontology entails, in place of what holds in data
    #[arg(long, value_name = "ONTOLOGY")]
    expert: Option<PathBuf>,
    /// The class expressions: `simple`, `complete`, or @FILE with one a line [default: simple]
    #[arg(long, value_name = "CHOICE")]
    attributes: Option<String>,
    /// How deep `some` is nested in `simple` and `complete`: 0, 1 or 2 [default: 1]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    /// Leave out what this ontology entails
    #[arg(long, value_name = "ONTOLOGY")]
    ontology: Option<PathBuf>,
    /// Find only the axioms whose left side has at least N individuals
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_support: usize,
    /// List in text also the axioms whose left side has no individual
    #[arg(long)]
    disjointness: bool,
    /// The format of the data or the expert [default: by its ending and first line]
    #[arg(long, value_name = "FORMAT", value_parser = choice::<InputFormat>())]
    input_format: Option<InputFormat>,
    /// Stop after this long, and write the axioms so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the ending of FILE, else text]
    #[arg(long, value_parser = format(OWL_FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    promise: PromiseOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Axioms {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit).threads(self.running.threads());
        let printer =
            Printer::new(host, self.output.as_deref(), self.format, OWL_FORMATS, context)?;
        let options = AxiomOptions::new()
            .expert(self.expert.is_some())
            .format(self.input_format)
            .attributes(self.attributes)
            .depth(self.depth)
            .ontology(self.ontology)
            .min_support(self.min_support)
            .disjointness(self.disjointness)
            .promise(self.promise.options())
            .seed(self.running.seed);
        printer.findings(tasks::axioms(
            self.expert.or(self.data).unwrap_or_default(),
            &options,
            context,
        )?)
    }
}
