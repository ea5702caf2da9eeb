//! The `closure` learner. Every rule that it holds is valid, so each counterexample is a set whose
//! closure under the rules is too small, and it only ever has to add.

mod budget;
mod complete;
mod generalize;
mod literal_pairs;
mod pairs;
mod practice;
mod premise_index;
mod primes;
mod short;
mod singles;

use budget::Budget;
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
    let mut practices = if costly { Vec::new() } else { Practice::of(&run.settings.promise) };
    let (budget, mut given_up, mut asked) = (Budget::new(run), Vec::new(), None);
    loop {
        for mut practice in std::mem::take(&mut practices) {
            if practice.until_ready(run, &mut premises, &budget)? {
                practices.push(practice);
            } else if let Goal::Approximate(sampler) = &mut run.goal {
                given_up
                    .extend(practice.distributions.into_iter().inspect(|own| sampler.give_up(own)));
            }
        }
        let since = asked.replace(run.hypothesis.next_id());
        let reply = run.equivalence_query_since(Validity::Proved, since)?;
        // Valid rules never raise the error, so a test that has accepted may teach too.
        for (place, counterexample) in reply.counterexamples.iter().enumerate() {
            let Counterexample::Negative(set) = counterexample else { return Err(inconsistent()) };
            let mut has_taught = false;
            while let Some(missing) =
                generalizer.generalize(&run.hypothesis, &mut run.team.lead(), set)?
            {
                premises.record(&mut run.hypothesis, &mut run.team.lead(), missing)?;
                has_taught = true;
            }
            if place == 0 && !has_taught {
                return Err(inconsistent());
            }
        }
        if reply.accepts {
            return given_up
                .into_iter()
                .try_for_each(|distribution| budget::measure(run, distribution));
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
