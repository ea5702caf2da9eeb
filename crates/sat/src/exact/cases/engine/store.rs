//! Clauses with two watched literals, which can all be dropped at the cost of their size.

use std::ops::Range;

use crate::literal::Lit;

/// A clause's place among its store's literals.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) clause: Span,
    /// A literal of the clause. If it is true, the clause need not be loaded.
    pub(super) blocker: Lit,
}

#[derive(Default)]
pub(super) struct Store {
    pub(super) literals: Vec<Lit>,
    pub(super) clauses: Vec<Span>,
    /// For each literal: the clauses to visit when it becomes false.
    pub(super) watches: Vec<Vec<Watch>>,
}

impl Store {
    /// Stores a clause that is watched by its first two literals.
    pub(super) fn attach(&mut self, literals: &[Lit]) -> Span {
        let start = self.literals.len() as u32;
        self.literals.extend_from_slice(literals);
        let clause = Span { start, end: self.literals.len() as u32 };
        self.clauses.push(clause);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        clause
    }

    pub(super) fn clear(&mut self) {
        for clause in self.clauses.drain(..) {
            for lit in &self.literals[clause.range()][..2] {
                self.watches[lit.index()].clear();
            }
        }
        self.literals.clear();
    }
}
