//! The `closure` learner. Every rule that it holds is valid, so each counterexample is a set whose
//! closure under the rules is too small, and it only ever has to add.

mod complete;
mod generalize;
mod literal_pairs;
mod pairs;
mod practice;
mod premise_index;
mod primes;
mod short;
mod singles;

use generalize::Generalizer;
use practice::Practice;
use premise_index::PremiseIndex;

use short::ShortClauses;

use super::{Event, Goal, Phase, Run};
use crate::sampling::Validity;
use crate::{Counterexample, Error, Oracle, Result};

pub(super) fn learn(run: &mut Run<'_>) -> Result<()> {
    let costly = run.team.lead().is_costly();
    let literals = if costly { 0 } else { run.settings.complete };
    run.add_known_rules(|_| true)?;
    if !costly && run.can_tabulate() {
        return tabulate(run);
    }
    complete::add_short_clauses(run, literals)?;
    refine(run, literals)
}

/// Learns from counterexamples until there is none. All closures of sets smaller than `known_below`
/// must be right.
pub(super) fn refine(run: &mut Run<'_>, known_below: usize) -> Result<()> {
    let (costly, short) =
        (run.team.lead().is_costly(), ShortClauses::new(run.team.variables(), known_below));
    let (mut generalizer, mut premises) = (Generalizer::new(&short), PremiseIndex::new(short));
    let mut practices = Practice::of(&run.settings.promise);
    let mut asked = None;
    loop {
        if let (Goal::Approximate(sampler), false) = (&run.goal, costly) {
            let test_size = sampler.next_samples();
            for practice in &mut practices {
                practice.until_ready(run, &mut premises, test_size)?;
            }
        }
        let since = asked.replace(run.hypothesis.next_id());
        let negative = match run.equivalence_query_since(Validity::Proved, since)? {
            None => return Ok(()),
            Some(Counterexample::Negative(set)) => set,
            Some(Counterexample::Positive(_)) => return Err(inconsistent()),
        };

        let mut missing =
            generalizer.generalize(&run.hypothesis, &mut run.team.lead(), &negative)?;
        if missing.is_none() {
            return Err(inconsistent());
        }
        while let Some(new) = missing {
            premises.record(&mut run.hypothesis, &mut run.team.lead(), new)?;
            missing = generalizer.generalize(&run.hypothesis, &mut run.team.lead(), &negative)?;
        }
    }
}

/// Reads the envelope over a few literals off the truth table, which needs no equivalence query.
fn tabulate(run: &mut Run<'_>) -> Result<()> {
    let Run { hypothesis, team, observer, complete_literals, .. } = run;
    let (cancel, total) = (team.cancel.clone(), hypothesis.variables() as u64 / 2);
    hypothesis.add_primes(&mut team.lead(), &cancel, |hypothesis, literals| {
        *complete_literals = literals;
        let phase = Phase::Complete { done: literals as u64, total };
        observer(Event::Progress { phase, rules: hypothesis.len() });
    })
}

pub(super) fn learn_bounded(run: &mut Run<'_>, literals: usize) -> Result<()> {
    run.add_known_rules(|rule| rule.literals() <= literals)?;
    complete::add_short_clauses(run, literals)
}

fn inconsistent() -> Error {
    Error::oracle("its answers contradict each other")
}
