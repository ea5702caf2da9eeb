//! `hornpac learn`

use std::path::PathBuf;

use crate::Algorithm;
use crate::tasks::{self, Ending, LearnOptions, Method, Result};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::values::{choice, fraction};
use crate::cli::options::{
    ExtensionOptions, InputOptions, LearningOptions, OutputOptions, ProgramOptions, PromiseOptions,
    RunOptions,
};

#[derive(Args)]
pub struct Learn {
    /// A formula, a feature model, a table or a file of rules, or - for standard input
    #[arg(required_unless_present = "oracle_cmd", conflicts_with = "oracle_cmd")]
    input: Option<PathBuf>,
    #[command(flatten)]
    promise: PromiseOptions,
    /// `closure` keeps only valid rules; `horn1` is the algorithm of the papers; `exploration` is
    /// exact, and slow if there are many closed sets [default: closure; for membership queries alone, horn1]
    #[arg(long, value_parser = choice::<Algorithm>(), help_heading = "Learning")]
    learner: Option<Algorithm>,
    /// For an oracle that answers only membership queries: ask about at most N sets [default: 1000000]
    #[arg(long, value_name = "N", help_heading = "Learning")]
    max_questions: Option<u64>,
    #[command(flatten)]
    learning: LearningOptions,
    /// For a table: find exactly the rules whose premise this share of the rows has
    #[arg(long, value_name = "FRACTION", value_parser = fraction, help_heading = "Learning")]
    #[arg(conflicts_with_all = ["max_literals", "learner"])]
    min_support: Option<f64>,
    /// Go on from the rules of a stopped run, which are validated first; -o may name the same file
    #[arg(long, value_name = "RULES", help_heading = "Learning")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    extensions: ExtensionOptions,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
    /// Write a line of JSON for each equivalence query
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl Learn {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(self.learning.time_limit).threads(self.running.threads());
        let printer = self.output.printer(host, context)?;
        let input = match self.program.start(&self.reading.options(), context)? {
            Some(program) => program,
            None => {
                let reading = self.reading.options().resumed_rules(self.resume.clone());
                tasks::read(self.input.unwrap_or_default(), &reading, context)?
            }
        };
        let mut strategy = self.learning.strategy();
        if let Some(share) = self.min_support {
            strategy = strategy.method(Method::Supported(share));
        }
        let options = LearnOptions::new()
            .strategy(strategy)
            .promise(self.promise.options())
            .algorithm(self.learner)
            .max_questions(self.max_questions)
            .seed(self.running.seed)
            .prior(self.extensions.prior())
            .view(self.output.view())
            .error_rate(self.program.error_rate)
            .format(printer.format)
            .resume(self.resume)
            .trace(self.trace);
        printer.rules(tasks::learn(&input, &options, context)?)
    }
}
