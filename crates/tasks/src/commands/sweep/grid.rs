//! Which runs a sweep has, and in what order.

use derive_setters::Setters;
use hornpac_core::{Algorithm, Bound, Distribution, Guarantee, Promise};
use itertools::{Itertools, iproduct};

#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Distributions, Result, impl_new, invalid, require};

const MOST_RUNS: u64 = 1_000_000;

/// The values of a sweep. Each combination runs with each seed. The default is one run as
/// [`learn`](crate::learn) makes it.
#[derive(Clone, Debug, Setters)]
#[cfg_attr(
    feature = "cli",
    derive(clap::Args),
    command(next_help_heading = "The grid (values are joined by commas)")
)]
#[must_use]
pub struct Grid {
    /// The largest errors allowed.
    #[cfg_attr(feature = "cli", arg(short, long = "epsilon", value_name = "EPSILON"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::probability, value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(default_value = "0.05"))]
    epsilons: Vec<f64>,
    /// The largest probabilities of exceeding them.
    #[cfg_attr(feature = "cli", arg(short, long = "delta", value_name = "DELTA"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::probability, value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(default_value = "0.05"))]
    deltas: Vec<f64>,
    /// What counts as an error.
    #[cfg_attr(feature = "cli", arg(long = "guarantee", value_name = "GUARANTEE"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<Guarantee>()))]
    #[cfg_attr(feature = "cli", arg(value_delimiter = ',', default_value = "strong"))]
    guarantees: Vec<Guarantee>,
    /// How sets are drawn; + joins the distributions of one run. The default is what the file's
    /// rows have, or else that of `learn`.
    #[cfg_attr(feature = "cli", arg(long = "distribution", value_name = "DISTRIBUTION"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::distributions, value_delimiter = ','))]
    #[setters(into)]
    pub(super) distributions: Option<Vec<Distributions>>,
    /// How many sets each test draws.
    #[cfg_attr(feature = "cli", arg(long = "bound", value_name = "BOUND"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<Bound>()))]
    #[cfg_attr(feature = "cli", arg(value_delimiter = ',', default_value = "classic"))]
    bounds: Vec<Bound>,
    /// The learners.
    #[cfg_attr(feature = "cli", arg(long = "learner", value_name = "LEARNER"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<Algorithm>()))]
    #[cfg_attr(feature = "cli", arg(value_delimiter = ',', default_value = "closure"))]
    algorithms: Vec<Algorithm>,
    /// The first seed.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0))]
    seed: u64,
    /// How many seeds, from --seed up.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 1))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u64).range(1..)))]
    seeds: u64,
    /// Run only every N-th run, starting with the K-th.
    #[cfg_attr(feature = "cli", arg(long, value_name = "K/N", value_parser = parse::shard))]
    #[setters(into)]
    shard: Option<(usize, usize)>,
}

impl Default for Grid {
    fn default() -> Self {
        let Promise { epsilon, delta, guarantee, bound, .. } = Promise::default();
        Self {
            epsilons: vec![epsilon],
            deltas: vec![delta],
            guarantees: vec![guarantee],
            distributions: None,
            bounds: vec![bound],
            algorithms: vec![Algorithm::default()],
            seed: 0,
            seeds: 1,
            shard: None,
        }
    }
}

/// One run's settings.
pub(crate) struct Point {
    pub input: usize,
    pub algorithm: Algorithm,
    pub promise: Promise,
    pub seed: u64,
}

impl_new!(Grid);

impl Grid {
    /// The runs of this shard. Seeds change fastest, so that shards get like shares of the work.
    /// `distributions` has equally many lists for each input.
    pub(crate) fn points(&self, distributions: &[Vec<Vec<Distribution>>]) -> Result<Vec<Point>> {
        let lists = distributions.first().into_iter().flatten();
        let (k, n) = self.shard.unwrap_or((1, 1));
        require!(1 <= k && k <= n, "--shard needs K/N, with K from 1 to N");
        let mut runs = self.seeds.saturating_mul(distributions.len() as u64);
        for (flag, values) in [
            ("--epsilon", texts(&self.epsilons)),
            ("--delta", texts(&self.deltas)),
            ("--guarantee", texts(&self.guarantees)),
            ("--distribution", lists.map(|list| list.iter().join("+")).collect()),
            ("--bound", texts(&self.bounds)),
            ("--learner", texts(&self.algorithms)),
        ] {
            if let Some(value) = values.iter().duplicates().next() {
                return Err(invalid!("{flag} has {value} twice"));
            }
            runs = runs.saturating_mul(values.len() as u64);
        }
        require!(runs <= MOST_RUNS, "the grid has {runs} runs, more than the limit of {MOST_RUNS}");
        require!(runs > 0, "the grid has no run");
        let Some(last_seed) = self.seed.checked_add(self.seeds - 1) else {
            return Err(invalid!("--seed and --seeds go past the largest seed, {}", u64::MAX));
        };

        let mut settings = Vec::new();
        for (input, lists) in distributions.iter().enumerate() {
            for (&algorithm, &guarantee, list, &bound, &epsilon, &delta) in iproduct!(
                &self.algorithms,
                &self.guarantees,
                lists,
                &self.bounds,
                &self.epsilons,
                &self.deltas
            ) {
                let promise = Promise::new(epsilon, delta).guarantee(guarantee).bound(bound);
                let promise = promise.distributions(list.clone());
                promise.validate()?;
                settings.push((input, algorithm, promise));
            }
        }
        let points = iproduct!(settings, self.seed..=last_seed)
            .map(|((input, algorithm, promise), seed)| Point { input, algorithm, promise, seed });
        Ok(points.skip(k - 1).step_by(n).collect())
    }
}

fn texts(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}
