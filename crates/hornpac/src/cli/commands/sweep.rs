//! `hornpac sweep`

use std::path::PathBuf;

use crate::formats::Format;
use crate::tasks::{self, Ending, Grid, Result, SweepOptions};
use crate::{Algorithm, Bound, Form, Guarantee};
use clap::Args;

use crate::cli::Host;
use crate::cli::options::values::{Distributions, choice, format, probability, shard};
use crate::cli::options::{
    InputOptions, LearningOptions, MeasuringOptions, RULE_FORMATS, RunOptions,
};

#[derive(Args)]
pub struct Sweep {
    /// The formulas and tables
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The CSV file that gets a row for each run; a sweep that was stopped goes on from it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Save each run's rules in this folder
    #[arg(long, value_name = "FOLDER")]
    keep_rules: Option<PathBuf>,
    /// The format of the rules that are kept
    #[arg(long, value_parser = format(RULE_FORMATS), default_value_t, requires = "keep_rules")]
    format: Format,
    /// The form of the rules that are kept
    #[arg(long, value_parser = choice::<Form>(), default_value_t)]
    form: Form,
    #[command(flatten)]
    grid: GridOptions,
    #[command(flatten)]
    learning: LearningOptions,
    #[command(flatten)]
    measuring: MeasuringOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reading: InputOptions,
}

#[derive(Args)]
#[command(next_help_heading = "The grid (values are joined by commas)")]
struct GridOptions {
    /// The largest errors allowed
    #[arg(short, long, value_parser = probability, value_delimiter = ',', default_value = "0.05")]
    epsilon: Vec<f64>,
    /// The largest probabilities of exceeding them
    #[arg(short, long, value_parser = probability, value_delimiter = ',', default_value = "0.05")]
    delta: Vec<f64>,
    /// What counts as an error
    #[arg(long, value_parser = choice::<Guarantee>(), value_delimiter = ',', default_value = "strong")]
    guarantee: Vec<Guarantee>,
    /// How sets are drawn; + joins the distributions of one run [default: those of the file's
    /// rows, or else of `learn`]
    #[arg(long, value_delimiter = ',')]
    distribution: Option<Vec<Distributions>>,
    /// How many sets each test draws
    #[arg(long, value_parser = choice::<Bound>(), value_delimiter = ',', default_value = "classic")]
    bound: Vec<Bound>,
    /// The learners
    #[arg(long, value_parser = choice::<Algorithm>(), value_delimiter = ',', default_value = "closure")]
    learner: Vec<Algorithm>,
    /// How many seeds, from --seed up
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// Run only every N-th run, starting with the K-th
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
}

impl Sweep {
    pub fn run(self, host: &dyn Host) -> Result<Ending> {
        let context = &host.context(None).threads(self.running.threads());
        let reading = self.reading.options().resumed_sweep(self.output.clone());
        let inputs = self.inputs.iter().map(|path| tasks::read(path, &reading, context));
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        let lists = self.grid.distribution.map(|all| all.into_iter().map(|list| list.0).collect());
        let grid = Grid::new()
            .epsilons(self.grid.epsilon)
            .deltas(self.grid.delta)
            .guarantees(self.grid.guarantee)
            .distributions(lists)
            .bounds(self.grid.bound)
            .algorithms(self.grid.learner)
            .seed(self.running.seed)
            .seeds(self.grid.seeds)
            .shard(self.grid.shard);
        let options = SweepOptions::new()
            .grid(grid)
            .strategy(self.learning.strategy())
            .measuring(self.measuring.options())
            .time_limit(self.learning.time_limit)
            .keep_rules(self.keep_rules)
            .format(self.format)
            .form(self.form);
        let swept = tasks::sweep(&inputs, &self.output, &options, context)?;
        let ending = swept.ending;
        host.take(Box::new(swept));
        Ok(ending)
    }
}
