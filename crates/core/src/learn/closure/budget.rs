//! How long to practise.
//!
//! The *work* of a practice is its number of wrong sets, times the size of the hypothesis when sampling
//! began. Time goes into turning wrong sets into rules, and each takes longer in a larger domain. No
//! clock and no solver's effort counts, so the result is the same on any machine.

use crate::learn::{Goal, Phase, Run};
use crate::measure::Estimator;
use crate::{Bound, Distribution, Promise, Result};

/// Up to this work, which takes some tenths of a second, practice aims at an error far below ε.
const CHEAP: u64 = 3_000_000;
/// A domain counts as at least this large, since in a small one the time goes into the rules that practice itself has added.
const LEAST_SIZE: u64 = 4_000;
/// The sets on which the error is then measured.
const MEASURED: u64 = 100;

/// The numbers of wrong sets that make up the budgets.
pub(super) struct Budget {
    cheap: u64,
    whole: Option<u64>,
}

impl Budget {
    pub(super) fn new(run: &Run<'_>) -> Self {
        let promise = &run.settings.promise;
        let size = (run.hypothesis.variables() + run.hypothesis.len()).max(1) as u64;
        // Who asks for a closer result is ready to wait for it.
        let patience = (promise.samples(1) / Promise::default().samples(1)).max(1);
        let can_give_up = promise.bound == Bound::Tolerant && promise.distributions.len() > 1;
        let whole = promise.budget.filter(|_| can_give_up);
        let whole = whole.map(|work| work.saturating_mul(patience) / size.max(LEAST_SIZE));
        Self { cheap: CHEAP / size, whole }
    }

    pub(super) fn is_cheap(&self, wrong: u64) -> bool {
        wrong <= self.cheap
    }

    /// The share of the budget for `choices` that so many `wrong` sets use up, if there is one.
    pub(super) fn spent(&self, wrong: u64) -> Option<f64> {
        self.whole.map(|whole| wrong as f64 / whole.max(1) as f64)
    }
}

/// Measures the error of the accepted rules under a distribution that was given up.
pub(super) fn measure(run: &mut Run<'_>, distribution: Distribution) -> Result<()> {
    run.report(Phase::Measure);
    let Run { settings, team, hypothesis, goal, .. } = run;
    let estimator =
        Estimator::new(MEASURED).seed(settings.seed_of_draws()).cancel(team.cancel.clone());
    let measured =
        estimator.bound_under(team, hypothesis, distribution, settings.promise.guarantee)?;
    if let Goal::Approximate(sampler) = goal {
        sampler.record(distribution, measured);
    }
    Ok(())
}
