//! The sampling equivalence oracle (Angluin 1988; Borchmann, Hanika and Obiedkov 2020).
//!
//! Each call tests one fixed hypothesis on sets that nothing has seen before.

use super::probe::Validity;
use super::scan::Scan;
use super::stopping::StoppingRule;
use crate::draws::{Draws, Purpose};
use crate::promise::ErrorBound;
use crate::team::Team;
use crate::{
    Bound, Cancel, Counterexample, Counts, Distribution, Error, Guarantee, Oracle, Promise, Result,
    Theory,
};

/// The call in which a [`Sampler`] accepted its hypothesis.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Acceptance {
    /// What now holds of the hypothesis. A tolerant test that met no wrong set was the classic one.
    pub promise: Promise,
    /// The number of the call, from 1.
    pub call: u64,
    /// How many sets it tested under each distribution.
    pub samples: u64,
    /// For each distribution, how many of them did not imply false. If few, the promise says little.
    /// A weak test does not ask the domain for that, and has no count.
    pub consistent: Option<Vec<u64>>,
    /// For each distribution, how many of them the hypothesis got wrong. Only a tolerant test allows any.
    pub wrong: Vec<u64>,
    /// The distributions whose [budget](field@Promise::budget) ran out, so that the promise is without
    /// them, and the error that was measured under each.
    pub given_up: Vec<(Distribution, ErrorBound)>,
    /// Whether there was a test at all. If not, the rules are an exact result that rests on votes:
    /// see [`Outcome::at_risk`](crate::Outcome::at_risk).
    pub sampled: bool,
}

impl Acceptance {
    /// A test that met so many `wrong` sets under each distribution.
    pub(crate) fn new(mut promise: Promise, call: u64, samples: u64, wrong: Vec<u64>) -> Self {
        if promise.bound == Bound::Tolerant && wrong.iter().all(|&count| count == 0) {
            promise.bound = Bound::Classic;
        }
        Self {
            promise,
            call,
            samples,
            consistent: None,
            wrong,
            given_up: Vec::new(),
            sampled: true,
        }
    }
}

/// Answers equivalence queries by sampling, for any [`Oracle`].
///
/// Whatever hypotheses it is shown, the probability that it ever accepts one whose error exceeds ε
/// is at most δ.
#[derive(Clone, Debug)]
pub struct Sampler {
    promise: Promise,
    seed: u64,
    threads: usize,
    calls: u64,
    acceptance: Option<Acceptance>,
}

impl Sampler {
    /// A sampler that has not been called yet. It fails if the promise is out of range.
    pub fn new(promise: Promise, seed: u64) -> Result<Self> {
        promise.validate()?;
        Ok(Self { promise, seed, threads: 0, calls: 0, acceptance: None })
    }

    /// Sets the number of threads; 0, the default, means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Makes the next call. `None` accepts the hypothesis.
    pub fn counterexample(
        &mut self,
        oracle: &mut dyn Oracle,
        hypothesis: &Theory,
    ) -> Result<Option<Counterexample>> {
        if hypothesis.variables() != oracle.variables() {
            return Err(Error::Invalid(
                "the hypothesis and the oracle have different vocabularies".into(),
            ));
        }
        let mut team = Team::new(oracle, self.threads, &Cancel::new())?;
        let wrong_sets = self.call(&mut team, hypothesis, Validity::Unknown)?;
        Ok(wrong_sets.into_iter().next().filter(|_| self.acceptance.is_none()))
    }

    /// The last call, if it accepted its hypothesis.
    pub fn acceptance(&self) -> Option<&Acceptance> {
        self.acceptance.as_ref()
    }

    /// Numbers its calls after so many earlier ones.
    pub(crate) fn after_calls(self, calls: u64) -> Self {
        Self { calls, ..self }
    }

    /// How many calls were begun.
    pub(crate) fn calls(&self) -> u64 {
        self.calls
    }

    /// How many sets the next call draws at least from each distribution.
    pub(crate) fn next_samples(&self) -> u64 {
        self.promise.samples(self.calls + 1)
    }

    /// Leaves `distribution` out of all further calls.
    pub(crate) fn give_up(&mut self, distribution: &Distribution) {
        self.promise.distributions.retain(|own| own != distribution);
    }

    /// Records what was measured under a distribution that was given up before the last call.
    pub(crate) fn record(&mut self, distribution: Distribution, measured: ErrorBound) {
        if let Some(acceptance) = &mut self.acceptance {
            acceptance.given_up.push((distribution, measured));
        }
    }

    /// Makes the next call, and returns the wrong sets that it met. It may have
    /// [accepted](Self::acceptance) the hypothesis in spite of them.
    pub(crate) fn call(
        &mut self,
        team: &mut Team<'_>,
        hypothesis: &Theory,
        validity: Validity,
    ) -> Result<Vec<Counterexample>> {
        self.calls += 1;
        self.acceptance = None;
        let (promise, rule) = (&self.promise, StoppingRule::new(&self.promise, self.calls));
        let mut scans = Vec::new();
        for distribution in &promise.distributions {
            let generator = team.generator(distribution)?;
            let draws = Draws::new(self.seed, Purpose::Test, generator, self.calls);
            scans.push(Scan::new(hypothesis, validity, promise.guarantee, draws));
        }

        // All distributions draw equally many sets, so that one number tells how many were tested.
        let (mut samples, mut wrong_sets) = (0, Vec::new());
        while let needed = rule.needed(scans.iter().map(|scan| scan.wrong).max().unwrap_or(0))
            && needed > samples
        {
            samples = needed;
            for scan in &mut scans {
                while let Some(counterexample) = scan.next_wrong(team, samples)? {
                    wrong_sets.push(counterexample);
                    if rule.rejects(scan.wrong, scan.drawn) {
                        return Ok(wrong_sets);
                    }
                }
            }
        }

        let wrong = scans.iter().map(|scan| scan.wrong).collect();
        let consistent = scans.iter().map(|scan| scan.consistent).collect();
        self.acceptance = Some(Acceptance {
            // Only a strong test has asked the domain about that.
            consistent: (promise.guarantee == Guarantee::Strong).then_some(consistent),
            ..Acceptance::new(promise.clone(), self.calls, samples, wrong)
        });
        Ok(wrong_sets)
    }
}

impl Counts {
    pub(crate) fn of_samples(samples: u64, guarantee: Guarantee) -> Self {
        match guarantee {
            Guarantee::Weak => Self { samples, membership_queries: samples, ..Self::default() },
            Guarantee::Strong => Self { samples, closure_queries: samples, ..Self::default() },
        }
    }
}
