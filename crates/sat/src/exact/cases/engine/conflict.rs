//! Learning lemmas from conflicts, and forgetting them.

use super::store::Store;
use super::{Engine, LEMMAS, Reason};
use crate::literal::Lit;

/// Lemmas of up to this length are not forgotten.
const SHORT: usize = 6;

impl Engine {
    /// Keeps the short lemmas and the later half.
    pub(super) fn forget(&mut self) {
        self.forgettings += 1;
        let Store { literals, clauses, .. } = &self.stores[LEMMAS];
        let (literals, clauses) = (literals.clone(), clauses.clone());
        self.stores[LEMMAS].clear();
        for (place, clause) in clauses.iter().enumerate() {
            if clause.range().len() <= SHORT || 2 * place >= clauses.len() {
                self.add_to(LEMMAS, &literals[clause.range()]);
            }
        }
        self.most_lemmas = self.stores[LEMMAS].clauses.len() + self.most_lemmas / 2 + 300;
    }

    /// Learns the clause of the first unique implication point, and jumps back to where it is unit.
    pub(super) fn learn(&mut self, conflict: Reason) {
        if self.levels.is_empty() {
            self.is_refuted = true;
            return;
        }
        let mut lemma = self.resolve(conflict);
        let marked = lemma.clone();
        let is_needed = |lit: &Lit| {
            let is_known = |cause: &Lit| {
                let cause = &self.variables[cause.variable()];
                cause.is_seen || cause.level == 0
            };
            let reason = self.variables[lit.variable()].reason;
            *lit == marked[0]
                || !reason.is_some_and(|reason| self.clause(reason).iter().all(is_known))
        };
        lemma.retain(is_needed);
        for lit in marked {
            self.variables[lit.variable()].is_seen = false;
        }
        self.decay();
        let level = |place: &usize| self.variables[lemma[*place].variable()].level as usize;
        let Some((level, latest)) = (1..lemma.len()).map(|place| (level(&place), place)).max()
        else {
            return self.add(&lemma);
        };
        lemma.swap(1, latest);
        self.backtrack(level);
        let clause = self.stores[LEMMAS].attach(&lemma);
        self.assign(lemma[0], Some(Reason { store: LEMMAS as u32, clause }));
    }

    /// Resolves until one literal of the current level is left, which comes first. The others stay
    /// marked as seen.
    fn resolve(&mut self, conflict: Reason) -> Vec<Lit> {
        let mut causes = self.clause(conflict).to_vec();
        let (mut lemma, mut open, mut place) = (vec![causes[0]], 0, self.trail.len());
        loop {
            self.ticks += causes.len() as u64;
            for cause in causes.drain(..) {
                let variable = &mut self.variables[cause.variable()];
                if variable.level > 0 && !std::mem::replace(&mut variable.is_seen, true) {
                    variable.activity += self.bump;
                    if variable.level as usize == self.levels.len() {
                        open += 1;
                    } else {
                        lemma.push(cause);
                    }
                }
            }
            let is_seen = |lit: &Lit| self.variables[lit.variable()].is_seen;
            place = self.trail[..place].iter().rposition(is_seen).expect("this level is involved");
            let lit = self.trail[place];
            self.variables[lit.variable()].is_seen = false;
            open -= 1;
            if open == 0 {
                lemma[0] = !lit;
                return lemma;
            }
            match self.variables[lit.variable()].reason {
                Some(reason) => {
                    causes.extend(self.clause(reason).iter().filter(|&&other| other != lit));
                }
                None => causes.extend(self.head.map(|head| !head)),
            }
        }
    }

    fn decay(&mut self) {
        self.bump *= 1.05;
        if self.bump > 1e30 {
            self.bump *= 1e-30;
            for variable in &mut self.variables {
                variable.activity *= 1e-30;
            }
        }
    }

    fn clause(&self, reason: Reason) -> &[Lit] {
        &self.stores[reason.store as usize].literals[reason.clause.range()]
    }
}
