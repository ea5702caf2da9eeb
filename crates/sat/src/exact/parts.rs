//! A formula as Horn rules and *parts*, each of which a set of the vocabulary satisfies or not,
//! whatever it does to the others. A part is one clause, or all that hidden variables connect.

use hornpac_core::Rule;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::backbone::Simplified;
use crate::literal::{Clause, Lit, horn_rule};

pub(super) struct Part {
    pub(super) clauses: Vec<Clause>,
    pub(super) has_hidden: bool,
    /// The variables of the vocabulary whose addition can satisfy it.
    pub(super) positive_variables: Vec<usize>,
}

pub(super) fn split(formula: &Simplified) -> (Vec<Rule>, Vec<Part>) {
    let (n, problem) = (formula.base.variables(), &formula.problem);
    let hidden =
        |clause: &Clause| clause.iter().map(|lit| lit.variable()).filter(|&v| v >= n).collect_vec();
    let mut components = UnionFind::new(problem.variables);
    for (a, b) in
        problem.clauses.iter().flat_map(|clause| hidden(clause).into_iter().tuple_windows())
    {
        components.union(a, b);
    }
    let part = |clauses: Vec<Clause>, has_hidden| {
        let positive_variables =
            clauses.iter().flatten().filter(|lit| lit.is_positive() && lit.variable() < n);
        Part {
            positive_variables: positive_variables
                .map(|lit| lit.variable())
                .sorted_unstable()
                .dedup()
                .collect(),
            clauses,
            has_hidden,
        }
    };

    let (mut rules, mut parts, mut connected) =
        (Vec::new(), Vec::new(), vec![Vec::new(); problem.variables]);
    for clause in &problem.clauses {
        match (hidden(clause).first(), horn_rule(clause)) {
            (Some(&variable), _) => connected[components.find(variable)].push(clause.clone()),
            (None, Some(rule)) => rules.push(rule),
            (None, None) => parts.push(part(vec![clause.clone()], false)),
        }
    }
    let is_visible = |clauses: &Vec<Clause>| clauses.iter().flatten().any(|lit| lit.variable() < n);
    parts.extend(connected.into_iter().filter(is_visible).map(|clauses| part(clauses, true)));
    (rules, parts)
}

/// The clauses that are not Horn, of a formula over `n` variables whose [dual rail] has these `rules`.
/// They mention only the first rail.
///
/// [dual rail]: crate::formula::Formula::dual_rail
pub(super) fn choices(rules: &[Rule], n: usize) -> Vec<Clause> {
    let opposite = |&at: &usize| if at < n { Lit::negative(at) } else { Lit::positive(at - n) };
    let conflicts = rules.iter().filter(|rule| rule.conclusion().is_none());
    let clauses = conflicts.map(|rule| rule.premise().iter().map(opposite).collect_vec());
    clauses.filter(|clause| clause.iter().filter(|lit| lit.is_positive()).count() > 1).collect()
}
