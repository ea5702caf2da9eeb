//! The promise as a user gives it, with the parts left open whose default depends on the task.

use derive_setters::Setters;
use hornpac_core::{Algorithm, Bound, Distribution, Guarantee, Promise};
use itertools::Itertools;

use crate::domain::Domain;
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Arguments, Distributions, Result, impl_new};

/// The work after which `choices` or `clicks` is given up, unless it was asked for. It takes some tens of seconds.
const BUDGET: u64 = 160_000_000;

/// The promise for a user who has given none. Drawing `choices` takes queries, so it is left out
/// where those are costly.
pub(crate) fn default_for(domain: &dyn Domain, algorithm: Algorithm) -> Promise {
    // With rows, the last resort is their exact basis.
    let has_budget = algorithm == Algorithm::Closure && domain.objects().is_none();
    let mut promise = Promise::default().budget(has_budget.then_some(BUDGET));
    if domain.oracle().is_ok_and(|oracle| !oracle.is_costly()) {
        promise.distributions.push(Distribution::Choices);
    }
    promise.bound(if algorithm == Algorithm::Closure { Bound::Tolerant } else { Bound::Classic })
}

/// How close an approximation must be.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "The promise"))]
#[must_use]
pub struct PromiseOptions {
    /// The largest share of random sets that the rules may get wrong. The default is 0.05.
    #[cfg_attr(feature = "cli", arg(short, long, value_parser = parse::probability))]
    pub(crate) epsilon: Option<f64>,
    /// The largest probability that they get more wrong. The default is 0.05.
    #[cfg_attr(feature = "cli", arg(short, long, value_parser = parse::probability))]
    pub(crate) delta: Option<f64>,
    /// `strong`, the default, is about a set's closure; `weak` is only about whether it is closed,
    /// and is the one for membership queries alone.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::choice::<Guarantee>()))]
    guarantee: Option<Guarantee>,
    /// How sets are drawn: uniform, uniform:P, scales, choices, clicks, frequent (for tables), or several
    /// joined by +. The default is uniform+scales+choices, for `compile` also clicks, and for a program or
    /// a person uniform+scales. Unless they are named, choices and clicks are given up where they take too
    /// much work.
    #[cfg_attr(feature = "cli", arg(long = "distribution", value_name = "DISTRIBUTION"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::distributions))]
    pub(crate) distributions: Option<Distributions>,
    /// How many sets each test draws. `classic` and `tight`, which needs fewer, allow no wrong set;
    /// `tolerant` draws more if some are wrong. The default is `tolerant`, for horn1 `classic`, and for
    /// `explore` `tight`.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::choice::<Bound>()))]
    pub(crate) bound: Option<Bound>,
}

impl_new!(PromiseOptions);

impl PromiseOptions {
    /// Whether it asks for an approximation where a task is exact by default.
    pub(crate) fn samples(&self) -> bool {
        self.epsilon.is_some() || self.delta.is_some()
    }

    /// The parts of `promise` that differ from the `default`.
    pub(crate) fn beyond(promise: &Promise, default: &Promise) -> Self {
        fn own<T: PartialEq + Clone>(value: &T, default: &T) -> Option<T> {
            (value != default).then(|| value.clone())
        }
        // Naming the distributions is what takes the budget away.
        let is_named = promise.bound == Bound::Tolerant && promise.budget != default.budget;
        let distributions = own(&promise.distributions, &default.distributions)
            .or_else(|| is_named.then(|| promise.distributions.clone()));
        Self {
            epsilon: own(&promise.epsilon, &default.epsilon),
            delta: own(&promise.delta, &default.delta),
            guarantee: own(&promise.guarantee, &default.guarantee),
            distributions,
            bound: own(&promise.bound, &default.bound),
        }
    }

    pub(crate) fn arguments(&self) -> Arguments {
        Arguments::default()
            .each("--epsilon", self.epsilon)
            .each("--delta", self.delta)
            .each("--guarantee", self.guarantee)
            .each("--distribution", self.distributions.iter().map(|list| list.iter().join("+")))
            .each("--bound", self.bound)
    }

    /// The promise, with `default`'s values where none is given.
    pub(crate) fn resolve(&self, default: Promise) -> Result<Promise> {
        let epsilon = self.epsilon.unwrap_or(default.epsilon);
        let promise = Promise::new(epsilon, self.delta.unwrap_or(default.delta))
            .guarantee(self.guarantee.unwrap_or(default.guarantee))
            .bound(self.bound.unwrap_or(default.bound))
            .budget(default.budget.filter(|_| self.distributions.is_none()))
            .distributions(self.distributions.clone().unwrap_or(default.distributions));
        promise.validate()?;
        Ok(promise)
    }
}
