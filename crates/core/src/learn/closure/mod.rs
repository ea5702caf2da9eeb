//! The `closure` learner. Every rule that it holds is valid, so each counterexample is a set whose
//! closure under the rules is too small, and it only ever has to add.

mod complete;
mod generalize;
mod pairs;
mod practice;
mod premise_index;

use generalize::Generalizer;
use practice::Practice;
use premise_index::PremiseIndex;

use super::{Goal, Run};
use crate::sampling::Validity;
use crate::{Counterexample, Error, Oracle, Result};

pub(super) fn learn(run: &mut Run<'_>) -> Result<()> {
    let costly = run.team.lead().is_costly();
    let literals = if costly { 0 } else { run.settings.complete };
    run.add_known_rules(|_| true);
    complete::add_short_clauses(run, literals)?;

    let mut premises = PremiseIndex::new(run.team.variables(), literals);
    let mut practice = Practice::default();
    loop {
        if let (Goal::Approximate(sampler), false) = (&run.goal, costly) {
            let test_size = sampler.next_samples();
            practice.until_ready(run, &mut premises, test_size)?;
        }
        let negative = match run.equivalence_query(Validity::Proved)? {
            None => return Ok(()),
            Some(Counterexample::Negative(set)) => set,
            Some(Counterexample::Positive(_)) => return Err(inconsistent()),
        };
        let mut generalizer = Generalizer::new(run.team.variables(), literals);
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

pub(super) fn learn_bounded(run: &mut Run<'_>, literals: usize) -> Result<()> {
    run.add_known_rules(|rule| rule.literals() <= literals);
    complete::add_short_clauses(run, literals)
}

fn inconsistent() -> Error {
    Error::oracle("its answers contradict each other")
}
