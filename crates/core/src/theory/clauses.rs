//! The index of a theory over literals, in which forward chaining is unit propagation.
//!
//! A clause has a *head* and a *tail* pointer (Zhang and Stickel 1996). Invariant: all literals
//! before the head and after the tail are false. When the literal under a pointer becomes false, the
//! pointer moves inward, and if the two meet, the literal there is implied.
//!
//! In (¬a ∨ b ∨ c), setting a moves the head to b.
//! Setting ¬c then moves the tail to b as well.
//! So b follows.
//!
//! The pointers here stand where the facts have left them. A closure keeps its own moves apart, so
//! threads can share the index.

use std::ops::Range;

use super::RuleId;
use crate::{Rule, VarSet};

/// Twice a variable, and one more for its negation. Hidden variables come after the others.
pub(super) type Literal = u32;

/// Where a clause comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    Rule(u32),
    Given,
    Removed,
}

#[derive(Clone, Debug)]
struct Clause {
    literals: Range<u32>,
    origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pointer {
    clause: u32,
    /// Its place among all literals.
    at: u32,
    /// Another literal of the clause. If it is true, the clause need not be loaded.
    pub(super) blocker: Literal,
    is_head: bool,
}

/// What becomes of a pointer whose literal is false.
pub(super) enum Step {
    Done,
    Conflict,
    Implies(Literal),
    Waits(Literal, Pointer),
}

#[derive(Clone, Debug)]
pub(super) struct Clauses {
    /// The variables of the vocabulary.
    visible: usize,
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// The clauses of each rule.
    of_rule: Vec<Range<u32>>,
    /// For each literal: the pointers that stand on it.
    pub(super) pointers: Vec<Vec<Pointer>>,
    /// The literals that follow from nothing.
    pub(super) fixed: VarSet,
    pub(super) has_given: bool,
}

impl Clauses {
    pub(super) fn new(visible: usize, hidden: usize) -> Self {
        let literals = 2 * (visible + hidden);
        Self {
            visible,
            literals: Vec::new(),
            clauses: Vec::new(),
            of_rule: Vec::new(),
            pointers: vec![Vec::new(); literals],
            fixed: VarSet::empty(literals),
            has_given: false,
        }
    }

    pub(super) fn hidden(&self) -> usize {
        self.pointers.len() / 2 - self.visible
    }

    #[inline]
    pub(super) fn literal(&self, position: usize) -> Literal {
        (if position < self.visible { 2 * position } else { 2 * (position - self.visible) + 1 })
            as u32
    }

    #[inline]
    pub(super) fn position(&self, literal: Literal) -> Option<usize> {
        let (variable, sign) = (literal as usize / 2, literal as usize % 2);
        (variable < self.visible).then_some(variable + sign * self.visible)
    }

    /// The clauses that are no rule's.
    pub(super) fn given(&self) -> impl Iterator<Item = &[Literal]> {
        self.clauses
            .iter()
            .filter(|clause| clause.origin == Origin::Given)
            .map(|clause| self.literals_of(clause))
    }

    /// Adds a clause that is no rule's. `None` for a conflict, and else the new facts.
    pub(super) fn give(&mut self, clause: Vec<Literal>) -> Option<Vec<Literal>> {
        self.has_given = true;
        self.add(clause, Origin::Given)
    }

    /// Adds a clause for each head of the next rule. The result is as for [`Self::give`].
    pub(super) fn insert(&mut self, rule: &Rule) -> Option<Vec<Literal>> {
        let (origin, first) = (Origin::Rule(self.of_rule.len() as u32), self.clauses.len() as u32);
        let mut facts = Some(Vec::new());
        for head in rule.heads() {
            let premise = rule.premise().iter().map(|&position| self.literal(position) ^ 1);
            let clause = premise.chain(head.map(|head| self.literal(head))).collect();
            match (self.add(clause, origin), &mut facts) {
                (Some(new), Some(facts)) => facts.extend(new),
                _ => facts = None,
            }
        }
        self.of_rule.push(first..self.clauses.len() as u32);
        facts
    }

    /// The facts stay, so the rule must not have given one.
    pub(super) fn remove(&mut self, id: RuleId) {
        for clause in self.of_rule[id].clone() {
            self.clauses[clause as usize].origin = Origin::Removed;
        }
    }

    /// Moves a pointer on from a literal that `values` make false.
    #[inline]
    pub(super) fn step(
        &self,
        pointer: Pointer,
        values: &VarSet,
        usable: impl Fn(RuleId) -> bool,
    ) -> Step {
        let Clause { literals: ref range, origin } = self.clauses[pointer.clause as usize];
        match origin {
            Origin::Removed => return Step::Done,
            Origin::Rule(id) if !usable(id as usize) => return Step::Done,
            _ => {}
        }
        let holds = |literal: Literal| values.contains(literal as usize);
        let rest =
            if pointer.is_head { pointer.at + 1..range.end } else { range.start..pointer.at };
        let mut open = rest.filter(|&at| !holds(self.literals[at as usize] ^ 1));
        let Some(at) = (if pointer.is_head { open.next() } else { open.next_back() }) else {
            return Step::Conflict;
        };
        let near = self.literals[at as usize];
        if holds(near) {
            return Step::Done;
        }
        match (if pointer.is_head { open.next_back() } else { open.next() })
            .map(|at| self.literals[at as usize])
        {
            None => Step::Implies(near),
            Some(far) if holds(far) => Step::Done,
            Some(blocker) => Step::Waits(near, Pointer { at, blocker, ..pointer }),
        }
    }

    fn literals_of(&self, clause: &Clause) -> &[Literal] {
        &self.literals[clause.literals.start as usize..clause.literals.end as usize]
    }

    fn add(&mut self, mut literals: Vec<Literal>, origin: Origin) -> Option<Vec<Literal>> {
        literals.sort_unstable();
        literals.dedup();
        if literals.windows(2).any(|pair| pair[0] ^ 1 == pair[1]) {
            return Some(Vec::new());
        }
        let (clause, start) = (self.clauses.len() as u32, self.literals.len() as u32);
        self.literals.extend(&literals);
        let range = start..self.literals.len() as u32;
        self.clauses.push(Clause { literals: range.clone(), origin });
        if literals.iter().any(|&literal| self.fixed.contains(literal as usize)) {
            return Some(Vec::new());
        }
        let literal = |at: u32| self.literals[at as usize];
        let mut open = range.filter(|&at| !self.fixed.contains(literal(at) as usize ^ 1));
        let head = open.next()?;
        let Some(tail) = open.next_back() else { return self.fix(literal(head)) };
        for (at, other, is_head) in [(head, tail, true), (tail, head, false)] {
            let pointer = Pointer { clause, at, blocker: literal(other), is_head };
            self.pointers[literal(at) as usize].push(pointer);
        }
        Some(Vec::new())
    }

    /// Makes `first` a fact, with all that follows, and moves the pointers for good.
    fn fix(&mut self, first: Literal) -> Option<Vec<Literal>> {
        self.fixed.insert(first as usize);
        let (mut facts, mut done) = (vec![first], 0);
        while let Some(&fact) = facts.get(done) {
            done += 1;
            for pointer in std::mem::take(&mut self.pointers[fact as usize ^ 1]) {
                match self.step(pointer, &self.fixed, |_| true) {
                    Step::Done => {}
                    Step::Conflict => return None,
                    Step::Implies(literal) => {
                        self.fixed.insert(literal as usize);
                        facts.push(literal);
                    }
                    Step::Waits(literal, pointer) => self.pointers[literal as usize].push(pointer),
                }
            }
        }
        Some(facts)
    }
}
