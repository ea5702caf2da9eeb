//! `hornpac explore`

use std::path::PathBuf;
use std::time::Duration;

use crate::tasks::{self, Ending, ExploreOptions, Respondent, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::values::seconds;
use crate::cli::options::{
    ExtensionOptions, FINDINGS, InputOptions, OWL_FORMATS, OutputOptions, ProgramOptions,
    PromiseOptions, RULE_FORMATS, SaveOptions,
};

#[derive(Args)]
#[command(
    after_help = "It is exact unless -e or -d is given. To go on, run it again on the same journal."
)]
pub struct Explore {
    /// The file that keeps every answer; it is created if need be
    journal: PathBuf,
    /// The variables of a new journal: names joined by commas, or @FILE with one a line
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true, conflicts_with = "oracle_cmd")]
    variables: Option<String>,
    /// Explore first-order rules about these relations, such as 'parent/2,male/1'
    #[arg(long, value_name = "NAMES")]
    relations: Option<String>,
    /// With --relations: the most variables in a rule, 2 or 3 [default: 2]
    #[arg(short = 'k', long, value_name = "K")]
    max_variables: Option<usize>,
    /// With --relations: different variables stand for different individuals
    #[arg(long)]
    distinct: bool,
    /// A table of examples to start from, in which `?` is an unknown cell; with --relations, a graph
    #[arg(long, value_name = "TABLE")]
    examples: Option<PathBuf>,
    /// Add variables to the journal; earlier examples have them unknown
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    add_variables: Vec<String>,
    /// Withdraw an example, or all of a table, by its name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    forget: Vec<String>,
    /// Take back the last answer before going on
    #[arg(long)]
    undo: bool,
    /// Take back a rule such as 'a, b -> c', as it was asked or printed
    #[arg(long, value_name = "RULE", allow_hyphen_values = true)]
    take_back: Vec<String>,
    /// Ask again the questions that were answered with "don't know"
    #[arg(long)]
    reopen: bool,
    /// Stop after this long, and keep the rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    promise: PromiseOptions,
    /// Seed of all random samples
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    extensions: ExtensionOptions,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    saving: SaveOptions,
}

impl Explore {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.time_limit);
        let formats = match (&self.reading.ontology, &self.relations) {
            (Some(_), _) => OWL_FORMATS,
            (_, Some(_)) => FINDINGS,
            _ => RULE_FORMATS,
        };
        let printer = self.output.printer_among(formats, host, context)?;
        let program = self.program.start(&self.reading.options(), context)?;
        let options = ExploreOptions::new()
            .variables(self.variables)
            .relations(self.relations)
            .max_variables(self.max_variables)
            .distinct(self.distinct)
            .examples(self.examples)
            .reading(self.reading.options())
            .add_variables(self.add_variables)
            .forget(self.forget)
            .undo(self.undo)
            .take_back(self.take_back)
            .reopen(self.reopen)
            .promise(self.promise.options())
            .seed(self.seed)
            .error_rate(self.program.error_rate)
            .prior(self.extensions.prior())
            .view(self.output.view())
            .save_examples(self.saving.save_examples);
        let mut terminal = host.terminal();
        let respondent =
            program.as_ref().map_or(Respondent::Person(terminal.as_mut()), Respondent::Input);
        printer.rules(tasks::explore(&self.journal, respondent, &options, context)?)
    }
}
