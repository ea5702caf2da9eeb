//! A formula's clauses in parts that share no private variable, each with those variables in an
//! order in which a gate's output comes after its inputs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hornpac_core::{Cancel, Result};
use hornpac_sat::Cnf;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::number;

#[derive(Default)]
pub(super) struct Part<'a> {
    pub(super) variables: Vec<usize>,
    /// For each variable, the clauses whose last private variable it is.
    pub(super) clauses: Vec<Vec<&'a [i32]>>,
}

/// How well the variables so far determine another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Free,
    /// Some clause can force it on, and some other off.
    Bounded,
    /// It is their conjunction or disjunction.
    Gate,
}

/// The clauses without private variables, and the parts.
pub(super) fn split<'a>(
    cnf: &'a Cnf,
    is_private: impl Fn(usize) -> bool,
    cancel: &Cancel,
) -> Result<(Vec<&'a [i32]>, Vec<Part<'a>>)> {
    let private = |clause: &[i32]| {
        clause
            .iter()
            .map(|&literal| number(literal))
            .filter(|&variable| is_private(variable))
            .unique()
            .collect_vec()
    };
    let (mut plain, mut holders) = (Vec::new(), vec![Vec::new(); cnf.variables() + 1]);
    // For each clause, the private variables that have no place yet.
    let mut waiting = cnf.clauses().map(private).collect_vec();
    for (index, variables) in waiting.iter().enumerate() {
        if variables.is_empty() {
            plain.push(cnf.clause(index));
        }
        for &variable in variables {
            holders[variable].push(index);
        }
    }
    let pair = |a: i32, b: i32| (a.min(b), a.max(b));
    let pairs: FxHashSet<_> = cnf
        .clauses()
        .filter(|clause| clause.len() == 2)
        .map(|clause| pair(clause[0], clause[1]))
        .collect();

    let (mut parts, mut is_met) = (Vec::new(), vec![false; holders.len()]);
    let (mut is_placed, mut signs) = (is_met.clone(), vec![[false; 2]; holders.len()]);
    let mut fit = |clause: &[i32], variable: usize| {
        let own = *clause
            .iter()
            .find(|&&literal| number(literal) == variable)
            .expect("it has the variable");
        signs[variable][usize::from(own > 0)] = true;
        let is_gate =
            clause.iter().all(|&other| other == own || pairs.contains(&pair(-own, -other)));
        let weaker = if signs[variable] == [true; 2] { Fit::Bounded } else { Fit::Free };
        (if is_gate && clause.len() > 1 { Fit::Gate } else { weaker }, Reverse(variable))
    };
    for start in (0..holders.len()).filter(|&variable| !holders[variable].is_empty()) {
        if std::mem::replace(&mut is_met[start], true) {
            continue;
        }
        let (mut next, mut unvisited) = (BinaryHeap::new(), vec![start]);
        while let Some(variable) = unvisited.pop() {
            cancel.check()?;
            next.push((Fit::Free, Reverse(variable)));
            for &index in &holders[variable] {
                if waiting[index].len() == 1 {
                    next.push(fit(cnf.clause(index), variable));
                }
                unvisited.extend(
                    waiting[index]
                        .iter()
                        .filter(|&&other| !std::mem::replace(&mut is_met[other], true)),
                );
            }
        }
        let mut part = Part::default();
        while let Some((_, Reverse(variable))) = next.pop() {
            cancel.check()?;
            if std::mem::replace(&mut is_placed[variable], true) {
                continue;
            }
            let mut complete = Vec::new();
            for &index in &holders[variable] {
                waiting[index].retain(|&other| other != variable);
                match waiting[index][..] {
                    [] => complete.push(cnf.clause(index)),
                    [last] => next.push(fit(cnf.clause(index), last)),
                    _ => {}
                }
            }
            part.variables.push(variable);
            part.clauses.push(complete);
        }
        parts.push(part);
    }
    Ok((plain, parts))
}
