//! What to learn, from whom, and how to measure it.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use crate::tasks::{self, Context, Input, Measuring, Method, Prior, ReadOptions, Result, Strategy};
use crate::{Bound, Guarantee, Promise};
use clap::Args;

use super::values::{Distributions, choice, error_rate, probability, seconds};

const MOST_THREADS: u64 = 1024;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// Seed of all random samples
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Number of threads; it does not change the result [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(0..=MOST_THREADS))]
    threads: Option<u64>,
}

impl RunOptions {
    /// 0 stands for all cores.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or(0) as usize
    }
}

#[derive(Args)]
#[command(next_help_heading = "Learning")]
pub struct LearningOptions {
    /// Find the whole envelope and prove it, with no sampling
    #[arg(long)]
    exact: bool,
    /// Find all valid Horn clauses of at most K literals, with no sampling; 2 gives the core and
    /// dead variables and the requires and excludes graphs
    #[arg(long, value_name = "K", conflicts_with = "exact")]
    max_literals: Option<NonZero<usize>>,
    /// `closure` first finds every valid Horn clause of at most K literals; 0 for none
    #[arg(long, value_name = "K", default_value_t = 2)]
    complete: usize,
    /// `closure` does not start from a formula's own Horn clauses or a table's exact basis
    #[arg(long)]
    no_initial_rules: bool,
    /// Stop a run after this long, and keep its rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

impl LearningOptions {
    pub fn strategy(&self) -> Strategy {
        let method = match self.max_literals {
            Some(literals) => Method::Bounded(literals.get()),
            None if self.exact => Method::Exact,
            None => Method::Approximate,
        };
        Strategy::from(method).complete(self.complete).initial_rules(!self.no_initial_rules)
    }
}

#[derive(Args)]
#[command(next_help_heading = "The promise")]
pub struct PromiseOptions {
    /// The largest share of random sets that the rules may get wrong [default: 0.05]
    #[arg(short, long, value_parser = probability)]
    epsilon: Option<f64>,
    /// The largest probability that they get more wrong [default: 0.05]
    #[arg(short, long, value_parser = probability)]
    delta: Option<f64>,
    /// `strong` is about a set's closure, `weak` only about whether it is closed [default: strong;
    /// for membership queries alone, weak]
    #[arg(long, value_parser = choice::<Guarantee>())]
    guarantee: Option<Guarantee>,
    /// How sets are drawn: uniform, scales, choices, frequent (for tables), or several joined by +
    /// [default: uniform+scales+choices; for a program or a person, uniform+scales]
    #[arg(long)]
    distribution: Option<Distributions>,
    /// How many sets each test draws; `tight` needs fewer [default: classic; for `explore`, tight]
    #[arg(long, value_parser = choice::<Bound>())]
    bound: Option<Bound>,
}

impl PromiseOptions {
    pub fn options(self) -> tasks::PromiseOptions {
        tasks::PromiseOptions::new()
            .epsilon(self.epsilon)
            .delta(self.delta)
            .guarantee(self.guarantee)
            .distributions(self.distribution.map(|list| list.0))
            .bound(self.bound)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Measuring")]
pub struct MeasuringOptions {
    /// Fresh sets for each distribution, if the vocabulary is too large to enumerate
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Promise::MAX_SAMPLES))]
    eval_samples: u64,
    /// The probability with which the intervals around estimated errors hold
    #[arg(long, value_parser = probability, default_value_t = 0.95)]
    confidence: f64,
}

impl MeasuringOptions {
    pub fn options(&self) -> Measuring {
        Measuring::new().samples(self.eval_samples).confidence(self.confidence)
    }
}

#[derive(Args)]
#[command(next_help_heading = "A program as the oracle")]
pub struct ProgramOptions {
    /// A shell command that answers the questions, in lines of JSON
    #[arg(long, value_name = "COMMAND")]
    oracle_cmd: Option<String>,
    /// How long it may take for one line
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    #[arg(requires = "oracle_cmd")]
    oracle_timeout: Duration,
    /// It errs at random, at most at this rate: repeat each question and vote, so that --delta holds
    #[arg(long, value_name = "RATE", value_parser = error_rate, requires = "oracle_cmd")]
    pub error_rate: Option<f64>,
}

impl ProgramOptions {
    pub fn start(&self, reading: &ReadOptions, context: &Context) -> Result<Option<Input>> {
        let start = |command: &String| tasks::start(command, self.oracle_timeout, reading, context);
        self.oracle_cmd.as_ref().map(start).transpose()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Prior knowledge")]
pub struct ExtensionOptions {
    /// Rules or a DIMACS formula that are known to hold; the result leaves out what they say
    #[arg(long, value_name = "FILE", conflicts_with = "all_pairs")]
    background: Vec<PathBuf>,
    /// A permutation of the variables that maps the domain onto itself, such as '(a,b)(c,d)';
    /// repeat it for each generator
    #[arg(long, value_name = "CYCLES")]
    symmetry: Vec<String>,
    /// List one rule for each orbit of the symmetries
    #[arg(long, conflicts_with = "all_pairs")]
    orbits: bool,
    /// Names of rows that refute nothing, and are listed with the rules that they break
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    exceptions: Vec<String>,
}

impl ExtensionOptions {
    pub fn prior(self) -> Prior {
        Prior::new()
            .background(self.background)
            .symmetries(self.symmetry)
            .orbits(self.orbits)
            .exceptions(self.exceptions)
    }
}
