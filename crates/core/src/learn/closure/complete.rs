//! Finding every valid Horn clause up to a given length, shortest first.

use itertools::Itertools;

use super::literal_pairs;
use super::pairs;
use crate::learn::{Event, Phase, Run};
use crate::theory::Chainer;
use crate::{Oracle, Result, Rule, VarSet};

/// Premises asked about at once. Between such batches the rules are saved and progress is shown.
const BATCH: usize = 256;

/// Makes the hypothesis entail every valid Horn clause of at most `literals` literals.
pub(super) fn add_short_clauses(run: &mut Run<'_>, literals: usize) -> Result<()> {
    if literals == 0 {
        return Ok(());
    }
    if run.has_all_rules {
        run.complete_literals = literals;
        return Ok(());
    }
    let nothing = VarSet::empty(run.team.variables());
    let Some(always) = run.team.lead().closure(&nothing)? else {
        run.hypothesis.push(Rule::conflict([]));
        return Ok(());
    };
    run.add_new([Rule::new([], always.iter())])?;
    let mut open = always.complement();
    let has_negations = run.hypothesis.has_negations();
    let dead = if has_negations {
        VarSet::of(open.variables(), always.iter().map(|literal| run.hypothesis.opposite(literal)))
    } else {
        run.team.lead().conflicts(&nothing, &open)?
    };
    run.add_new(dead.iter().map(|variable| Rule::conflict([variable])))?;
    open.subtract(&dead);
    run.complete_literals = 1;
    if literals == 1 {
        return Ok(());
    }
    let (threads, rules) = (run.team.threads(), run.hypothesis.len());
    run.team.lead().prepare_pairs(threads, &mut |done, total| {
        (run.observer)(Event::Progress { phase: Phase::Pairs { done, total }, rules });
    })?;
    let representatives = if has_negations {
        literal_pairs::add_pairs(run, &open).map(|()| open.iter().collect())?
    } else {
        pairs::add_pairs(run, &always, &open)?
    };
    run.complete_literals = 2;
    for size in 2..literals.min(representatives.len() + 1) {
        add_premises_of_size(run, &representatives, size)?;
        run.complete_literals = size + 1;
    }
    Ok(())
}

/// Adds what each set of `size` of the `variables` implies, and what it excludes.
fn add_premises_of_size(run: &mut Run<'_>, variables: &[usize], size: usize) -> Result<()> {
    let n = run.team.variables();
    let total = (0..size).map(|i| (variables.len() - i) as f64 / (i + 1) as f64).product::<f64>();
    let mut done = 0;
    for batch in &variables.iter().copied().combinations(size).chunks(BATCH) {
        let (premises, hypothesis) = (batch.collect_vec(), &run.hypothesis);
        let found = run.team.filter_map(
            premises.len(),
            || Chainer::new(n),
            |chainer, oracle, index| {
                let premise = premises[index].iter().copied();
                // If one variable follows from the others, a smaller premise has covered this one.
                let follows = |chainer: &mut Chainer, v: usize| {
                    !chainer.close_list(hypothesis, premise.clone().filter(|&u| u != v))
                        || chainer.closure().contains(v)
                };
                if premise.clone().any(|v| follows(chainer, v))
                    || !chainer.close_list(hypothesis, premise.clone())
                {
                    return Ok(None);
                }
                let Some(closure) = oracle.closure(chainer.closure())? else {
                    return Ok(Some(vec![Rule::conflict(premise)]));
                };
                let later = variables
                    .iter()
                    .copied()
                    .filter(|&v| v > premises[index][size - 1] && !closure.contains(v));
                let conflicts = oracle.conflicts(&closure, &VarSet::of(n, later))?;
                let mut rules =
                    vec![Rule::new(premise.clone(), closure.difference(chainer.closure()))];
                rules.extend(conflicts.iter().map(|v| Rule::conflict(premise.clone().chain([v]))));
                rules.retain(|rule| !chainer.entails(hypothesis, rule));
                Ok(Some(rules))
            },
        )?;
        run.add_new(found.into_iter().flatten())?;
        done += premises.len() as u64;
        run.report(Phase::Complete { done, total: total.round() as u64 });
    }
    Ok(())
}
