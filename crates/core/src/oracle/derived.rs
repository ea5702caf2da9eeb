//! The queries that follow from the implication query.

use super::{Answer, Oracle, Prefix};
use crate::{Error, Result, Rule, VarSet};

/// The most questions in one batch.
const LARGEST_BATCH: usize = 1024;

/// The model in an answer, once it is sure to refute `rule`: a wrong one could send a learner round
/// in circles.
fn model_in(answer: Answer, rule: &Rule, variables: usize) -> Result<Option<VarSet>> {
    match answer {
        Answer::Valid => Ok(None),
        Answer::Refuted(model) if model.variables() != variables => {
            Err(Error::oracle("its counterexample is a set over another vocabulary"))
        }
        Answer::Refuted(model) if !rule.is_refuted_by(&model) => {
            Err(Error::oracle(format!("its counterexample {model:?} does not refute {rule:?}")))
        }
        Answer::Refuted(model) => Ok(Some(model)),
    }
}

/// Asks for a counterexample to `rule`.
pub(crate) fn refute(oracle: &mut (impl Oracle + ?Sized), rule: &Rule) -> Result<Option<VarSet>> {
    model_in(oracle.implies(rule)?, rule, oracle.variables())
}

/// Asks in one batch for a counterexample to each of `rules`.
pub(crate) fn refute_each(
    oracle: &mut (impl Oracle + ?Sized),
    rules: &[Rule],
) -> Result<Vec<Option<VarSet>>> {
    let answers = oracle.implies_each(rules)?;
    if answers.len() != rules.len() {
        let (answers, questions) = (answers.len(), rules.len());
        return Err(Error::oracle(format!("it gave {answers} answers to {questions} questions")));
    }
    let variables = oracle.variables();
    answers.into_iter().zip(rules).map(|(answer, rule)| model_in(answer, rule, variables)).collect()
}

/// The `candidates` whose `question` is valid, up to the batch that finds `enough` of them. `sift`
/// takes out of a set the candidates that a model refutes.
///
/// A model can settle later questions of its own batch, which were then asked in vain. So batches
/// double while that does not happen, and halve when it does. A costly oracle gets one at a time.
fn valid_among(
    oracle: &mut (impl Oracle + ?Sized),
    mut candidates: VarSet,
    question: impl Fn(usize) -> Rule,
    sift: impl Fn(&mut VarSet, &VarSet),
    enough: usize,
) -> Result<Vec<usize>> {
    let largest = if oracle.is_costly() { 1 } else { LARGEST_BATCH };
    let (mut valid, mut size) = (Vec::new(), 1);
    while !candidates.is_empty() && valid.len() < enough {
        let batch: Vec<usize> = candidates.iter().take(size).collect();
        let questions: Vec<Rule> = batch.iter().map(|&variable| question(variable)).collect();
        let mut in_vain = false;
        for (variable, model) in batch.into_iter().zip(refute_each(oracle, &questions)?) {
            in_vain |= !candidates.contains(variable);
            candidates.remove(variable);
            match model {
                Some(model) => sift(&mut candidates, &model),
                None => valid.push(variable),
            }
        }
        size = if in_vain { size / 2 } else { largest.min(2 * size) };
    }
    Ok(valid)
}

/// What `set` implies beyond itself, or at least `enough` of that; `None` is false.
fn consequences(
    oracle: &mut (impl Oracle + ?Sized),
    set: &VarSet,
    enough: usize,
) -> Result<Option<Vec<usize>>> {
    let Some(mut heads) = refute(oracle, &Rule::conflict(set.iter()))? else { return Ok(None) };
    heads.subtract(set);
    let question = |head| Rule::new(set.iter(), [head]);
    valid_among(oracle, heads, question, VarSet::intersect_with, enough).map(Some)
}

pub(crate) fn is_member(oracle: &mut (impl Oracle + ?Sized), set: &VarSet) -> Result<bool> {
    Ok(consequences(oracle, set, 1)?.is_some_and(|heads| heads.is_empty()))
}

/// The membership query as the papers count it: it asks about false, and then, one at a time, about
/// each head that no model has refuted. The `models` are kept.
pub(crate) fn is_member_stepwise(
    oracle: &mut (impl Oracle + ?Sized),
    set: &VarSet,
    models: &mut Vec<VarSet>,
) -> Result<bool> {
    let Some(mut common) = refute(oracle, &Rule::conflict(set.iter()))? else { return Ok(false) };
    models.push(common.clone());
    while let Some(head) = first_outside(&common, set) {
        let Some(model) = refute(oracle, &Rule::new(set.iter(), [head]))? else { return Ok(false) };
        common.intersect_with(&model);
        models.push(model);
    }
    Ok(true)
}

pub(crate) fn close(oracle: &mut (impl Oracle + ?Sized), set: &mut VarSet) -> Result<bool> {
    let Some(heads) = consequences(oracle, set, usize::MAX)? else { return Ok(false) };
    set.extend(heads);
    Ok(true)
}

pub(crate) fn conflicts(
    oracle: &mut (impl Oracle + ?Sized),
    set: &VarSet,
    among: &VarSet,
) -> Result<VarSet> {
    let question = |variable| Rule::conflict(set.iter().chain([variable]));
    let conflicts = valid_among(oracle, among.clone(), question, VarSet::subtract, usize::MAX)?;
    Ok(VarSet::of(among.variables(), conflicts))
}

/// A candidate that the last model has needs no question.
pub(crate) fn compatible(
    oracle: &mut (impl Oracle + ?Sized),
    candidates: &mut dyn Iterator<Item = usize>,
    most: usize,
) -> Result<Vec<usize>> {
    let (mut kept, mut model) = (Vec::new(), VarSet::empty(0));
    while kept.len() < most
        && let Some(candidate) = candidates.next()
    {
        if !model.contains(candidate) {
            let together = Rule::conflict(kept.iter().copied().chain([candidate]));
            let Some(found) = refute(oracle, &together)? else { continue };
            model = found;
        }
        kept.push(candidate);
    }
    Ok(kept)
}

pub(crate) fn implied_by_prefixes(
    oracle: &mut (impl Oracle + ?Sized),
    chosen: &[usize],
    prefixes: &[Prefix<'_>],
) -> Result<Vec<(usize, usize)>> {
    let mut implied = Vec::new();
    for &Prefix { size, candidates } in prefixes {
        let heads = VarSet::of(oracle.variables(), candidates.iter().copied());
        let question = |head| Rule::new(chosen[..size].iter().copied(), [head]);
        let valid = valid_among(oracle, heads, question, VarSet::intersect_with, usize::MAX)?;
        implied.extend(
            candidates.iter().filter(|head| valid.contains(head)).map(|&head| (size, head)),
        );
    }
    Ok(implied)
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
