//! What a run promises, and how many samples that takes.

use itertools::Itertools;

use strum::{Display, EnumString, VariantNames};

use crate::{Distribution, Error, Result};

/// What counts as an error on a set X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Guarantee {
    /// The rules and the envelope give X different closures.
    #[default]
    Strong,
    /// X is a model of exactly one of them.
    Weak,
}

/// How many sets the i-th equivalence query draws from each distribution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Bound {
    /// ⌈(i + log₂(1/δ)) / ε⌉
    #[default]
    Classic,
    /// ⌈ln(δ / (i(i+1))) / ln(1 − ε)⌉
    Tight,
    /// As many as [`Classic`](Self::Classic), and more if some are wrong: it goes on until they show
    /// an error below ε all the same. A learner can then stop at an error of about ε/2.
    Tolerant,
}

/// "With probability at least 1 − δ, the error is at most ε under each distribution."
///
/// The default is ε = δ = 0.05, strong, uniform and scales, with the classic bound.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Promise {
    /// The largest error allowed.
    pub epsilon: f64,
    /// The largest probability of exceeding it.
    pub delta: f64,
    /// What counts as an error.
    pub guarantee: Guarantee,
    /// The distributions, in the order in which they are tested.
    pub distributions: Vec<Distribution>,
    /// The sample sizes.
    pub bound: Bound,
    /// The work after which the [guided](Distribution::is_guided) distributions are given up, and the promise is kept under the
    /// others: see [`Status::given_up`](crate::Status::given_up). It applies only to the `closure`
    /// learner with [`Bound::Tolerant`]. docs/theory.md says how work is counted.
    pub budget: Option<u64>,
}

impl Default for Promise {
    fn default() -> Self {
        Self::new(0.05, 0.05)
    }
}

impl Promise {
    /// The most samples that the first equivalence query may need.
    pub const MAX_SAMPLES: u64 = 10_000_000_000;

    /// The default promise with another ε and δ.
    pub fn new(epsilon: f64, delta: f64) -> Self {
        let distributions = vec![Distribution::Uniform, Distribution::Scales];
        Self {
            epsilon,
            delta,
            guarantee: Guarantee::Strong,
            distributions,
            bound: Bound::Classic,
            budget: None,
        }
    }

    /// Sets what counts as an error.
    #[must_use]
    pub fn guarantee(self, guarantee: Guarantee) -> Self {
        Self { guarantee, ..self }
    }

    /// Sets the distributions.
    #[must_use]
    pub fn distributions(self, distributions: impl Into<Vec<Distribution>>) -> Self {
        Self { distributions: distributions.into(), ..self }
    }

    /// Sets the sample sizes.
    #[must_use]
    pub fn bound(self, bound: Bound) -> Self {
        Self { bound, ..self }
    }

    /// Sets the budget for the guided distributions. By default there is none.
    #[must_use]
    pub fn budget(self, budget: Option<u64>) -> Self {
        Self { budget, ..self }
    }

    /// How many sets the equivalence query number `call`, from 1, draws from each distribution if
    /// none is wrong.
    pub fn samples(&self, call: u64) -> u64 {
        // Platforms' own logarithms differ in the last place.
        let i = call as f64;
        let samples = match self.bound {
            Bound::Classic | Bound::Tolerant => (i - libm::log2(self.delta)) / self.epsilon,
            Bound::Tight => {
                let share = self.delta / (i * (i + 1.0));
                libm::log(share) / libm::log1p(-self.epsilon)
            }
        };
        samples.ceil() as u64
    }

    /// Refuses values out of range, and promises that need more than [`Self::MAX_SAMPLES`].
    pub fn validate(&self) -> Result<()> {
        let refuse = |reason: String| Err(Error::Invalid(reason));
        for (name, value) in [("epsilon", self.epsilon), ("delta", self.delta)] {
            if !(value > 0.0 && value < 1.0) {
                return refuse(format!("{name} must be between 0 and 1, exclusive, not {value}"));
            }
        }
        self.distributions.iter().try_for_each(Distribution::validate)?;
        let mut names = self.distributions.iter().map(ToString::to_string);
        if self.distributions.is_empty() || !names.all_unique() {
            return refuse("name at least one distribution, and none twice".into());
        }
        if self.samples(1) > Self::MAX_SAMPLES {
            return refuse(format!(
                "epsilon {:e} with delta {:e} needs more than the limit of {} samples a call",
                self.epsilon,
                self.delta,
                Self::MAX_SAMPLES
            ));
        }
        Ok(())
    }
}

/// What fresh samples show about the error of some rules. It is a measurement, and no promise.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct ErrorBound {
    /// The error is at most this under each distribution.
    pub error_high: f64,
    /// The probability with which that holds.
    pub confidence: f64,
    /// The sets that were drawn from each distribution.
    pub samples: u64,
}
