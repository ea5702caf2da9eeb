//! Theories over literals. Each of their rules is a clause, and works in every direction.

use itertools::Itertools;

use super::clauses::{Clauses, Literal};
use super::{Chainer, RuleId, Theory};
use crate::{Cancel, Result, Rule};

impl Theory {
    /// The theory without rules over `variables` variables and their negations: `variables + i`
    /// stands for "not i".
    ///
    /// A rule is then a clause for each of its heads, and a closure is what unit propagation finds.
    /// A set with a variable and its negation is false.
    ///
    /// ```
    /// use hornpac_core::{Rule, Theory, VarSet};
    ///
    /// let mut theory = Theory::of_literals(2);
    /// theory.push(Rule::new([0], [1]));
    /// assert_eq!(theory.closure(&VarSet::of(4, [3])), Some(VarSet::of(4, [2, 3])));
    /// ```
    pub fn of_literals(variables: usize) -> Self {
        Self::with_hidden(variables, 0)
    }

    /// [`of_literals`](Self::of_literals) on top of DIMACS clauses, in which the variables count
    /// from 1 and higher numbers are hidden. They take part in every closure, but are no rules and
    /// are in no form. Panics on the literal 0.
    pub fn on_clauses(variables: usize, clauses: &[Vec<i32>]) -> Self {
        let highest = clauses.iter().flatten().map(|literal| literal.unsigned_abs() as usize).max();
        let mut theory =
            Self::with_hidden(variables, highest.unwrap_or(0).saturating_sub(variables));
        let literal = |&literal: &i32| {
            2 * literal.unsigned_abs().checked_sub(1).expect("0 is no literal")
                + u32::from(literal < 0)
        };
        for clause in clauses {
            theory.give(clause.iter().map(literal).collect());
        }
        theory
    }

    /// Whether it is a theory [of literals](Self::of_literals).
    pub fn has_negations(&self) -> bool {
        self.clauses.is_some()
    }

    /// The same closures by plain forward chaining: a rule for each direction of each clause, and a
    /// conflict for each variable. Clauses with hidden variables are left out.
    #[must_use]
    pub fn to_horn(&self) -> Self {
        let Some(clauses) = &self.clauses else { return self.clone() };
        let n = self.variables() / 2;
        let mut horn =
            Self::of(2 * n, (0..n).map(|variable| Rule::conflict([variable, n + variable])));
        let visible = |clause: &[Literal]| {
            clause.iter().map(|&literal| clauses.position(literal ^ 1)).collect()
        };
        let given = clauses.given().filter_map(visible);
        for conflict in given.chain(self.rules().flat_map(|rule| self.conflicts(rule))) {
            let conflict: Vec<usize> = conflict;
            if conflict.is_empty() {
                horn.push(Rule::conflict([]));
            }
            horn.extend((0..conflict.len()).map(|head| self.rotation(&conflict, head)));
        }
        horn
    }

    pub(crate) fn has_given(&self) -> bool {
        self.clauses.as_ref().is_some_and(|clauses| clauses.has_given)
    }

    /// The theory of the same kind, with the same given clauses, that has no rules.
    pub(crate) fn without_rules(&self) -> Self {
        let Some(clauses) = &self.clauses else { return Self::new(self.variables()) };
        let mut theory = Self::with_hidden(self.variables() / 2, clauses.hidden());
        for clause in clauses.given() {
            theory.give(clause.into());
        }
        theory
    }

    /// The negation of a position.
    #[inline]
    pub(crate) fn opposite(&self, position: usize) -> usize {
        let n = self.variables() / 2;
        if position < n { position + n } else { position - n }
    }

    /// Whether the other rules *absorb* this one: whichever way one of its clauses could propagate,
    /// they give that literal or a conflict (Atserias, Fichte and Thurley 2011).
    pub(super) fn absorbs(&self, id: RuleId, chainer: &mut Chainer) -> bool {
        self.get(id).is_some_and(|rule| {
            self.conflicts(rule).all(|conflict| {
                // It may be what has made that fact.
                !conflict.iter().any(|&literal| self.facts.contains(self.opposite(literal)))
                    && self.absorbs_conflict(&conflict, chainer, |other| other != id)
            })
        })
    }

    /// Whether the `usable` rules absorb the clause that forbids `conflict`.
    pub(crate) fn absorbs_conflict(
        &self,
        conflict: &[usize],
        chainer: &mut Chainer,
        usable: impl Fn(RuleId) -> bool,
    ) -> bool {
        let gives = |&head: &usize| {
            !chainer.close_using(
                self,
                conflict.iter().copied().filter(|&literal| literal != head),
                &usable,
            ) || chainer.closure().contains(self.opposite(head))
        };
        self.contradictory || (!conflict.is_empty() && conflict.iter().all(gives))
    }

    /// The minimal form: the facts, and each clause once, with none absorbed by the others.
    pub(super) fn irredundant_clauses(&self, cancel: &Cancel) -> Result<Vec<Rule>> {
        let (mut kept, mut chainer) = (self.without_rules(), Chainer::new(self.variables()));
        let n = self.variables() / 2;
        let mut facts = self.facts.difference(&kept.facts).collect_vec();
        // Only given clauses can lead from one fact to another.
        for place in (0..facts.len()).rev().filter(|_| self.has_given()) {
            cancel.check()?;
            let fact = facts.remove(place);
            chainer.close_list(&kept, facts.iter().copied());
            if !chainer.closure().contains(fact) {
                facts.insert(place, fact);
            }
        }
        let unit = |&fact: &usize| {
            if fact < n { Rule::new([], [fact]) } else { Rule::conflict([fact - n]) }
        };
        let mut rules = facts.iter().map(unit).collect_vec();
        kept.extend(rules.iter().cloned());
        let mut clauses = Vec::new();
        for rule in self.rules() {
            cancel.check()?;
            for mut conflict in self.conflicts(rule) {
                let is_idle = |&literal: &usize| self.facts.contains(self.opposite(literal));
                let clashes =
                    |&literal: &usize| conflict.binary_search(&self.opposite(literal)).is_ok();
                if !conflict.iter().any(|literal| is_idle(literal) || clashes(literal)) {
                    conflict.retain(|&position| !self.facts.contains(position));
                    clauses.push(self.oriented(&conflict));
                }
            }
        }
        clauses.sort_unstable_by(|a, b| (a.literals(), a).cmp(&(b.literals(), b)));
        clauses.dedup();
        // Long clauses go first, so that of two ways to say the same the short one stays.
        let first = kept.rules.len();
        kept.extend(clauses);
        for id in (first..kept.rules.len()).rev() {
            cancel.check()?;
            if kept.absorbs(id, &mut chainer) {
                kept.remove(id);
            }
        }
        rules.extend(kept.rules.drain(first..).flatten());
        Ok(rules)
    }

    /// The clause that forbids `conflict`, with a variable for its head if it can have one.
    pub(crate) fn oriented(&self, conflict: &[usize]) -> Rule {
        match conflict.last() {
            Some(&last) if 2 * last >= self.variables() => {
                self.rotation(conflict, conflict.len() - 1)
            }
            _ => Rule::conflict(conflict.iter().copied()),
        }
    }

    fn rotation(&self, conflict: &[usize], head: usize) -> Rule {
        let premise = conflict[..head].iter().chain(&conflict[head + 1..]).copied();
        Rule::new(premise, [self.opposite(conflict[head])])
    }

    /// For each clause of `rule`, the sorted set that it forbids.
    fn conflicts<'a>(&'a self, rule: &'a Rule) -> impl Iterator<Item = Vec<usize>> + 'a {
        rule.heads().map(|head| {
            let set = rule.premise().iter().copied().merge(head.map(|head| self.opposite(head)));
            set.dedup().collect()
        })
    }

    fn with_hidden(variables: usize, hidden: usize) -> Self {
        let clauses = Some(Box::new(Clauses::new(variables, hidden)));
        Self { clauses, matrix: None, ..Self::new(2 * variables) }
    }

    fn give(&mut self, clause: Vec<Literal>) {
        let facts = self.clauses.as_mut().and_then(|clauses| clauses.give(clause));
        self.add_facts(facts);
    }

    /// Takes over what the index has found to follow from nothing; `None` is false.
    pub(super) fn add_facts(&mut self, facts: Option<Vec<Literal>>) {
        match facts.zip(self.clauses.as_ref()) {
            Some((facts, clauses)) => {
                self.facts.extend(facts.into_iter().filter_map(|fact| clauses.position(fact)));
            }
            None => self.contradictory = true,
        }
    }
}
