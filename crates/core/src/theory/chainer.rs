//! Forward chaining in time linear in the rules that it touches.
//!
//! A rule is looked at when its watched variable arrives. If it lacks another, it waits in that
//! one's queue. The queues live here, so threads can share a theory, and nothing is allocated once
//! the buffers have grown.

use super::clauses::Clauses;
use super::propagator::Propagator;
use super::{RuleId, Theory};
use crate::{Rule, VarSet};

const END: u32 = u32::MAX;

/// A rule in a variable's queue. It is known to have the first `checked` of its premise.
#[derive(Clone, Copy)]
struct Waiting {
    rule: u32,
    checked: u32,
    variable: u32,
    next: u32,
}

/// A closure to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    trail: usize,
    waiting: usize,
    propagator: (usize, usize),
}

/// The working memory of closures.
pub(crate) struct Chainer {
    closure: VarSet,
    /// What was added or derived since the start, in order. The theory's facts are left out.
    trail: Vec<usize>,
    done: usize,
    queues: Vec<u32>,
    waiting: Vec<Waiting>,
    blocked: Vec<u64>,
    /// Does the work for a theory of literals.
    propagator: Propagator,
}

impl Chainer {
    pub(crate) fn new(variables: usize) -> Self {
        Self {
            closure: VarSet::empty(variables),
            trail: Vec::new(),
            done: 0,
            queues: vec![END; variables],
            waiting: Vec::new(),
            blocked: Vec::new(),
            propagator: Propagator::new(),
        }
    }

    /// The last closure, if it was not false.
    pub(crate) fn closure(&self) -> &VarSet {
        &self.closure
    }

    pub(crate) fn trail(&self) -> &[usize] {
        &self.trail
    }

    /// Starts again from the closure of ∅. Like all that follow, it returns whether that is a set.
    #[inline]
    pub(crate) fn start(&mut self, theory: &Theory) -> bool {
        for waiting in self.waiting.drain(..) {
            self.queues[waiting.variable as usize] = END;
        }
        self.trail.clear();
        self.done = 0;
        self.closure.clone_from(&theory.facts);
        if let Some(clauses) = &theory.clauses {
            self.propagator.start(clauses);
        }
        !theory.contradictory
    }

    /// Extends by one variable a closure that was built up from [`Self::start`] in this way.
    #[inline]
    pub(crate) fn add(&mut self, theory: &Theory, variable: usize) -> bool {
        if let Some(clauses) = &theory.clauses {
            return self.add_literals(clauses, [variable], |_| true);
        }
        self.push(variable);
        !theory.dead.contains(variable) && self.propagate(theory, |_| true)
    }

    /// Where a closure stands that is being built up with [`Self::add`], and is not false.
    pub(crate) fn mark(&self) -> Mark {
        let propagator = (self.propagator.trail.len(), self.propagator.waiting());
        Mark { trail: self.trail.len(), waiting: self.waiting.len(), propagator }
    }

    /// Takes back all that was added since `mark`.
    pub(crate) fn undo(&mut self, mark: Mark) {
        for waiting in self.waiting.drain(mark.waiting..).rev() {
            self.queues[waiting.variable as usize] = waiting.next;
        }
        for variable in self.trail.drain(mark.trail..) {
            self.closure.remove(variable);
        }
        self.done = mark.trail;
        self.propagator.undo(mark.propagator.0, mark.propagator.1);
    }

    #[inline]
    pub(crate) fn close(&mut self, theory: &Theory, set: &VarSet) -> bool {
        if set.intersects(&theory.dead) || !self.start(theory) {
            return false;
        }
        if theory.is_dense() || theory.has_negations() {
            return self.close_list(theory, set.iter());
        }
        // With the whole set in place first, a large set meets a conflict after a few variables.
        self.closure.union_with(set);
        set.difference(&theory.facts).all(|variable| {
            self.trail.push(variable);
            self.propagate(theory, |_| true)
        })
    }

    pub(crate) fn close_list(
        &mut self,
        theory: &Theory,
        set: impl IntoIterator<Item = usize>,
    ) -> bool {
        self.close_using(theory, set, |_| true)
    }

    /// Closes under the `usable` rules and the theory's facts.
    pub(crate) fn close_using(
        &mut self,
        theory: &Theory,
        set: impl IntoIterator<Item = usize>,
        usable: impl Fn(RuleId) -> bool,
    ) -> bool {
        let consistent = self.start(theory);
        if let Some(clauses) = &theory.clauses {
            return consistent && self.add_literals(clauses, set, usable);
        }
        for variable in set {
            self.push(variable);
        }
        let touched = || {
            self.trail
                .iter()
                .map(|&variable| theory.watches[variable].len() + theory.rivals.count(variable) / 8)
                .sum()
        };
        match &theory.matrix {
            _ if !consistent => false,
            Some(matrix)
                if matrix.is_dense()
                    && matrix.pays(touched(), theory.variables() - self.trail.len()) =>
            {
                matrix.close((&mut self.closure, &mut self.trail), &mut self.blocked, usable)
            }
            _ => self.propagate(theory, usable),
        }
    }

    pub(crate) fn entails(&mut self, theory: &Theory, rule: &Rule) -> bool {
        !self.close_list(theory, rule.premise().iter().copied())
            || !rule.is_refuted_by(&self.closure)
    }

    /// Whether the other rules and the theory's facts entail this one.
    pub(crate) fn is_redundant(&mut self, theory: &Theory, id: RuleId) -> bool {
        if theory.has_negations() {
            return theory.absorbs(id, self);
        }
        theory.get(id).is_some_and(|rule| {
            !self.close_using(theory, rule.premise().iter().copied(), |other| other != id)
                || !rule.is_refuted_by(&self.closure)
        })
    }

    fn add_literals(
        &mut self,
        clauses: &Clauses,
        set: impl IntoIterator<Item = usize>,
        usable: impl Fn(RuleId) -> bool,
    ) -> bool {
        let Self { propagator, closure, trail, .. } = self;
        let before = propagator.trail.len();
        let consistent =
            set.into_iter().all(|position| propagator.assign(clauses.literal(position)))
                && propagator.propagate(clauses, usable);
        if consistent {
            let known = trail.len();
            trail.extend(
                propagator.trail[before..].iter().filter_map(|&literal| clauses.position(literal)),
            );
            closure.extend(trail[known..].iter().copied());
        }
        consistent
    }

    #[inline]
    fn push(&mut self, variable: usize) {
        if self.closure.insert(variable) {
            self.trail.push(variable);
        }
    }

    #[inline]
    fn propagate(&mut self, theory: &Theory, usable: impl Fn(RuleId) -> bool) -> bool {
        while let Some(&variable) = self.trail.get(self.done) {
            self.done += 1;
            if theory.rivals.forbid(variable, &self.closure, &self.trail[..self.done - 1], &usable)
            {
                return false;
            }
            for watch in &theory.watches[variable] {
                if !self.closure.contains(watch.next as usize) {
                    // Most rules get no further, and then their premise is never loaded.
                    self.wait(watch.rule, 0, watch.next as usize);
                } else if usable(watch.rule as usize) && !self.advance(theory, watch.rule, 0) {
                    return false;
                }
            }
            let mut place = self.queues[variable];
            while place != END {
                let Waiting { rule, checked, next, .. } = self.waiting[place as usize];
                if usable(rule as usize) && !self.advance(theory, rule, checked as usize) {
                    return false;
                }
                place = next;
            }
        }
        true
    }

    /// Fires a rule, or queues it for the next variable that it lacks.
    #[inline]
    fn advance(&mut self, theory: &Theory, id: u32, checked: usize) -> bool {
        let Some(rule) = theory.get(id as usize) else { return true };
        let rest = &rule.premise()[checked..];
        if let Some(offset) = rest.iter().position(|&v| !self.closure.contains(v)) {
            self.wait(id, checked + offset + 1, rest[offset]);
            return true;
        }
        let Some(conclusion) = rule.conclusion() else { return false };
        for &variable in conclusion {
            self.push(variable);
        }
        true
    }

    #[inline]
    fn wait(&mut self, rule: u32, checked: usize, variable: usize) {
        let next = std::mem::replace(&mut self.queues[variable], self.waiting.len() as u32);
        self.waiting.push(Waiting {
            rule,
            checked: checked as u32,
            variable: variable as u32,
            next,
        });
    }
}
