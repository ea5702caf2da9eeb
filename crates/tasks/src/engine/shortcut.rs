//! Sampling that turns to a domain's exact basis when that is the cheaper way.
//!
//! Nothing tells beforehand which is. So the learner starts, and while it is far from its goal, the
//! direct method now and then gets a share of the work done so far. If that is enough, the learner goes
//! on from the exact basis, which owes nothing to any sample, and tests it like any other rules.
//! Otherwise its run is unchanged.

use std::time::Duration;

use hornpac_core::{Event, Failure, Outcome, Phase};

use crate::domain::{BasisRequest, Domain, Effort};
use crate::engine::Plan;

/// The first attempt is made when the learner has this many rules.
const FIRST_ATTEMPT: usize = 256;
/// After so many rejections, and each time that doubles, the learner counts as far from its goal.
const FIRST_REJECTIONS: u64 = 4;
/// No attempt takes more steps than this, which is about a minute.
const MOST_STEPS: u64 = 1 << 33;

/// The steps that an attempt may take. Each rule costs the learner more than the one before.
fn steps(rules: usize) -> u64 {
    let rules = rules as u64;
    rules.saturating_mul(256 + rules / 2).min(MOST_STEPS)
}

pub(crate) fn learn(
    plan: &Plan,
    domain: &dyn Domain,
    mut observer: impl FnMut(Event<'_>),
) -> Result<Outcome, Failure> {
    let (mut oracle, switch) = (domain.oracle()?, plan.cancel.delayed(Duration::ZERO));
    let (mut next_attempt, mut rejections, mut spent, mut basis) = (FIRST_ATTEMPT, 0u64, 0, None);
    let watch = |event: Event<'_>| {
        observer(event);
        let wanted = match event {
            // With an error above ε, most of the learner's work is still to come.
            Event::Progress { phase: Phase::Practice { error, .. }, rules, .. }
                if rules >= next_attempt && error > plan.promise.epsilon =>
            {
                next_attempt = 2 * rules;
                steps(rules)
            }
            Event::EquivalenceQuery { hypothesis, counterexample: Some(_), .. }
                if hypothesis.len() >= FIRST_ATTEMPT =>
            {
                rejections += 1;
                let is_due = rejections >= FIRST_REJECTIONS && rejections.is_power_of_two();
                if is_due {
                    steps(hypothesis.len()).saturating_mul(rejections).min(MOST_STEPS)
                } else {
                    0
                }
            }
            _ => 0,
        };
        if wanted > spent && basis.is_none() {
            spent = wanted;
            let request = BasisRequest { steps: Some(wanted), ..plan.request(Effort::Unlimited) };
            basis = domain.basis(&request).filter(Outcome::is_envelope);
            if basis.is_some() {
                switch.request();
            }
        }
    };
    let first = plan.learner().cancel(switch.clone()).observe(watch).learn(oracle.as_mut())?;
    let Some(Outcome { theory, form, .. }) = basis else { return Ok(first) };

    let rules = theory.len();
    let count_on = |mut event: Event<'_>| {
        if let Event::EquivalenceQuery { counts, .. } = &mut event {
            *counts += first.counts;
        }
        observer(event);
    };
    let learner = plan.learner().complete(0).start_from(theory);
    let mut outcome = learner.observe(count_on).learn(oracle.as_mut())?;
    outcome.counts += first.counts;
    outcome.tests = outcome.tests.max(first.tests);
    outcome.complete_literals = outcome.complete_literals.max(first.complete_literals);
    outcome.form = form.filter(|_| outcome.theory.len() == rules);
    Ok(outcome)
}
