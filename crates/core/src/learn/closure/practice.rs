//! Learning from samples between equivalence queries, which keeps the number of those small.
//!
//! Threads generalize a batch of samples against one fixed hypothesis, and the rules are recorded in
//! drawing order. A batch's size depends only on earlier results.

use std::collections::VecDeque;

use super::budget::{Budget, Work};
use super::generalize::Generalizer;
use super::premise_index::PremiseIndex;
use crate::draws::{Draws, Purpose};
use crate::learn::{Goal, Phase, Run};
use crate::sampling::{Probe, Validity, Verdict};
use crate::{Bound, Counts, Distribution, Guarantee, Promise, Result};

/// Batches aim at this many rules: enough to keep threads busy, too few for many to be the same.
const RULES_PER_BATCH: u64 = 64;
const SMALLEST_BATCH: u64 = 8;
const LARGEST_BATCH: u64 = 1 << 20;
/// The error is estimated over this many times the size of the coming test.
const WINDOW: u64 = 4;
/// With this many errors in the window, a test that allows no wrong set passes about one time in five.
const TOLERATED: u64 = 6;
/// With this many, the error is about as small as after such a test.
const FEW: u64 = 4;

struct Batch {
    size: u64,
    errors: u64,
    /// A wrong set gives one rule, and a wrong chain can give several.
    rules: u64,
}

/// Practice on some distributions, with as many sets from each.
pub(super) struct Practice {
    pub(super) distributions: Vec<Distribution>,
    batches: u64,
    work: Work,
    /// The latest first.
    recent: VecDeque<Batch>,
}

impl Practice {
    /// The errors under a guided distribution fade far more slowly than those under the others, and its
    /// draws cost more, so each is practised apart.
    pub(super) fn of(promise: &Promise) -> Vec<Self> {
        let (guided, others): (Vec<_>, Vec<_>) =
            promise.distributions.iter().cloned().partition(Distribution::is_guided);
        let practice = |distributions| Self {
            distributions,
            batches: 0,
            work: Work::default(),
            recent: VecDeque::new(),
        };
        let queues = [others].into_iter().chain(guided.into_iter().map(|own| vec![own]));
        queues.filter(|queue| !queue.is_empty()).map(practice).collect()
    }

    /// Practises until the next test is likely to pass. Returns `false` if its budget runs out before.
    pub(super) fn until_ready(
        &mut self,
        run: &mut Run<'_>,
        premises: &mut PremiseIndex,
        budget: &Budget,
    ) -> Result<bool> {
        let Goal::Approximate(sampler) = &run.goal else { return Ok(true) };
        let (test_size, promise) = (sampler.next_samples(), &run.settings.promise);
        let guided =
            self.distributions.iter().find(|own| own.is_guided()).map(Distribution::family);
        let (epsilon, spent) = (promise.epsilon, |work| guided.and(budget.spent(work)));
        loop {
            if spent(self.work).is_some_and(|share| share > 1.0) {
                return Ok(false);
            }
            let size = match self.recent.front() {
                None => SMALLEST_BATCH,
                Some(last) => (last.size * RULES_PER_BATCH / last.rules.max(1)).min(2 * last.size),
            };
            let size = size.min(test_size).clamp(SMALLEST_BATCH, LARGEST_BATCH);
            let batch = self.practise(run, premises, size)?;
            self.work.rules += batch.rules;
            if self.distributions == [Distribution::Clicks] {
                self.work.configurations += size;
            }
            self.recent.push_front(batch);

            let (mut drawn, mut errors) = (0, 0);
            self.recent.retain(|batch| {
                let in_window = drawn < WINDOW * test_size;
                if in_window {
                    (drawn, errors) = (drawn + batch.size, errors + batch.errors);
                }
                in_window
            });
            let error = (errors as f64 / drawn as f64).min(1.0);
            let spent = spent(self.work).map(|share| share.min(1.0));
            run.report(Phase::Practice { error, epsilon, guided, spent });
            let clean: u64 = self
                .recent
                .iter()
                .take_while(|batch| batch.errors == 0)
                .map(|batch| batch.size)
                .sum();
            let is_full = drawn >= WINDOW * test_size;
            let is_ready = if promise.bound != Bound::Tolerant {
                clean >= test_size || (is_full && errors <= TOLERATED)
            } else if budget.is_cheap(self.work) {
                // A long practice meets a lucky streak, and no failing test is going to make up for it.
                let streak = if drawn - clean < test_size { test_size } else { 2 * test_size };
                clean >= streak || (is_full && errors <= FEW)
            } else {
                clean >= test_size || (is_full && error <= epsilon / 2.0)
            };
            if is_ready {
                return Ok(true);
            }
        }
    }

    /// Learns from `size` sets of each distribution.
    fn practise(
        &mut self,
        run: &mut Run<'_>,
        premises: &mut PremiseIndex,
        size: u64,
    ) -> Result<Batch> {
        self.batches += 1;
        let (settings, short) = (run.settings, &premises.short_clauses().clone());
        let (guarantee, mut batch) =
            (settings.promise.guarantee, Batch { size, errors: 0, rules: 0 });
        let seed = settings.seed_of_draws();
        for distribution in &self.distributions {
            let (generator, hypothesis) = (run.team.generator(distribution)?, &run.hypothesis);
            let memory = || {
                let draws = Draws::new(seed, Purpose::Practice, generator.clone(), self.batches);
                let probe = Probe::new(hypothesis, Validity::Proved, guarantee, &settings.cancel);
                (draws, probe, Generalizer::new(short))
            };
            let found = run.team.filter_map(
                size as usize,
                memory,
                |(draws, probe, generalizer), oracle, number| {
                    // Samples are counted below, whether or not they reach the oracle.
                    let rules = if guarantee == Guarantee::Strong
                        && let Some(steps) = draws.steps(number as u64, oracle)?
                    {
                        let gaps = probe.gaps(oracle.oracle, steps)?;
                        generalizer.close_gaps(hypothesis, oracle, probe.members(), &gaps)?
                    } else if let Verdict::Differs(_) =
                        probe.judge(oracle.oracle, draws, number as u64)?
                    {
                        Vec::from_iter(generalizer.generalize(
                            hypothesis,
                            oracle,
                            probe.sample(),
                        )?)
                    } else {
                        Vec::new()
                    };
                    oracle.counts.drawing_queries += draws.take_queries();
                    Ok((!rules.is_empty()).then_some(rules))
                },
            )?;
            run.team.counts += Counts::of_samples(size, guarantee);
            batch.errors += found.len() as u64;
            for missing in found.into_iter().flatten() {
                batch.rules += 1;
                premises.record(&mut run.hypothesis, &mut run.team.lead(), missing)?;
            }
        }
        Ok(batch)
    }
}
