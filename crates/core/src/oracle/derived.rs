//! The queries that follow from the implication query.

use super::{Answer, Oracle};
use crate::{Error, Result, Rule, VarSet};

/// Asks for a counterexample to `rule`, and makes sure that it is one: a wrong one could send a
/// learner round in circles.
pub(crate) fn refute(oracle: &mut (impl Oracle + ?Sized), rule: &Rule) -> Result<Option<VarSet>> {
    match oracle.implies(rule)? {
        Answer::Valid => Ok(None),
        Answer::Refuted(model) if model.variables() != oracle.variables() => {
            Err(Error::oracle("its counterexample is a set over another vocabulary"))
        }
        Answer::Refuted(model) if !rule.is_refuted_by(&model) => {
            Err(Error::oracle(format!("its counterexample {model:?} does not refute {rule:?}")))
        }
        Answer::Refuted(model) => Ok(Some(model)),
    }
}

/// Asks about false, then about each head that no model has refuted. `seen` gets the models.
pub(crate) fn is_member(
    oracle: &mut (impl Oracle + ?Sized),
    set: &VarSet,
    mut seen: impl FnMut(&VarSet),
) -> Result<bool> {
    let Some(mut common) = refute(oracle, &Rule::conflict(set.iter()))? else { return Ok(false) };
    seen(&common);
    while let Some(head) = first_outside(&common, set) {
        let Some(model) = refute(oracle, &Rule::new(set.iter(), [head]))? else { return Ok(false) };
        seen(&model);
        common.intersect_with(&model);
    }
    Ok(true)
}

pub(crate) fn close(oracle: &mut (impl Oracle + ?Sized), set: &mut VarSet) -> Result<bool> {
    let premise: Vec<usize> = set.iter().collect();
    let Some(mut common) = refute(oracle, &Rule::conflict(set.iter()))? else { return Ok(false) };
    while let Some(head) = first_outside(&common, set) {
        match refute(oracle, &Rule::new(premise.iter().copied(), [head]))? {
            Some(model) => common.intersect_with(&model),
            None => set.extend([head]),
        }
    }
    Ok(true)
}

pub(crate) fn conflicts(
    oracle: &mut (impl Oracle + ?Sized),
    set: &VarSet,
    among: &VarSet,
) -> Result<VarSet> {
    let mut conflicts = among.clone();
    for variable in among.iter() {
        if conflicts.contains(variable)
            && let Some(model) = refute(oracle, &Rule::conflict(set.iter().chain([variable])))?
        {
            conflicts.subtract(&model);
        }
    }
    Ok(conflicts)
}

/// Drops runs of variables that double in length while that succeeds. The result is that of
/// dropping them one by one, since a run can go exactly when each of its variables can in turn.
pub(crate) fn minimal_premise(
    oracle: &mut (impl Oracle + ?Sized),
    premise: &[usize],
    head: Option<usize>,
) -> Result<Vec<usize>> {
    let (mut needed, mut untried, mut run) = (Vec::new(), premise, 1);
    while let [first, after_first @ ..] = untried {
        let rest = &untried[run.min(untried.len())..];
        if oracle.implies(&Rule::clause(needed.iter().chain(rest).copied(), head))?.is_valid() {
            (untried, run) = (rest, rest.len().min(2 * run));
        } else if run > 1 {
            run /= 2;
        } else {
            needed.push(*first);
            untried = after_first;
        }
    }
    Ok(needed)
}

pub(crate) fn first_outside(set: &VarSet, other: &VarSet) -> Option<usize> {
    set.difference(other).next()
}
