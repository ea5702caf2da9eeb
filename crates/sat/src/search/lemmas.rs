//! Learning in hard calls: clauses are shortened as far as their causes allow (Sörensson and Biere
//! 2009), and kept while they are short or of use.
//!
//! Invariant: as in `conflict`, no variable is marked as `seen` between two analyses.

use super::conflict::causes;
use super::propagate::Conflict;
use super::thorough::Heuristics;
use super::{Reason, Search, Span};
use crate::literal::Lit;

/// How deep the causes of a literal are followed.
const DEPTH: usize = 30;
/// The literals that learned clauses may have at first. More of them slow every easy call down.
const ROOM: usize = 10_000;
const ROOM_PER_CONFLICT: usize = 10;

/// What is known of the long learned clauses.
pub(super) struct Lemmas {
    /// By the place of a clause's first literal: how often it has been a cause of late.
    uses: Vec<u8>,
    /// The clauses are reduced when the learned ones have more literals than this.
    room: usize,
    /// The variables that are marked as seen, or as having a cause outside the lemma.
    marked: Vec<usize>,
    is_needed: Vec<bool>,
}

impl Lemmas {
    pub(super) fn new(search: &Search) -> Self {
        let is_needed = vec![false; search.origins.len()];
        Self { uses: Vec::new(), room: ROOM, marked: Vec::new(), is_needed }
    }

    /// A call that has had many `conflicts` needs more room.
    #[inline]
    pub(super) fn are_too_many(&mut self, search: &Search, conflicts: u32) -> bool {
        // Reducing takes time in proportion to the formula.
        self.room = ROOM.max(search.originals.len()) + ROOM_PER_CONFLICT * conflicts as usize;
        search.long_literals() > self.room
    }
}

impl Search {
    /// Learns a clause, jumps back to where it is unit, and assigns its literal.
    pub(super) fn learn_thoroughly(&mut self, heuristics: &mut Heuristics, conflict: Conflict) {
        if self.levels.is_empty() {
            self.unsatisfiable = true;
            return;
        }
        let mut lemma = std::mem::take(&mut self.lemma);
        self.resolve_and_bump(heuristics, conflict, &mut lemma);
        let (lemmas, asserted) = (&mut heuristics.lemmas, lemma[0]);
        lemma.retain(|&lit| lit == asserted || !self.follows(lemmas, lit, 0));
        for variable in lemmas.marked.drain(..) {
            (self.seen[variable], lemmas.is_needed[variable]) = (false, false);
        }
        heuristics.activity.bump();
        match (1..lemma.len()).max_by_key(|&i| self.level(lemma[i])) {
            None => {
                self.retreat(heuristics, 0);
                self.fix(asserted);
            }
            Some(latest) => {
                lemma.swap(1, latest);
                self.retreat(heuristics, self.level(lemma[1]));
                let reason = self.attach(&lemma);
                self.assign(asserted, reason);
            }
        }
        self.lemma = lemma;
    }

    /// Resolves until one literal of the current level is left, which comes first in `lemma`.
    fn resolve_and_bump(
        &mut self,
        Heuristics { activity, lemmas, .. }: &mut Heuristics,
        (first, mut reason): Conflict,
        lemma: &mut Vec<Lit>,
    ) {
        lemma.clear();
        lemma.push(first);
        lemmas.uses.resize(self.literals.len(), 0);
        let (mut first, mut open, mut place) = (Some(first), 0, self.trail.len());
        loop {
            if let Reason::Long(clause) = reason {
                let uses = &mut lemmas.uses[clause.start as usize];
                *uses = uses.saturating_add(1);
            }
            for &cause in first.take().iter().chain(causes(&self.literals, &reason)) {
                let level = self.level(cause);
                if level > 0 && !std::mem::replace(&mut self.seen[cause.variable()], true) {
                    activity.involve(cause.variable());
                    if level == self.levels.len() {
                        open += 1;
                    } else {
                        lemma.push(cause);
                        lemmas.marked.push(cause.variable());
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

    /// Whether all causes of the false literal `lit` lead back to literals that are marked as seen.
    fn follows(&mut self, lemmas: &mut Lemmas, lit: Lit, depth: usize) -> bool {
        let reason = self.origins[lit.variable()].1;
        let count = causes(&self.literals, &reason).len();
        if count == 0 || depth == DEPTH {
            return false;
        }
        for place in 0..count {
            let cause = causes(&self.literals, &reason)[place];
            let variable = cause.variable();
            if self.seen[variable] || self.level(cause) == 0 {
                continue;
            }
            if lemmas.is_needed[variable] {
                return false;
            }
            lemmas.marked.push(variable);
            if !self.follows(lemmas, cause, depth + 1) {
                lemmas.is_needed[variable] = true;
                return false;
            }
            self.seen[variable] = true;
        }
        true
    }

    /// Drops the worse half of the long learned clauses. No decision may be in force.
    pub(super) fn reduce(&mut self, lemmas: &mut Lemmas) {
        let start = self.literals.len() - self.long_literals();
        lemmas.uses.resize(self.literals.len(), 0);
        let watched = self.watches.iter().flatten().map(|watch| watch.clause);
        let mut clauses: Vec<Span> = watched.filter(|span| span.start as usize >= start).collect();
        let cost = |clause: &Span| {
            let length = clause.range().len();
            64 * length * length / (1 + 4 * usize::from(lemmas.uses[clause.start as usize]))
        };
        clauses.sort_unstable_by_key(|clause| (cost(clause), clause.start));
        clauses.dedup_by_key(|clause| clause.start);
        let (literals, uses) = (self.literals[start..].to_vec(), lemmas.uses.split_off(start));
        self.forget_long();
        for clause in clauses {
            let place = clause.start as usize - start;
            let clause = &literals[place..][..clause.range().len()];
            let fits = 2 * (self.long_literals() + clause.len()) <= lemmas.room;
            if fits && !clause.iter().any(|&lit| self.is_true(lit)) {
                lemmas.uses.resize(self.literals.len(), 0);
                lemmas.uses.push(uses[place] / 2);
                self.attach(clause);
            }
        }
    }
}
