//! Learning a clause from a conflict, at the first unique implication point (Marques-Silva and
//! Sakallah 1999; Zhang, Madigan, Moskewicz and Malik 2001), and blaming assumptions.
//!
//! Invariant: a learned clause follows from the formula alone, so it serves every later call. No
//! variable is marked as `seen` between two analyses: each clears the marks that it has set.
//!
//! Take (¬a ∨ ¬b ∨ c)(¬a ∨ ¬b ∨ ¬c), and decide a, then b.
//! The first clause sets c, and the second is false. Resolving on c gives (¬a ∨ ¬b).
//! The search jumps back to a, where that clause sets ¬b.

use super::propagate::Conflict;
use super::{Reason, Search};
use crate::literal::Lit;

/// The false literals of the clause that implied a literal, which is its first.
#[inline]
pub(super) fn causes<'a>(literals: &'a [Lit], reason: &'a Reason) -> &'a [Lit] {
    match reason {
        Reason::Decision => &[],
        Reason::Binary(cause) => std::slice::from_ref(cause),
        Reason::Long(clause) => &literals[clause.range()][1..],
    }
}

impl Search {
    /// Learns a clause, jumps back to where it is unit, and assigns its literal.
    pub(super) fn learn(&mut self, conflict: Conflict) {
        if self.levels.is_empty() {
            self.unsatisfiable = true;
            return;
        }
        self.conflicts += 1;
        let mut lemma = std::mem::take(&mut self.lemma);
        self.resolve(conflict, &mut lemma);
        self.shorten(&mut lemma);
        debug_assert!(lemma.iter().all(|&lit| self.is_false(lit) && !self.seen[lit.variable()]));
        match (1..lemma.len()).max_by_key(|&i| self.level(lemma[i])) {
            None => self.fix(lemma[0]),
            Some(latest) => {
                lemma.swap(1, latest);
                self.backtrack(self.level(lemma[1]));
                let reason = self.attach(&lemma);
                self.assign(lemma[0], reason);
            }
        }
        self.lemma = lemma;
    }

    /// Resolves until one literal of the current level is left, which comes first in `lemma`. The
    /// others stay marked as seen.
    fn resolve(&mut self, (first, mut reason): Conflict, lemma: &mut Vec<Lit>) {
        lemma.clear();
        lemma.push(first);
        let (mut first, mut open, mut place) = (Some(first), 0, self.trail.len());
        loop {
            for &cause in first.take().iter().chain(causes(&self.literals, &reason)) {
                let level = self.level(cause);
                if level > 0 && !std::mem::replace(&mut self.seen[cause.variable()], true) {
                    if level == self.levels.len() {
                        open += 1;
                    } else {
                        lemma.push(cause);
                    }
                }
            }
            let latest = self.trail[..place].iter().rposition(|lit| self.seen[lit.variable()]);
            place = latest.expect("a conflict involves the current level");
            let lit = self.trail[place];
            self.seen[lit.variable()] = false;
            open -= 1;
            if open == 0 {
                lemma[0] = !lit;
                return;
            }
            reason = self.origins[lit.variable()].1;
        }
    }

    /// Drops the literals whose causes are all in the lemma, and clears the marks.
    fn shorten(&mut self, lemma: &mut Vec<Lit>) {
        let mut kept = 1;
        for place in 1..lemma.len() {
            let causes = causes(&self.literals, &self.origins[lemma[place].variable()].1);
            if causes.is_empty()
                || causes.iter().any(|&lit| !self.seen[lit.variable()] && self.level(lit) > 0)
            {
                lemma.swap(kept, place);
                kept += 1;
            }
        }
        for lit in lemma.iter() {
            self.seen[lit.variable()] = false;
        }
        lemma.truncate(kept);
    }

    /// The assumptions that made the last call unsatisfiable.
    pub(crate) fn core(&mut self, core: &mut Vec<Lit>) {
        core.clear();
        let Some(failed) = self.failed_assumption else { return };
        core.push(failed);
        self.seen[failed.variable()] = self.level(failed) > 0;
        for &lit in self.trail[self.fixed().len()..].iter().rev() {
            if std::mem::take(&mut self.seen[lit.variable()]) {
                let causes = causes(&self.literals, &self.origins[lit.variable()].1);
                if causes.is_empty() {
                    core.push(lit);
                }
                for cause in causes {
                    self.seen[cause.variable()] = self.origins[cause.variable()].0 > 0;
                }
            }
        }
    }
}
