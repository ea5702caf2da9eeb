//! Unit propagation over all stores, and the rule that there is at most one head.

use super::store::{Store, Watch};
use super::{Engine, LEMMAS, QUESTION, RULES, Reason};
use crate::literal::Lit;

impl Engine {
    /// Returns a clause that is false, if it meets one.
    pub(super) fn propagate(&mut self) -> Option<Reason> {
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.ticks += 2;
            if lit.is_positive()
                && self.variables[lit.variable()].is_head
                && let Some(conflict) = self.exclude_other_heads(lit)
            {
                return Some(conflict);
            }
            for store in [RULES, QUESTION, LEMMAS] {
                if !self.stores[store].watches[(!lit).index()].is_empty()
                    && let Some(conflict) = self.visit(store, !lit)
                {
                    return Some(conflict);
                }
            }
        }
        None
    }

    /// The heads that it sets have no clause for a reason: `learn` knows their cause.
    fn exclude_other_heads(&mut self, head: Lit) -> Option<Reason> {
        if let Some(&other) = self.heads.iter().find(|&&other| other != head && self.holds(other)) {
            let clause = self.stores[LEMMAS].attach(&[!head, !other]);
            return Some(Reason { store: LEMMAS as u32, clause });
        }
        for place in 0..self.heads.len() {
            let other = self.heads[place];
            if other != head && !self.holds(!other) {
                self.assign(!other, None);
            }
        }
        self.head = Some(head);
        None
    }

    #[inline]
    fn visit(&mut self, store: usize, lost: Lit) -> Option<Reason> {
        let mut watches = std::mem::take(&mut self.stores[store].watches[lost.index()]);
        self.ticks += watches.len() as u64;
        let (mut place, mut conflict) = (0, None);
        while let Some(&Watch { clause, blocker }) = watches.get(place) {
            if self.holds(blocker) {
                place += 1;
                continue;
            }
            let mut other = blocker;
            if clause.range().len() > 2 {
                let Store { literals, watches: lists, .. } = &mut self.stores[store];
                let literals = &mut literals[clause.range()];
                if literals[0] == lost {
                    literals.swap(0, 1);
                }
                other = literals[0];
                watches[place].blocker = other;
                if self.is_true[other.index()] {
                    continue;
                }
                let free = (2..literals.len()).find(|&i| !self.is_true[(!literals[i]).index()]);
                self.ticks += 1 + free.unwrap_or(literals.len()) as u64 / 8;
                if let Some(free) = free {
                    literals.swap(1, free);
                    lists[literals[1].index()].push(watches.swap_remove(place));
                    continue;
                }
            }
            let reason = Some(Reason { store: store as u32, clause });
            if self.holds(!other) {
                conflict = reason;
                break;
            }
            self.assign(other, reason);
            place += 1;
        }
        self.stores[store].watches[lost.index()] = watches;
        conflict
    }
}
