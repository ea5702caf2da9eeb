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
use super::thorough::Heuristics;
use super::{Reason, Search};
use crate::literal::Lit;

/// How deep the causes of a literal are followed, to drop it from a lemma (Sörensson and Biere 2009).
/// It pays only in hard calls.
const DEPTH: usize = 1;
const DEPTH_IF_HARD: usize = 30;

/// The working memory of an analysis.
#[derive(Clone, Default)]
pub(super) struct Analysis {
    lemma: Vec<Lit>,
    /// For each variable: whether it is in the lemma or follows from it, and whether it cannot follow.
    seen: Vec<bool>,
    is_needed: Vec<bool>,
    /// The variables that have one of these marks.
    marked: Vec<usize>,
}

impl Analysis {
    pub(super) fn grow(&mut self, variables: usize) {
        self.seen.resize(variables, false);
        self.is_needed.resize(variables, false);
    }
}

/// The false literals of the clause that implied a literal, which is its first.
#[inline]
fn causes<'a>(literals: &'a [Lit], reason: &'a Reason) -> &'a [Lit] {
    match reason {
        Reason::Decision => &[],
        Reason::Binary(cause) => std::slice::from_ref(cause),
        Reason::Long(clause) => &literals[clause.range()][1..],
    }
}

impl Search {
    /// Learns a clause, jumps back to where it is unit but not below the level `kept`, and assigns its
    /// literal. A hard call has `heuristics`, which are told what the conflict has involved.
    pub(super) fn learn(
        &mut self,
        conflict: Conflict,
        kept: usize,
        mut heuristics: Option<&mut Heuristics>,
    ) {
        if self.levels.is_empty() {
            self.unsatisfiable = true;
            return;
        }
        let mut lemma = std::mem::take(&mut self.analysis.lemma);
        self.resolve(conflict, &mut lemma, &mut heuristics);
        let (asserted, depth) =
            (lemma[0], if heuristics.is_some() { DEPTH_IF_HARD } else { DEPTH });
        lemma.retain(|&lit| lit == asserted || !self.follows(lit, depth));
        let Analysis { seen, is_needed, marked, .. } = &mut self.analysis;
        for variable in marked.drain(..) {
            (seen[variable], is_needed[variable]) = (false, false);
        }
        let latest = (1..lemma.len()).max_by_key(|&i| self.level(lemma[i]));
        let level = latest.map_or(0, |latest| self.level(lemma[latest]).max(kept));
        match heuristics {
            Some(heuristics) => {
                heuristics.activity.bump();
                self.retreat(heuristics, level);
            }
            None => self.backtrack(level),
        }
        match latest {
            None => self.fix(asserted),
            Some(latest) => {
                lemma.swap(1, latest);
                let reason = self.attach(&lemma);
                self.assign(asserted, reason);
            }
        }
        self.analysis.lemma = lemma;
    }

    /// Resolves until one literal of the current level is left, which comes first in `lemma`. The
    /// others stay marked as seen.
    fn resolve(
        &mut self,
        (first, mut reason): Conflict,
        lemma: &mut Vec<Lit>,
        heuristics: &mut Option<&mut Heuristics>,
    ) {
        let Self { analysis: Analysis { seen, marked, .. }, origins, literals, trail, .. } = self;
        lemma.clear();
        lemma.push(first);
        let (mut first, mut open, mut place) = (Some(first), 0, trail.len());
        loop {
            if let (Some(heuristics), Reason::Long(clause)) = (&mut *heuristics, reason) {
                heuristics.lemmas.note_use(clause);
            }
            for &cause in first.take().iter().chain(causes(literals, &reason)) {
                let level = origins[cause.variable()].0 as usize;
                if level > 0 && !std::mem::replace(&mut seen[cause.variable()], true) {
                    if let Some(heuristics) = heuristics {
                        heuristics.activity.involve(cause.variable());
                    }
                    if level == self.levels.len() {
                        open += 1;
                    } else {
                        lemma.push(cause);
                        marked.push(cause.variable());
                    }
                }
            }
            let latest = trail[..place].iter().rposition(|lit| seen[lit.variable()]);
            place = latest.expect("a conflict involves the current level");
            let lit = trail[place];
            seen[lit.variable()] = false;
            open -= 1;
            if open == 0 {
                lemma[0] = !lit;
                return;
            }
            reason = origins[lit.variable()].1;
        }
    }

    /// Whether all causes of the false literal `lit` lead back to literals that are marked as seen,
    /// in at most `depth` steps.
    fn follows(&mut self, lit: Lit, depth: usize) -> bool {
        let reason = self.origins[lit.variable()].1;
        let count = causes(&self.literals, &reason).len();
        if count == 0 || depth == 0 {
            return false;
        }
        for place in 0..count {
            let cause = causes(&self.literals, &reason)[place];
            let variable = cause.variable();
            if self.analysis.seen[variable] || self.level(cause) == 0 {
                continue;
            }
            if self.analysis.is_needed[variable] {
                return false;
            }
            self.analysis.marked.push(variable);
            if !self.follows(cause, depth - 1) {
                self.analysis.is_needed[variable] = true;
                return false;
            }
            self.analysis.seen[variable] = true;
        }
        true
    }

    /// The assumptions that made the last call unsatisfiable.
    pub(crate) fn core(&mut self, core: &mut Vec<Lit>) {
        core.clear();
        let Some(failed) = self.failed_assumption else { return };
        core.push(failed);
        self.analysis.seen[failed.variable()] = self.level(failed) > 0;
        for &lit in self.trail[self.fixed().len()..].iter().rev() {
            if std::mem::take(&mut self.analysis.seen[lit.variable()]) {
                let causes = causes(&self.literals, &self.origins[lit.variable()].1);
                if causes.is_empty() {
                    core.push(lit);
                }
                for cause in causes {
                    self.analysis.seen[cause.variable()] = self.origins[cause.variable()].0 > 0;
                }
            }
        }
    }
}
