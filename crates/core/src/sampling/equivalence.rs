//! The sampling equivalence oracle (Angluin 1988; Borchmann, Hanika and Obiedkov 2020).
//!
//! Each call tests one fixed hypothesis on sets that nothing has seen before. Threads take blocks
//! of samples in order, and the counterexample with the lowest number wins, so their number and
//! timing do not show in the result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::probe::{Probe, Validity, Verdict};
use crate::draws::{Draws, Purpose};
use crate::team::Team;
use crate::{Cancel, Counterexample, Counts, Error, Guarantee, Oracle, Promise, Result, Theory};

/// Most calls end sooner than this, which is about what it takes to wake the other threads.
const HEAD_START: Duration = Duration::from_micros(100);

/// The call in which a [`Sampler`] found no counterexample.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Acceptance {
    /// What now holds of the hypothesis.
    pub promise: Promise,
    /// The number of the call, from 1.
    pub call: u64,
    /// How many sets it tested under each distribution.
    pub samples: u64,
    /// For each distribution, how many of them did not imply false. If few, the promise says little.
    /// A weak test does not ask the domain for that, and has no count.
    pub consistent: Option<Vec<u64>>,
    /// Whether there was a test at all. If not, the rules are an exact result that rests on votes:
    /// see [`Outcome::at_risk`](crate::Outcome::at_risk).
    pub sampled: bool,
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
        self.call(
            &mut Team::new(oracle, self.threads, &Cancel::new())?,
            hypothesis,
            Validity::Unknown,
        )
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

    /// How many sets the next call draws from each distribution.
    pub(crate) fn next_samples(&self) -> u64 {
        self.promise.samples(self.calls + 1)
    }

    pub(crate) fn call(
        &mut self,
        team: &mut Team<'_>,
        hypothesis: &Theory,
        validity: Validity,
    ) -> Result<Option<Counterexample>> {
        let (samples, guarantee) = (self.next_samples(), self.promise.guarantee);
        self.calls += 1;
        self.acceptance = None;
        let mut consistent = Vec::new();
        for &distribution in &self.promise.distributions {
            let scan = Scan {
                hypothesis,
                validity,
                guarantee,
                cancel: team.cancel.clone(),
                draws: Draws::new(
                    self.seed,
                    Purpose::Test,
                    team.generator(distribution)?,
                    self.calls,
                ),
                next: AtomicU64::new(0),
                end: AtomicU64::new(samples),
            };
            let found = scan.run(team)?;
            let drawn = found.counterexample.as_ref().map_or(samples, |(number, _)| number + 1);
            team.counts += Counts::of_samples(drawn, guarantee);
            let counted = found.drawing.iter().filter(|block| block.start < drawn);
            team.counts.drawing_queries += counted.map(|block| block.queries).sum::<u64>();
            if let Some((_, counterexample)) = found.counterexample {
                return Ok(Some(counterexample));
            }
            consistent.push(found.consistent);
        }
        self.acceptance = Some(Acceptance {
            promise: self.promise.clone(),
            call: self.calls,
            samples,
            // Only a strong test has shown that the rules and the domain agree on it.
            consistent: (guarantee == Guarantee::Strong).then_some(consistent),
            sampled: true,
        });
        Ok(None)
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

/// The search for the first counterexample among one distribution's samples.
struct Scan<'a> {
    hypothesis: &'a Theory,
    validity: Validity,
    guarantee: Guarantee,
    cancel: Cancel,
    draws: Draws,
    next: AtomicU64,
    /// Samples from here on do not matter. It drops to each counterexample that is found.
    end: AtomicU64,
}

#[derive(Default)]
struct Found {
    counterexample: Option<(u64, Counterexample)>,
    consistent: u64,
    drawing: Vec<Drawing>,
}

/// What it took to draw a block of samples. One that starts before the first counterexample is
/// whole or ends with it, so these add up to what one thread would have asked.
struct Drawing {
    start: u64,
    queries: u64,
}

impl Scan<'_> {
    fn run(&self, team: &mut Team<'_>) -> Result<Found> {
        let until = team.has_helpers().then(|| Instant::now() + HEAD_START);
        let mut all = team.alone(|oracle| self.work(oracle, until))?;
        if self.next.load(Relaxed) < self.end.load(Relaxed) {
            for share in team.together(|oracle| self.work(oracle, None)) {
                let share = share?;
                all.consistent += share.consistent;
                all.drawing.extend(share.drawing);
                let both = all.counterexample.into_iter().chain(share.counterexample);
                all.counterexample = both.min_by_key(|&(number, _)| number);
            }
        }
        Ok(all)
    }

    fn work(&self, oracle: &mut dyn Oracle, until: Option<Instant>) -> Result<Found> {
        let mut probe = Probe::new(self.hypothesis, self.validity, self.guarantee, &self.cancel);
        let (mut draws, mut found) = (self.draws.clone(), Found::default());
        let mut is_done = false;
        while !is_done && until.is_none_or(|until| Instant::now() < until) {
            self.cancel.check()?;
            // Blocks grow, so that little is drawn in vain and threads rarely meet at the counter.
            let size = (self.next.load(Relaxed) / 16).clamp(1, 2048);
            let start = self.next.fetch_add(size, Relaxed);
            for number in start..start + size {
                is_done = number >= self.end.load(Relaxed);
                if is_done {
                    break;
                }
                let verdict = probe.judge(oracle, &mut draws, number);
                match verdict.inspect_err(|_| self.end.store(0, Relaxed))? {
                    Verdict::Agrees { consistent } => found.consistent += u64::from(consistent),
                    Verdict::Differs(counterexample) => {
                        self.end.fetch_min(number, Relaxed);
                        found.counterexample = Some((number, counterexample));
                        is_done = true;
                        break;
                    }
                }
            }
            if let queries @ 1.. = draws.take_queries() {
                found.drawing.push(Drawing { start, queries });
            }
        }
        Ok(found)
    }
}
