//! When a test has seen enough. docs/theory.md has the proof.
//!
//! The tolerant test bets that the error is below ε. Its *wealth* starts at 1, halves with each wrong
//! set, and grows by (1 − ε/2) / (1 − ε) with each right one. At an error of ε or more that is no
//! favourable bet, so by Ville's inequality the wealth reaches w with probability at most 1/w.

use std::f64::consts::LN_2;

use crate::{Bound, Promise};

/// The share of δ that the classic tests leave unused.
const SPARE: f64 = 0.4;
/// The test gives up below this wealth, or if it needs this many times the classic number of sets.
const LEAST_WEALTH: f64 = 1.0 / 16.0;
const MOST_ROUNDS: u64 = 16;

pub(super) struct StoppingRule {
    is_tolerant: bool,
    /// The sets that are enough if none is wrong.
    least: u64,
    /// The logarithms of what a right set multiplies the wealth by, and of the wealth that accepts.
    gain: f64,
    goal: f64,
}

impl StoppingRule {
    /// The rule of the test number `call`, from 1.
    pub(super) fn new(promise: &Promise, call: u64) -> Self {
        let (i, epsilon) = (call as f64, promise.epsilon);
        Self {
            is_tolerant: promise.bound == Bound::Tolerant,
            least: promise.samples(call),
            gain: libm::log1p(-epsilon / 2.0) - libm::log1p(-epsilon),
            goal: libm::log(i * (i + 1.0) / SPARE) - libm::log(promise.delta),
        }
    }

    /// The fewest sets that accept the hypothesis if `wrong` of them are wrong.
    pub(super) fn needed(&self, wrong: u64) -> u64 {
        if wrong == 0 {
            return self.least;
        }
        let right = ((self.goal + wrong as f64 * LN_2) / self.gain).ceil() as u64;
        right.saturating_add(wrong).max(self.least)
    }

    /// Whether to give up after `drawn` sets, of which `wrong` were wrong, the last among them.
    pub(super) fn rejects(&self, wrong: u64, drawn: u64) -> bool {
        let wealth = (drawn - wrong) as f64 * self.gain - wrong as f64 * LN_2;
        !self.is_tolerant
            || wealth < libm::log(LEAST_WEALTH)
            || self.needed(wrong) > self.least.saturating_mul(MOST_ROUNDS)
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    /// The exact probability that a test accepts a hypothesis with this `error`.
    fn chance(rule: &StoppingRule, error: f64) -> f64 {
        // By the number of wrong sets: the probability that the test is still running.
        let (mut running, mut accepted) = (vec![1.0], 0.0);
        for drawn in 1..=rule.least * MOST_ROUNDS {
            running.push(0.0);
            for wrong in (0..running.len()).rev() {
                let goes_on = wrong > 0 && !rule.rejects(wrong as u64, drawn);
                let after_miss = if goes_on { running[wrong - 1] * error } else { 0.0 };
                running[wrong] = running[wrong] * (1.0 - error) + after_miss;
                if drawn >= rule.needed(wrong as u64) {
                    accepted += std::mem::take(&mut running[wrong]);
                }
            }
            while running.last() == Some(&0.0) {
                running.pop();
            }
        }
        accepted
    }

    #[test]
    fn all_tests_together_accept_an_error_of_epsilon_with_probability_at_most_delta() {
        for (epsilon, delta) in iproduct!([0.02, 0.05, 0.3, 0.9], [0.001, 0.05, 0.5, 0.99]) {
            let promise = Promise::new(epsilon, delta).bound(Bound::Tolerant);
            let mut sum = 0.0;
            for call in 1..=8 {
                let (i, chance) =
                    (call as f64, chance(&StoppingRule::new(&promise, call), epsilon));
                let allowed = 0.4 * delta / (i * (i + 1.0)) + (-i).exp() * delta.powf(1.44);
                assert!(chance <= allowed, "{epsilon} {delta} {call}: {chance}");
                sum += chance;
            }
            assert!(sum <= delta);
        }
    }

    #[test]
    fn half_of_epsilon_mostly_passes_where_the_classic_test_mostly_fails() {
        let at_half =
            |bound| chance(&StoppingRule::new(&Promise::default().bound(bound), 1), 0.025);
        assert!(at_half(Bound::Tolerant) > 0.9 && at_half(Bound::Classic) < 0.07);
    }
}
