//! How far rules are from the Horn envelope.

mod enumeration;
mod estimator;
mod interval;

pub use enumeration::Enumeration;
pub use estimator::Estimator;
pub(crate) use interval::interval;

pub use crate::promise::ErrorBound;
use crate::{Distribution, Guarantee, Rule, Theory};

/// A probability and a confidence interval around it. If it is exact, all three are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The probability, or the share of the samples.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

/// The errors of some rules under one distribution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Errors {
    /// How the sets are drawn.
    pub distribution: Distribution,
    /// How often a draw has a set that is a model of exactly one of the rules and the envelope.
    pub weak: Estimate,
    /// How often the two give one of its sets different closures.
    pub strong: Estimate,
}

impl Errors {
    /// The error that `guarantee` is about.
    pub fn of(&self, guarantee: Guarantee) -> Estimate {
        match guarantee {
            Guarantee::Weak => self.weak,
            Guarantee::Strong => self.strong,
        }
    }
}

/// How many rules of `basis` follow from `theory`.
pub fn recalled(theory: &Theory, basis: &[Rule]) -> usize {
    let mut entails = theory.entailment();
    basis.iter().filter(|rule| entails(rule)).count()
}

fn check_vocabulary(theory: &Theory, variables: usize) -> crate::Result<()> {
    crate::VarSet::empty(theory.variables()).check_over(variables)
}
