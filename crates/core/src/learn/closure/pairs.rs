//! All valid clauses of two literals: the "requires" and "excludes" graphs.
//!
//! The full graphs can have n² edges, so only their transitive reductions become rules.

use std::cmp::Reverse;

use itertools::Itertools;

use super::inconsistent;
use super::singles::{ask_each, batch_size};
use crate::learn::Run;
use crate::theory::parents_first;
use crate::{Result, Rule, VarSet};

/// A sorted list for each variable that has been asked about.
type Graph = Vec<Option<Vec<u32>>>;

/// Adds the pairs among the `open` variables, which are neither `always` nor dead. Returns the first
/// variable of each class of equivalent ones.
pub(super) fn add_pairs(run: &mut Run<'_>, always: &VarSet, open: &VarSet) -> Result<Vec<usize>> {
    let (n, variables) = (open.variables(), open.iter().collect_vec());
    let total = 2 * variables.len() as u64;

    let (mut requires, mut done): (Graph, u64) = (vec![None; n], 0);
    let asked = variables.chunks(batch_size(variables.len())).try_for_each(|batch| {
        let lists = ask_each(run, batch, (done, total), |oracle, _, known| {
            let closure = oracle.closure(known)?.ok_or_else(inconsistent)?;
            Ok(closure.difference(always).map(|v| v as u32).collect())
        })?;
        for (&variable, list) in batch.iter().zip(lists) {
            requires[variable] = Some(list);
        }
        done += batch.len() as u64;
        Ok::<(), crate::Error>(())
    });
    let (representatives, parents) = reduce(&requires, &variables);
    let children = variables.iter().filter(|&&v| !parents[v].is_empty());
    let rules = children.map(|&v| Rule::new([v], parents[v].iter().copied()));
    run.add_new(rules)?;
    asked?;
    drop(requires);

    add_conflicts(run, &parents_first(&representatives, &parents), &parents, total)?;
    Ok(representatives)
}

/// Each pair is asked from its later end in `order`, and the last variable first: a model of a
/// variable is then at hand when those that it requires are asked about.
fn add_conflicts(
    run: &mut Run<'_>,
    order: &[usize],
    parents: &[Vec<usize>],
    total: u64,
) -> Result<()> {
    let mut excludes: Graph = vec![None; parents.len()];
    let mut earlier = VarSet::of(parents.len(), order.iter().copied());
    let backwards = order.iter().rev().copied().collect_vec();
    let asked = backwards.chunks(batch_size(order.len())).try_for_each(|batch| {
        let lists =
            ask_each(run, batch, (total - earlier.len() as u64, total), |oracle, place, known| {
                let mut among = earlier.clone();
                for &later in &batch[..=place] {
                    among.remove(later);
                }
                let conflicts = oracle.conflicts(known, &among)?;
                let inherited =
                    |&v: &usize| parents[v].iter().any(|&parent| conflicts.contains(parent));
                Ok(conflicts.iter().filter(|v| !inherited(v)).map(|v| v as u32).collect())
            })?;
        for (&variable, list) in batch.iter().zip(lists) {
            excludes[variable] = Some(list);
            earlier.remove(variable);
        }
        Ok(())
    });
    let lists = |a: usize, b: u32| {
        excludes[a].as_ref().is_some_and(|rivals| rivals.binary_search(&b).is_ok())
    };
    let edges = order.iter().flat_map(|&a| excludes[a].iter().flatten().map(move |&b| (a, b)));
    let new = edges.filter(|&(a, b)| !parents[a].iter().any(|&parent| lists(parent, b)));
    run.add_new(new.map(|(a, b)| Rule::conflict([a, b as usize])))?;
    asked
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
