//! Unit propagation on the clauses of a reason, which remembers why each literal holds.

use std::cmp::Reverse;
use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Inference, Step};
use crate::Grouped;

/// Why there is nothing left to show.
pub(super) enum End {
    Goal(i32),
    /// This clause is false.
    Broken(usize),
    /// A literal and its negation were supposed.
    Absurd,
}

pub(super) struct Trail<'a> {
    formula: Grouped<'a>,
    clauses: Vec<usize>,
    /// The clauses that have a literal.
    holders: FxHashMap<i32, Vec<usize>>,
    /// The true literals in order, each with the clause that gave it unless it is supposed.
    literals: Vec<(i32, Option<usize>)>,
    places: FxHashMap<i32, usize>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(formula: Grouped<'a>, statements: &[usize]) -> Self {
        let clauses =
            statements.iter().flat_map(|&id| formula.statement(id).clauses()).collect_vec();
        let mut holders = FxHashMap::<i32, Vec<usize>>::default();
        for &clause in &clauses {
            for &literal in formula.cnf.clause(clause) {
                holders.entry(literal).or_default().push(clause);
            }
        }
        Self { formula, clauses, holders, literals: Vec::new(), places: FxHashMap::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.literals.len()
    }

    pub(super) fn truncate(&mut self, length: usize) {
        for (literal, _) in self.literals.drain(length..) {
            self.places.remove(&literal);
        }
    }

    /// The visible literals that clauses have given since `mark`, each with its clause.
    pub(super) fn derived_since(
        &self,
        mark: usize,
    ) -> impl DoubleEndedIterator<Item = (i32, usize)> {
        let derived =
            self.literals[mark..].iter().filter_map(|&(literal, clause)| Some((literal, clause?)));
        derived.filter(|&(literal, _)| self.formula.is_visible(literal))
    }

    /// Supposes `supposed` and draws its consequences. With `facts`, it goes on to those of the
    /// clauses that need no supposition.
    pub(super) fn extend(&mut self, supposed: &[i32], goals: &[i32], facts: bool) -> Option<End> {
        let mut visited = self.len();
        for &literal in supposed {
            if self.holds(-literal) {
                return Some(End::Absurd);
            }
            self.set(literal, None);
        }
        if let Some(&goal) = goals.iter().find(|&&goal| self.holds(goal)) {
            return Some(End::Goal(goal));
        }
        let is_fact = |&clause: &usize| facts && self.formula.cnf.clause(clause).iter().all_equal();
        let (mut facts, mut queue) =
            (self.clauses.iter().copied().filter(is_fact).collect_vec(), VecDeque::new());
        loop {
            for (literal, _) in &self.literals[visited..] {
                queue.extend(self.holders.get(&-literal).into_iter().flatten());
            }
            visited = self.len();
            let clause = queue.pop_front().or_else(|| facts.pop())?;
            // A true literal is not false either.
            let possible =
                self.formula.cnf.clause(clause).iter().filter(|&&literal| !self.holds(-literal));
            match possible.dedup().at_most_one() {
                Ok(None) => return Some(End::Broken(clause)),
                Ok(Some(&literal)) => {
                    self.set(literal, Some(clause));
                    if goals.contains(&literal) {
                        return Some(End::Goal(literal));
                    }
                }
                Err(_) => {}
            }
        }
    }

    /// Literals of which one must hold, and the clause that says so if there is one.
    pub(super) fn cases(&self) -> Option<(Option<usize>, Vec<i32>)> {
        let open = self.clauses.iter().map(|&index| (index, self.formula.cnf.clause(index)));
        let open = open.filter(|(_, clause)| !clause.iter().any(|&literal| self.holds(literal)));
        let rest = |clause: &[i32]| {
            clause.iter().copied().filter(|&literal| !self.holds(-literal)).unique().collect_vec()
        };
        // People split on what has just come up, and into features that are on.
        let best = open
            .map(|(index, clause)| (index, clause, rest(clause)))
            .filter(|(_, _, cases)| {
                cases.len() > 1 && cases.iter().all(|&case| self.formula.is_visible(case))
            })
            .min_by_key(|(_, clause, cases)| {
                let latest = clause.iter().filter_map(|literal| self.places.get(&-literal)).max();
                (latest.is_none(), cases.iter().any(|&case| case < 0), Reverse(latest), cases.len())
            });
        best.map(|(index, _, cases)| (Some(index), cases)).or_else(|| {
            let variables = self.holders.keys().map(|literal| literal.abs());
            let free = variables.filter(|&variable| {
                self.formula.is_visible(variable) && !self.holds(variable) && !self.holds(-variable)
            });
            free.min().map(|variable| (None, vec![variable, -variable]))
        })
    }

    /// The use of a clause. It is given the visible literals that make its other literals false.
    pub(super) fn step(&self, clause: usize, depth: usize, inference: Inference) -> Step {
        let (mut given, mut seen, mut open) = (Vec::new(), FxHashSet::default(), vec![clause]);
        while let Some(clause) = open.pop() {
            for cause in self.formula.cnf.clause(clause).iter().map(|literal| -literal) {
                match self.places.get(&cause).filter(|_| seen.insert(cause)) {
                    Some(_) if self.formula.is_visible(cause) => given.push(cause),
                    Some(&place) => open.extend(self.literals[place].1),
                    None => {}
                }
            }
        }
        given.sort_by_key(|literal| self.places[literal]);
        Step { depth, statement: Some(self.formula.owner(clause)), given, inference }
    }

    /// The statements by their distance from `premise`, for want of an argument.
    pub(super) fn outward(&self, premise: &[i32]) -> Vec<Step> {
        let mut variables: VecDeque<i32> = premise.iter().map(|literal| literal.abs()).collect();
        let (mut seen, mut order) =
            (variables.iter().copied().collect::<FxHashSet<_>>(), Vec::new());
        while let Some(variable) = variables.pop_front() {
            for &clause in [-variable, variable]
                .iter()
                .filter_map(|literal| self.holders.get(literal))
                .flatten()
            {
                order.push(clause);
                let neighbours =
                    self.formula.cnf.clause(clause).iter().map(|literal| literal.abs());
                variables.extend(neighbours.filter(|&variable| seen.insert(variable)));
            }
        }
        let statements =
            order.iter().chain(&self.clauses).map(|&clause| self.formula.owner(clause));
        statements
            .unique()
            .map(|id| Step { statement: Some(id), ..Step::bare(0, Inference::Needed) })
            .collect()
    }

    fn holds(&self, literal: i32) -> bool {
        self.places.contains_key(&literal)
    }

    fn set(&mut self, literal: i32, clause: Option<usize>) {
        if !self.holds(literal) {
            self.places.insert(literal, self.len());
            self.literals.push((literal, clause));
        }
    }
}
