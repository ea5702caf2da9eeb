//! Options that several commands share, and parsers of their values.

use std::fmt::Display;
use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use hornpac::{Algorithm, Bound, Cancel, Distribution, Guarantee, Learner, Promise};
use itertools::Itertools;
use strum::VariantNames;

use crate::console;
use crate::method::{Method, Plan, too_many_literals};

const MOST_THREADS: u64 = 1024;
const COMPLETE: usize = 2;

/// Parses one of a library enum's names, and lists them in the help.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub fn probability(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&value| value > 0.0 && value < 1.0)
        .ok_or("expected a number between 0 and 1, exclusive")
}

pub fn fraction(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok();
    number
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a fraction from 0 to 1, such as 0.25")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a positive number of seconds")
}

/// Distributions joined by `+`.
#[derive(Clone, Debug, PartialEq)]
pub struct Distributions(pub Vec<Distribution>);

impl FromStr for Distributions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed: Option<Vec<_>> = text.split('+').map(|name| name.trim().parse().ok()).collect();
        let expected = || {
            format!("expected {}, or different ones joined by +", Distribution::VARIANTS.join(", "))
        };
        parsed.filter(|list| list.iter().all_unique()).map(Self).ok_or_else(expected)
    }
}

impl Display for Distributions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().format("+").fmt(f)
    }
}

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
    pub fn seed_and_threads(&self) -> (u64, usize) {
        (self.seed, self.threads())
    }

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
    #[arg(long, value_name = "K", default_value_t = COMPLETE)]
    pub complete: usize,
    /// `closure` does not start from the formula's own Horn clauses
    #[arg(long)]
    pub no_initial_rules: bool,
    /// Stop a run after this long, and keep its rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

impl LearningOptions {
    fn method(&self) -> Method {
        match self.max_literals {
            Some(literals) => Method::Bounded(literals.get()),
            None if self.exact => Method::Exact,
            None => Method::Approximate,
        }
    }

    /// Warns before the work starts if there is too much of it.
    pub fn warn_of_size(&self, variables: usize) {
        let literals = self.max_literals.map_or(self.complete, NonZero::get);
        too_many_literals(literals, variables).iter().for_each(console::warn);
    }

    pub fn plan(
        &self,
        algorithm: Algorithm,
        promise: Promise,
        (seed, threads): (u64, usize),
        cancel: &Cancel,
    ) -> Plan {
        let learner = Learner::new().complete(self.complete).initial_rules(!self.no_initial_rules);
        let learner = learner.promise(promise).seed(seed).threads(threads);
        Plan { method: self.method(), algorithm, learner, cancel: cancel.clone() }
    }

    /// These options as they would be typed, without the defaults.
    pub fn arguments(&self) -> Vec<String> {
        let arguments = [
            self.exact.then(|| "--exact".into()),
            self.max_literals.map(|literals| format!("--max-literals={literals}")),
            (self.complete != COMPLETE).then(|| format!("--complete={}", self.complete)),
            self.no_initial_rules.then(|| "--no-initial-rules".into()),
            self.time_limit.map(|limit| format!("--time-limit={}", limit.as_secs_f64())),
        ];
        arguments.into_iter().flatten().collect()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Measuring")]
pub struct MeasuringOptions {
    /// Fresh sets for each distribution, if the vocabulary is too large to enumerate
    #[arg(long, alias = "samples", value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Promise::MAX_SAMPLES))]
    pub eval_samples: u64,
    /// The probability with which the intervals around estimated errors hold
    #[arg(long, value_parser = probability, default_value_t = 0.95)]
    pub confidence: f64,
}

/// How a command that writes no rules writes its findings.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Style {
    Text,
    Json,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct FindingsOptions {
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// [default: by the ending of FILE, else text]
    #[arg(long)]
    format: Option<Style>,
}

impl FindingsOptions {
    pub fn style(&self) -> Style {
        let ending = self.output.as_ref().and_then(|path| path.extension());
        let is_json = ending.is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        self.format.unwrap_or(if is_json { Style::Json } else { Style::Text })
    }
}

#[derive(Args)]
#[command(next_help_heading = "The promise")]
pub struct PromiseOptions {
    /// The largest share of random sets that the rules may get wrong [default: 0.05]
    #[arg(short, long, value_parser = probability)]
    pub epsilon: Option<f64>,
    /// The largest probability that they get more wrong [default: 0.05]
    #[arg(short, long, value_parser = probability)]
    pub delta: Option<f64>,
    /// `strong` is about a set's closure, `weak` only about whether it is closed
    #[arg(long, value_parser = choice::<Guarantee>(), default_value_t)]
    guarantee: Guarantee,
    /// How sets are drawn: uniform, scales, frequent (for tables), or several joined by +
    #[arg(long, default_value = "uniform+scales")]
    distribution: Distributions,
    /// How many sets each test draws; `tight` needs fewer [default: classic; for `explore`, tight]
    #[arg(long, value_parser = choice::<Bound>())]
    pub bound: Option<Bound>,
}

impl PromiseOptions {
    pub fn promise(&self) -> hornpac::Result<Promise> {
        let Promise { epsilon, delta, .. } = Promise::default();
        let promise = Promise::new(self.epsilon.unwrap_or(epsilon), self.delta.unwrap_or(delta));
        let promise = promise.guarantee(self.guarantee).bound(self.bound.unwrap_or_default());
        let promise = promise.distributions(self.distribution.0.clone());
        promise.validate()?;
        Ok(promise)
    }
}
