//! How long to practise.
//!
//! The *work* of a practice is the number of rules that it has found and twice that of the whole
//! configurations that it has drawn, times the size of the hypothesis when sampling began. That is where
//! the time goes, and each takes longer in a larger domain. No clock and no solver's effort counts, so the
//! result is the same on any machine.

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
    size: u64,
    whole: Option<u64>,
}

impl Budget {
    pub(super) fn new(run: &Run<'_>) -> Self {
        let promise = &run.settings.promise;
        let size = (run.hypothesis.variables() + run.hypothesis.len()).max(1) as u64;
        // Who asks for a closer result is ready to wait for it.
        let patience = (promise.samples(1) / Promise::default().samples(1)).max(1);
        let can_give_up = promise.bound == Bound::Tolerant
            && !promise.distributions.iter().all(Distribution::is_guided);
        let whole = promise.budget.filter(|_| can_give_up);
        Self { size, whole: whole.map(|work| work.saturating_mul(patience)) }
    }

    pub(super) fn is_cheap(&self, work: Work) -> bool {
        work.rules + 2 * work.configurations <= CHEAP / self.size
    }

    /// The share of the budget for a guided distribution that `work` uses up, if there is one.
    pub(super) fn spent(&self, work: Work) -> Option<f64> {
        let used = work.rules * self.size.max(LEAST_SIZE) + 2 * work.configurations * self.size;
        self.whole.map(|whole| used as f64 / whole.max(1) as f64)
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
