//! All valid clauses of two literals: the "requires" and "excludes" graphs.
//!
//! The full graphs can have n² edges, so only their transitive reductions become rules.

use std::cmp::Reverse;

use itertools::Itertools;

use super::inconsistent;
use crate::learn::{Phase, Run};
use crate::theory::Chainer;
use crate::{Oracle, Result, Rule, VarSet};

/// Premises asked about at once. Between such batches the rules are saved and progress is shown.
pub(super) const BATCH: usize = 256;

/// A sorted list for each variable that has been asked about.
type Graph = Vec<Option<Vec<u32>>>;

/// Adds the pairs among the `open` variables, which are neither `always` nor dead. Returns the first
/// variable of each class of equivalent ones.
pub(super) fn add_pairs(run: &mut Run<'_>, always: &VarSet, open: &VarSet) -> Result<Vec<usize>> {
    let (n, variables) = (open.variables(), open.iter().collect_vec());
    let total = 2 * variables.len() as u64;

    let mut requires: Graph = vec![None; n];
    let asked = fill(run, &mut requires, &variables, (0, total), |oracle, mut set| {
        if !oracle.close(&mut set)? {
            return Err(inconsistent());
        }
        Ok(set.difference(always).map(|v| v as u32).collect())
    });
    let (representatives, parents) = reduce(&requires, &variables);
    let children = variables.iter().filter(|&&v| !parents[v].is_empty());
    let rules = children.map(|&v| Rule::new([v], parents[v].iter().copied()));
    run.add_new(rules)?;
    asked?;
    drop(requires);

    let among = VarSet::of(n, representatives.iter().copied());
    let mut excludes: Graph = vec![None; n];
    let done = total - representatives.len() as u64;
    let asked = fill(run, &mut excludes, &representatives, (done, total), |oracle, set| {
        let conflicts = oracle.conflicts(&set, &among)?;
        let inherited = |&v: &usize| parents[v].iter().any(|&parent| conflicts.contains(parent));
        Ok(conflicts.iter().filter(|v| !inherited(v)).map(|v| v as u32).collect())
    });
    // A conflict is new if neither end inherits it.
    let lists = |b: usize, a: usize| {
        excludes[b].as_ref().is_none_or(|list| list.binary_search(&(a as u32)).is_ok())
    };
    let edges = representatives
        .iter()
        .flat_map(|&a| excludes[a].iter().flatten().map(move |&b| (a, b as usize)));
    let new = edges.filter(|&(a, b)| a < b && lists(b, a)).map(|(a, b)| Rule::conflict([a, b]));
    run.add_new(new)?;
    asked.map(|()| representatives)
}

/// Asks `query` about each variable's closure under the hypothesis. If that fails, `graph` keeps
/// the answers so far.
fn fill(
    run: &mut Run<'_>,
    graph: &mut Graph,
    variables: &[usize],
    (mut done, total): (u64, u64),
    query: impl Fn(&mut dyn Oracle, VarSet) -> Result<Vec<u32>> + Sync,
) -> Result<()> {
    for batch in variables.chunks(BATCH) {
        run.report(Phase::Complete { done, total });
        let hypothesis = &run.hypothesis;
        let memory = || Chainer::new(hypothesis.variables());
        let lists = run.team.filter_map(batch.len(), memory, |chainer, oracle, index| {
            chainer.close_list(hypothesis, [batch[index]]);
            query(oracle, chainer.closure().clone()).map(Some)
        })?;
        for (&variable, list) in batch.iter().zip(lists) {
            graph[variable] = Some(list);
        }
        done += batch.len() as u64;
    }
    Ok(())
}

/// The transitive reduction: the representatives, and each variable's direct consequences.
/// Equivalent variables point to their representative, and it to them.
fn reduce(requires: &Graph, variables: &[usize]) -> (Vec<usize>, Vec<Vec<usize>>) {
    let closure = |v: usize| requires[v].iter().flatten().map(|&u| u as usize);
    let size = |v: usize| requires[v].as_ref().map_or(0, Vec::len);
    let (mut representatives, mut parents) = (Vec::new(), vec![Vec::new(); requires.len()]);
    let mut covered = VarSet::empty(requires.len());
    for &variable in variables {
        // Within a closure, the same size means the same closure.
        let first = closure(variable).find(|&v| size(v) == size(variable)).unwrap_or(variable);
        if first != variable {
            parents[variable].push(first);
            parents[first].push(variable);
            continue;
        }
        representatives.push(variable);
        let weaker = closure(variable).filter(|&v| size(v) < size(variable));
        for parent in weaker.sorted_unstable_by_key(|&v| (Reverse(size(v)), v)) {
            if !covered.contains(parent) {
                parents[variable].push(parent);
                covered.extend(closure(parent));
            }
        }
        for v in closure(variable) {
            covered.remove(v);
        }
    }
    (representatives, parents)
}
