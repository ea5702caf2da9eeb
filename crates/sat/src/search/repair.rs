//! Finding the clauses that leaving the base has broken.
//!
//! Invariant: each long clause is *supported* by one literal that is true in the base, so it can
//! break only when that one is flipped. Then the support moves to another such literal that still
//! holds, or a flipped literal satisfies the clause, or a decision must repair it. Binary clauses
//! need no support, since propagation repairs them at once, and learned ones follow from the rest.
//!
//! In the base {a, b}, the clause (a ∨ b ∨ c ∨ d) is supported by a.
//! When a is flipped, b takes over.
//! When b is flipped too, the clause is broken, and the search decides c.

use super::Search;
use crate::literal::{Clause, Lit};

impl Search {
    /// From now on a clause is repaired by the literal whose negation is in the fewest `clauses`.
    pub(crate) fn prefer_light_repairs(&mut self, clauses: &[Clause]) {
        self.burdens = vec![0; self.is_true.len()];
        for &lit in clauses.iter().flatten() {
            self.burdens[(!lit).index()] += 1;
        }
    }

    /// A literal that repairs a broken clause, or `None` if all hold. Propagation must be done.
    pub(super) fn next_repair(&mut self) -> Option<Lit> {
        debug_assert_eq!(self.propagated, self.trail.len());
        while let Some(&lit) = self.trail.get(self.repaired) {
            if !self.in_base[lit.index()]
                && let Some(repair) = self.repair_after(lit.variable())
            {
                return Some(repair);
            }
            self.repaired += 1;
            self.repaired_clauses = 0;
        }
        None
    }

    #[inline]
    fn repair_after(&mut self, flipped: usize) -> Option<Lit> {
        while let Some(&clause) = self.supported[flipped].get(self.repaired_clauses) {
            let literals = &self.literals[clause.range()];
            match literals.iter().find(|&&lit| self.holds(lit)) {
                Some(lit) if self.in_base[lit.index()] => {
                    self.supported[lit.variable()].push(clause);
                    self.supported[flipped].swap_remove(self.repaired_clauses);
                }
                Some(_) => self.repaired_clauses += 1,
                // Small models say the most about closures. Models that repair a clause in the same
                // way can be combined, so the choice must not depend on the literals' order.
                None => {
                    return literals.iter().copied().filter(|&lit| !self.is_false(lit)).min_by_key(
                        |lit| (self.burdens.get(lit.index()), lit.is_positive(), lit.variable()),
                    );
                }
            }
        }
        None
    }
}
