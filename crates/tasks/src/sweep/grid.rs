//! Which runs a sweep has, and in what order.

use derive_setters::Setters;
use hornpac_core::{Algorithm, Bound, Distribution, Guarantee, Promise};
use itertools::{Itertools, iproduct};

use crate::error::{Result, invalid, require};

const MOST_RUNS: u64 = 1_000_000;

/// The values of a sweep. Each combination runs with each seed. The default is one run as
/// [`learn`](crate::learn) makes it.
#[derive(Clone, Debug, Setters)]
#[must_use]
pub struct Grid {
    /// Sets the largest errors allowed.
    epsilons: Vec<f64>,
    /// Sets the largest probabilities of exceeding them.
    deltas: Vec<f64>,
    /// Sets what counts as an error.
    guarantees: Vec<Guarantee>,
    /// Sets how sets are drawn. Each entry has the distributions of one run. The default is what
    /// the file's rows have or, without rows, what [`learn`](crate::learn) takes.
    #[setters(into)]
    pub(super) distributions: Option<Vec<Vec<Distribution>>>,
    /// Sets how many sets each test draws.
    bounds: Vec<Bound>,
    /// Sets the learners.
    algorithms: Vec<Algorithm>,
    /// Sets the first seed.
    seed: u64,
    /// Sets the number of seeds.
    seeds: u64,
    /// Sets K and N, to run only every N-th run from the K-th.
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

impl Grid {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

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
            ("--distribution", lists.map(|it| it.iter().join("+")).collect()),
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
