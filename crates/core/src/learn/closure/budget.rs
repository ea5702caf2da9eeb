//! How long to practise.
//!
//! Time goes into turning wrong sets into rules, and into drawing whole configurations. As *work*, a rule
//! counts the size of the hypothesis when sampling began, and a configuration twice the vocabulary. No
//! clock and no solver's effort counts, so the result is the same on any machine.

use crate::learn::{Goal, Phase, Run};
use crate::measure::Estimator;
use crate::{Bound, Distribution, Promise, Result};

/// Up to this work, which takes some tenths of a second, practice aims at an error far below ε.
const CHEAP: u64 = 3_000_000;
/// For a rule, a domain counts as at least this large, since in a small one the time goes into the rules
/// that practice itself has added.
const LEAST_SIZE: u64 = 4_000;
/// The sets on which the error is then measured.
const MEASURED: u64 = 100;

/// What a practice has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub(super) rules: u64,
    pub(super) configurations: u64,
}

pub(super) struct Budget {
    variables: u64,
    size: u64,
    whole: Option<u64>,
}

impl Budget {
    pub(super) fn new(run: &Run<'_>) -> Self {
        let promise = &run.settings.promise;
        let variables = run.hypothesis.variables() as u64;
        let size = (variables + run.hypothesis.len() as u64).max(1);
        // Who asks for a closer result is ready to wait for it.
        let patience = (promise.samples(1) / Promise::default().samples(1)).max(1);
        let can_give_up = promise.bound == Bound::Tolerant
            && !promise.distributions.iter().all(Distribution::is_guided);
        let whole = promise.budget.filter(|_| can_give_up);
        Self { variables, size, whole: whole.map(|work| work.saturating_mul(patience)) }
    }

    pub(super) fn is_cheap(&self, work: Work) -> bool {
        self.weigh(work, self.size) <= CHEAP
    }

    /// The share of the budget for a guided distribution that `work` uses up, if there is one.
    pub(super) fn spent(&self, work: Work) -> Option<f64> {
        let used = self.weigh(work, self.size.max(LEAST_SIZE));
        self.whole.map(|whole| used as f64 / whole.max(1) as f64)
    }

    fn weigh(&self, work: Work, rule: u64) -> u64 {
        work.rules * rule + work.configurations * 2 * self.variables
    }
}

/// Measures the error of the accepted rules under a distribution that was given up.
pub(super) fn measure(run: &mut Run<'_>, distribution: Distribution) -> Result<()> {
    run.report(Phase::Measure);
    let Run { settings, team, hypothesis, goal, .. } = run;
    let estimator =
        Estimator::new(MEASURED).seed(settings.seed_of_draws()).cancel(team.cancel.clone());
    let measured =
        estimator.bound_under(team, hypothesis, &distribution, settings.promise.guarantee)?;
    if let Goal::Approximate(sampler) = goal {
        sampler.record(distribution, measured);
    }
    Ok(())
}
