//! Unit propagation with two watched literals (Moskewicz, Madigan, Zhao, Zhang and Malik 2001).
//!
//! Invariant: a long clause is watched by the literals in its first two places, and after
//! propagation one of them is false only if the clause has a true literal. When a watched literal
//! becomes false, another that is not takes its place. If there is none, the clause is unit or false.
//!
//! (a ∨ b ∨ c) is watched by a and b.
//! When a becomes false, c takes its place.
//! When c becomes false too, nothing can, so b is set.

use super::{Reason, Search, Watch};
use crate::literal::Lit;

/// A clause whose literals are all false: one of them, and the rest as a reason for that one.
pub(super) type Conflict = (Lit, Reason);

impl Search {
    #[inline]
    pub(super) fn propagate(&mut self) -> Option<Conflict> {
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            if let Some(conflict) = self.propagate_binary(lit).or_else(|| self.propagate_long(!lit))
            {
                return Some(conflict);
            }
        }
        None
    }

    #[inline]
    fn propagate_binary(&mut self, lit: Lit) -> Option<Conflict> {
        let origin = (self.levels.len() as u32, Reason::Binary(!lit));
        for &implied in &self.implied[lit.index()] {
            if self.is_true[implied.index()] {
                continue;
            }
            if self.is_true[(!implied).index()] {
                return Some((implied, origin.1));
            }
            self.is_true[implied.index()] = true;
            self.origins[implied.variable()] = origin;
            self.trail.push(implied);
        }
        None
    }

    #[inline]
    fn propagate_long(&mut self, lost: Lit) -> Option<Conflict> {
        if self.watches[lost.index()].is_empty() {
            return None;
        }
        let mut watches = std::mem::take(&mut self.watches[lost.index()]);
        let (mut place, mut conflict) = (0, None);
        while let Some(&Watch { clause, blocker }) = watches.get(place) {
            if self.is_true(blocker) {
                place += 1;
                continue;
            }
            let literals = &mut self.literals[clause.range()];
            if literals[0] == lost {
                literals.swap(0, 1);
            }
            debug_assert_eq!(literals[1], lost);
            let other = literals[0];
            if self.is_true[other.index()] {
                watches[place].blocker = other;
            } else if let Some(free) =
                (2..literals.len()).find(|&i| !self.is_true[(!literals[i]).index()])
            {
                literals.swap(1, free);
                self.watches[literals[1].index()].push(Watch { clause, blocker: other });
                watches.swap_remove(place);
                continue;
            } else if self.is_false(other) {
                conflict = Some((other, Reason::Long(clause)));
                break;
            } else {
                self.assign(other, Reason::Long(clause));
            }
            place += 1;
        }
        self.watches[lost.index()] = watches;
        conflict
    }
}
