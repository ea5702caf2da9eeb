//! Which runs a sweep has, and in what order.

use anyhow::{Result, bail, ensure};
use clap::Args;
use hornpac::{Algorithm, Bound, Guarantee, Promise};
use itertools::{Itertools, iproduct};

use crate::options::{Distributions, choice, probability};

const MOST_RUNS: u64 = 1_000_000;

#[derive(Args)]
#[command(next_help_heading = "The grid (values are joined by commas)")]
pub struct GridOptions {
    /// The largest errors allowed
    #[arg(short, long, value_parser = probability, value_delimiter = ',', default_value = "0.05")]
    epsilon: Vec<f64>,
    /// The largest probabilities of exceeding them
    #[arg(short, long, value_parser = probability, value_delimiter = ',', default_value = "0.05")]
    delta: Vec<f64>,
    /// What counts as an error
    #[arg(long, value_parser = choice::<Guarantee>(), value_delimiter = ',', default_value = "strong")]
    guarantee: Vec<Guarantee>,
    /// How sets are drawn; + joins the distributions of one run
    #[arg(long, value_delimiter = ',', default_value = "uniform+scales")]
    pub distribution: Vec<Distributions>,
    /// How many sets each test draws
    #[arg(long, value_parser = choice::<Bound>(), value_delimiter = ',', default_value = "classic")]
    bound: Vec<Bound>,
    /// The learners
    #[arg(long, value_parser = choice::<Algorithm>(), value_delimiter = ',', default_value = "closure")]
    pub learner: Vec<Algorithm>,
    /// How many seeds, from --seed up
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    seeds: u64,
    /// Run only every N-th run, starting with the K-th
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    numbers.filter(|&(k, n)| 1 <= k && k <= n).ok_or("expected K/N, with K from 1 to N")
}

/// One run's settings.
pub struct Point {
    pub input: usize,
    pub algorithm: Algorithm,
    pub promise: Promise,
    pub seed: u64,
}

impl GridOptions {
    /// The runs of this shard. Seeds change fastest, so that shards get like shares of the work.
    pub fn points(&self, inputs: usize, first_seed: u64) -> Result<Vec<Point>> {
        let mut runs = self.seeds.saturating_mul(inputs as u64);
        for (flag, values) in [
            ("--epsilon", texts(&self.epsilon)),
            ("--delta", texts(&self.delta)),
            ("--guarantee", texts(&self.guarantee)),
            ("--distribution", texts(&self.distribution)),
            ("--bound", texts(&self.bound)),
            ("--learner", texts(&self.learner)),
        ] {
            if let Some(value) = values.iter().duplicates().next() {
                bail!("{flag} has {value} twice");
            }
            runs = runs.saturating_mul(values.len() as u64);
        }
        ensure!(runs <= MOST_RUNS, "the grid has {runs} runs, more than the limit of {MOST_RUNS}");
        let Some(last_seed) = first_seed.checked_add(self.seeds - 1) else {
            bail!("--seed and --seeds go past the largest seed, {}", u64::MAX);
        };

        let promises: Vec<Promise> =
            iproduct!(&self.guarantee, &self.distribution, &self.bound, &self.epsilon, &self.delta)
                .map(|(&guarantee, distributions, &bound, &epsilon, &delta)| {
                    let promise = Promise::new(epsilon, delta).guarantee(guarantee).bound(bound);
                    promise.distributions(distributions.0.clone())
                })
                .collect();
        promises.iter().try_for_each(Promise::validate)?;
        let points = iproduct!(0..inputs, &self.learner, promises, first_seed..=last_seed)
            .map(|(input, &algorithm, promise, seed)| Point { input, algorithm, promise, seed });
        let (k, n) = self.shard.unwrap_or((1, 1));
        Ok(points.skip(k - 1).step_by(n).collect())
    }
}

fn texts(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}
