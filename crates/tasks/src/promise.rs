//! The promise as a user gives it, with the parts left open whose default depends on the task.

use derive_setters::Setters;
use hornpac_core::{Bound, Distribution, Guarantee, Promise};
use itertools::Itertools;

use crate::arguments::Arguments;
use crate::domain::Domain;
use crate::error::Result;

/// The promise for a user who has given none. Drawing `choices` takes queries, so it is left out
/// where those are costly.
pub(crate) fn default_for(domain: &dyn Domain) -> Promise {
    let mut promise = Promise::default();
    if domain.oracle().is_ok_and(|oracle| !oracle.is_costly()) {
        promise.distributions.push(Distribution::Choices);
    }
    promise
}

/// How close an approximation must be.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[must_use]
pub struct PromiseOptions {
    /// Sets the largest share of random sets that the rules may get wrong. The default is 0.05.
    pub(crate) epsilon: Option<f64>,
    /// Sets the largest probability that they get more wrong. The default is 0.05.
    pub(crate) delta: Option<f64>,
    /// Sets what counts as an error. The default is strong, or weak for membership queries alone.
    guarantee: Option<Guarantee>,
    /// Sets how sets are drawn.
    pub(crate) distributions: Option<Vec<Distribution>>,
    /// Sets how many sets each test draws.
    pub(crate) bound: Option<Bound>,
}

impl PromiseOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it asks for an approximation where a task is exact by default.
    pub(crate) fn samples(&self) -> bool {
        self.epsilon.is_some() || self.delta.is_some()
    }

    /// The parts of `promise` that differ from the `default`.
    pub(crate) fn beyond(promise: &Promise, default: &Promise) -> Self {
        fn own<T: PartialEq + Clone>(value: &T, default: &T) -> Option<T> {
            (value != default).then(|| value.clone())
        }
        Self {
            epsilon: own(&promise.epsilon, &default.epsilon),
            delta: own(&promise.delta, &default.delta),
            guarantee: own(&promise.guarantee, &default.guarantee),
            distributions: own(&promise.distributions, &default.distributions),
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
            .distributions(self.distributions.clone().unwrap_or(default.distributions));
        promise.validate()?;
        Ok(promise)
    }
}
