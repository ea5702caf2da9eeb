//! The `closure` learner. Every rule that it holds is valid, so each counterexample is a set whose
//! closure under the rules is too small, and it only ever has to add.

mod complete;
mod lesson;
mod notebook;
mod pairs;
mod practice;

use lesson::Student;
use notebook::Notebook;
use practice::Practice;

use super::{Goal, Run};
use crate::sampling::Validity;
use crate::{Counterexample, Error, Oracle, Result, Rule};

pub(super) fn learn(run: &mut Run<'_>) -> Result<()> {
    let costly = run.team.lead().is_costly();
    let literals = if costly { 0 } else { run.settings.complete };
    if run.settings.initial_rules {
        run.hypothesis.extend(run.team.lead().known_rules());
    }
    complete::add_short_clauses(run, literals)?;

    let mut notebook = Notebook::new(run.team.variables(), literals);
    let mut practice = Practice::default();
    loop {
        if let (Goal::Approximate(sampler), false) = (&run.goal, costly) {
            let test_size = sampler.next_samples();
            practice.until_ready(run, &mut notebook, test_size)?;
        }
        let negative = match run.equivalence_query(Validity::Proved)? {
            None => return Ok(()),
            Some(Counterexample::Negative(set)) => set,
            Some(Counterexample::Positive(_)) => return Err(inconsistent()),
        };
        let mut student = Student::new(run.team.variables(), literals);
        let mut lesson = student.study(&run.hypothesis, &mut run.team.lead(), &negative)?;
        if lesson.is_none() {
            return Err(inconsistent());
        }
        while let Some(new) = lesson {
            notebook.record(&mut run.hypothesis, &mut run.team.lead(), new)?;
            lesson = student.study(&run.hypothesis, &mut run.team.lead(), &negative)?;
        }
    }
}

pub(super) fn learn_bounded(run: &mut Run<'_>, literals: usize) -> Result<()> {
    if run.settings.initial_rules {
        let is_short = |rule: &Rule| rule.literals() <= literals;
        run.hypothesis.extend(run.team.lead().known_rules().into_iter().filter(is_short));
    }
    complete::add_short_clauses(run, literals)
}

fn inconsistent() -> Error {
    Error::oracle("its answers contradict each other")
}
