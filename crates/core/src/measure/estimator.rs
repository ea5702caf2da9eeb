//! Errors estimated on samples from a stream that no learner draws from.

use super::interval::interval;
use super::{ErrorBound, Errors, check_vocabulary};
use crate::draws::{Draws, Purpose};
use crate::sampling::{Probe, Validity, Verdict};
use crate::team::Team;
use crate::{Answer, Cancel, Distribution, Error, Guarantee, Oracle, Promise, Result, Theory};

/// Samples judged at once; it bounds the memory that their verdicts take.
const BATCH: u64 = 1 << 20;
/// Rules that are put to the oracle at once.
const RULES_PER_BATCH: usize = 64;
/// The first number of samples that [`Estimator::bound`] tries. Each next one is four times as large.
const FIRST_STAGE: u64 = 25;

/// Estimates errors by sampling. The result depends on the seed, and not on the threads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Estimator {
    samples: u64,
    confidence: f64,
    seed: u64,
    threads: usize,
    all_valid: bool,
    cancel: Cancel,
}

/// How many samples have shown each kind of error.
#[derive(Clone, Copy, Default)]
struct Hits {
    weak: u64,
    strong: u64,
}

impl Hits {
    fn of(self, guarantee: Guarantee) -> u64 {
        if guarantee == Guarantee::Weak { self.weak } else { self.strong }
    }
}

impl Estimator {
    /// Draws `samples` sets from each distribution, with seed 0, for a confidence of 95%.
    pub fn new(samples: u64) -> Self {
        Self {
            samples,
            confidence: 0.95,
            seed: 0,
            threads: 0,
            all_valid: false,
            cancel: Cancel::new(),
        }
    }

    /// Sets the probability with which one guarantee's intervals hold under all distributions.
    pub fn confidence(self, confidence: f64) -> Self {
        Self { confidence, ..self }
    }

    /// Sets the seed. Even a learner's own gives other samples than it saw.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets whether all rules are known to be valid, which saves asking about them.
    pub fn all_valid(self, all_valid: bool) -> Self {
        Self { all_valid, ..self }
    }

    /// Sets the signal that ends a measurement with [`Error::Cancelled`].
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The errors of `theory` under each of `distributions`, with Clopper–Pearson intervals.
    pub fn errors(
        &self,
        oracle: &mut dyn Oracle,
        theory: &Theory,
        distributions: &[Distribution],
    ) -> Result<Vec<Errors>> {
        let (mut team, validity) = self.prepare(oracle, theory)?;
        let risk = (1.0 - self.confidence) / distributions.len() as f64;
        let errors = |distribution: &Distribution| {
            let hits = self.count(&mut team, (theory, validity), distribution, 0..self.samples)?;
            let [weak, strong] =
                [hits.weak, hits.strong].map(|hits| interval(hits, self.samples, risk));
            Ok(Errors { distribution: distribution.clone(), weak, strong })
        };
        distributions.iter().map(errors).collect()
    }

    /// A bound on the error that `promise` is about, from as many of the samples as there is time
    /// for before the signal fires; `None` if that is too few.
    ///
    /// How far it gets may depend on the samples. So it goes in stages whose sizes are fixed
    /// beforehand, and the confidence covers all stages at once.
    pub fn bound(
        &self,
        oracle: &mut dyn Oracle,
        theory: &Theory,
        promise: &Promise,
    ) -> Result<Option<ErrorBound>> {
        let sizes = std::iter::successors(Some(FIRST_STAGE), |size| size.checked_mul(4));
        let stages: Vec<u64> = sizes.take_while(|&size| size <= self.samples).collect();
        // An interval spends half of its risk on the lower end, which is not used.
        let risk =
            2.0 * (1.0 - self.confidence) / (stages.len() * promise.distributions.len()) as f64;
        let mut bound = None;
        let mut measure = || {
            let (mut team, validity) = self.prepare(oracle, theory)?;
            let (mut drawn, mut wrong) = (0, vec![0; promise.distributions.len()]);
            for &samples in &stages {
                for (wrong, distribution) in wrong.iter_mut().zip(&promise.distributions) {
                    let hits =
                        self.count(&mut team, (theory, validity), distribution, drawn..samples)?;
                    *wrong += hits.of(promise.guarantee);
                }
                drawn = samples;
                let error_high =
                    interval(wrong.iter().copied().max().unwrap_or(0), samples, risk).high;
                bound = Some(ErrorBound { error_high, confidence: self.confidence, samples });
            }
            Ok(())
        };
        match measure() {
            Ok(()) | Err(Error::Cancelled) => Ok(bound),
            Err(error) => Err(error),
        }
    }

    /// A bound from all samples on the error of valid rules under one distribution.
    pub(crate) fn bound_under(
        &self,
        team: &mut Team<'_>,
        theory: &Theory,
        distribution: &Distribution,
        guarantee: Guarantee,
    ) -> Result<ErrorBound> {
        let Self { samples, confidence, .. } = *self;
        let hits = self.count(team, (theory, Validity::Proved), distribution, 0..samples)?;
        let error_high = interval(hits.of(guarantee), samples, 2.0 * (1.0 - confidence)).high;
        Ok(ErrorBound { error_high, confidence, samples })
    }

    fn prepare<'a>(
        &self,
        oracle: &'a mut dyn Oracle,
        theory: &Theory,
    ) -> Result<(Team<'a>, Validity)> {
        check_vocabulary(theory, oracle.variables())?;
        let in_range = self.confidence > 0.0 && self.confidence < 1.0;
        if !in_range || !(1..=Promise::MAX_SAMPLES).contains(&self.samples) {
            return Err(Error::Invalid("the samples or the confidence are out of range".into()));
        }
        let mut team = Team::new(oracle, self.threads, &self.cancel)?;
        if self.all_valid || theory.has_given() {
            return Ok((team, if self.all_valid { Validity::Proved } else { Validity::Unknown }));
        }
        let rules: Vec<_> = theory.rules().cloned().collect();
        let batches: Vec<_> = rules.chunks(RULES_PER_BATCH).collect();
        let invalid = team.filter_map(
            batches.len(),
            || (),
            |(), oracle, index| {
                let answers = oracle.implies_each(batches[index])?;
                Ok((!answers.iter().all(Answer::is_valid)).then_some(()))
            },
        )?;
        Ok((team, if invalid.is_empty() { Validity::Proved } else { Validity::Unknown }))
    }

    fn count(
        &self,
        team: &mut Team<'_>,
        (theory, validity): (&Theory, Validity),
        distribution: &Distribution,
        numbers: std::ops::Range<u64>,
    ) -> Result<Hits> {
        let draws = Draws::new(self.seed, Purpose::Measurement, team.generator(distribution)?, 0);
        let memory =
            || (draws.clone(), Probe::new(theory, validity, Guarantee::Strong, &self.cancel));
        let mut hits = Hits::default();
        for first in numbers.clone().step_by(BATCH as usize) {
            let size = BATCH.min(numbers.end - first) as usize;
            let wrong = team.filter_map(size, memory, |(draws, probe), oracle, index| {
                let verdict = probe.judge(oracle, draws, first + index as u64)?;
                Ok(matches!(verdict, Verdict::Differs(_)).then(|| probe.differs_weakly()))
            })?;
            hits.strong += wrong.len() as u64;
            hits.weak += wrong.into_iter().map(u64::from).sum::<u64>();
        }
        Ok(hits)
    }
}
