//! Errors estimated on samples from a stream that no learner draws from.

use super::interval::interval;
use super::{Errors, check_vocabulary};
use crate::draws::{Draws, Purpose};
use crate::sampling::{Probe, Validity, Verdict};
use crate::team::Team;
use crate::{Answer, Cancel, Distribution, Error, Guarantee, Oracle, Promise, Result, Theory};

/// Samples judged at once; it bounds the memory that their verdicts take.
const BATCH: u64 = 1 << 20;
/// Rules that are put to the oracle at once.
const RULES_PER_BATCH: usize = 64;

/// Estimates errors by sampling. The result depends on the seed, and not on the threads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Estimator {
    samples: u64,
    confidence: f64,
    seed: u64,
    threads: usize,
    cancel: Cancel,
}

impl Estimator {
    /// Draws `samples` sets from each distribution, with seed 0, for a confidence of 95%.
    pub fn new(samples: u64) -> Self {
        Self { samples, confidence: 0.95, seed: 0, threads: 0, cancel: Cancel::new() }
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
        check_vocabulary(theory, oracle.variables())?;
        let in_range = self.confidence > 0.0 && self.confidence < 1.0;
        if !in_range || !(1..=Promise::MAX_SAMPLES).contains(&self.samples) {
            return Err(Error::Invalid("the samples or the confidence are out of range".into()));
        }
        let mut team = Team::new(oracle, self.threads, &self.cancel)?;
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
        let validity = if invalid.is_empty() { Validity::Proved } else { Validity::Unknown };

        let risk = (1.0 - self.confidence) / distributions.len() as f64;
        let errors = |&distribution: &Distribution| {
            let draws =
                Draws::new(self.seed, Purpose::Measurement, team.generator(distribution)?, 0);
            let memory =
                || (draws.clone(), Probe::new(theory, validity, Guarantee::Strong, &self.cancel));
            let (mut weak, mut strong) = (0, 0);
            for first in (0..self.samples).step_by(BATCH as usize) {
                let size = BATCH.min(self.samples - first) as usize;
                let wrong = team.filter_map(size, memory, |(draws, probe), oracle, index| {
                    let verdict = probe.judge(oracle, draws, first + index as u64)?;
                    Ok(matches!(verdict, Verdict::Differs(_)).then(|| probe.differs_weakly()))
                })?;
                strong += wrong.len() as u64;
                weak += wrong.into_iter().map(u64::from).sum::<u64>();
            }
            let [weak, strong] = [weak, strong].map(|hits| interval(hits, self.samples, risk));
            Ok(Errors { distribution, weak, strong })
        };
        distributions.iter().map(errors).collect()
    }
}
