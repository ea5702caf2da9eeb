//! A clause-learning search for models near a known one, the *base*.
//!
//! A variable that the search has not assigned keeps its value in the base. Assumptions are
//! propagated, and a decision is made only to repair a clause that has lost its last true literal.
//! So a call costs what it changes, where a general solver pays for the whole formula. Assumptions
//! are the first decisions, as in MiniSat (Eén and Sörensson 2003). The search has no heuristics for
//! hard cases, and gives up on them.
//!
//! Invariant: the trail before `propagated` leaves no clause unit or false, and the flips before
//! `repaired` leave no clause broken. When both reach the end of the trail, the trail completed by
//! the base is a model. Backtracking puts both back to where they were at that decision.
//!
//! Take (¬a ∨ b)(¬b ∨ c ∨ d), the base ∅, and the assumption a.
//! Propagation sets b, which breaks the second clause.
//! The decision c repairs it, and {a, b, c} is a model in which d was never assigned.

mod activity;
mod conflict;
mod lemmas;
mod propagate;
mod repair;
pub(crate) mod thorough;

use std::ops::Range;

use conflict::Analysis;

use crate::literal::{Clause, Lit};

pub(crate) enum Finding {
    /// The trail, completed by the base, is a model.
    Model,
    Unsatisfiable,
    GaveUp,
}

/// What the search does when a decision of its own runs straight into a conflict.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Retreat {
    /// It learns a clause, and jumps back to where that is unit.
    #[default]
    Jump,
    /// It passes a later preferred literal over, with nothing learned. Learning would undo many
    /// decisions, and fill the search with clauses of no use.
    Skip,
    /// It learns a clause, and takes back just that decision (Nadel and Ryvchin 2018). In a large model
    /// most decisions have nothing to do with the conflict, and would only be made again.
    Step,
}

/// A long clause's place among all long clauses' literals.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy)]
enum Reason {
    Decision,
    /// A binary clause, by its false literal.
    Binary(Lit),
    Long(Span),
}

#[derive(Clone, Copy)]
struct Watch {
    clause: Span,
    /// A literal of the clause. If it is true, the clause need not be loaded.
    blocker: Lit,
}

/// How far the search had come when it made a decision.
#[derive(Clone, Copy)]
struct Level {
    trail: u32,
    repaired: u32,
    next_preference: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Search {
    /// For each literal: whether it is assigned true.
    is_true: Vec<bool>,
    /// For each literal: whether the base makes it true.
    in_base: Vec<bool>,
    /// For each assigned variable: its decision level and why.
    origins: Vec<(u32, Reason)>,
    trail: Vec<Lit>,
    levels: Vec<Level>,
    /// The assumptions of the first levels, one each.
    assumed: Vec<Lit>,
    propagated: usize,
    /// The flips on the trail before this place have broken no clause.
    repaired: usize,
    /// How many of the next flip's supported clauses are known to hold.
    repaired_clauses: usize,
    next_preference: usize,

    literals: Vec<Lit>,
    /// The long clauses of the formula itself.
    originals: Vec<Span>,
    /// For each literal: what binary clauses make it imply.
    implied: Vec<Vec<Lit>>,
    /// For each literal: the long clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// For each variable: the long clauses that count on its value in the base.
    supported: Vec<Vec<Span>>,
    /// For each literal: how many clauses it weakens, if repairs are to weaken few.
    burdens: Vec<u32>,
    pub(crate) retreat: Retreat,
    unsatisfiable: bool,
    /// For each literal: how many of its binary implications are the formula's own.
    own_implied: Vec<u32>,
    learned_binaries: usize,
    /// How many conflicts the search near the base has had since this was taken.
    pub(crate) conflicts: usize,

    failed_assumption: Option<Lit>,
    analysis: Analysis,
}

impl Search {
    /// A search with these [clauses](Self::add_clause).
    pub(crate) fn new(variables: usize, clauses: &[Clause]) -> Self {
        let mut search = Self::default();
        search.grow(variables);
        for clause in clauses {
            search.add_clause(clause);
        }
        search
    }

    /// Makes room for `variables` variables. The new ones are false in the base.
    pub(crate) fn grow(&mut self, variables: usize) {
        self.in_base.extend((self.origins.len()..variables).flat_map(|_| [false, true]));
        self.is_true.resize(2 * variables, false);
        self.origins.resize(variables, (0, Reason::Decision));
        self.implied.resize(2 * variables, Vec::new());
        self.own_implied.resize(2 * variables, 0);
        self.watches.resize(2 * variables, Vec::new());
        self.supported.resize(variables, Vec::new());
        self.analysis.grow(variables);
    }

    /// Adds a normalized clause to the formula. If the base does not satisfy it, the search needs a
    /// preferred literal for each variable until it has a new one.
    pub(crate) fn add_clause(&mut self, clause: &[Lit]) {
        self.backtrack(0);
        // What is fixed may have made the clause unit.
        self.propagated = 0;
        match *clause {
            [] => self.unsatisfiable = true,
            [unit] => self.fix(unit),
            [first, second] => {
                for (lit, other) in [(!first, second), (!second, first)] {
                    let own = &mut self.own_implied[lit.index()];
                    self.implied[lit.index()].insert(*own as usize, other);
                    *own += 1;
                }
            }
            _ => {
                // The formula's own clauses lie before the learned ones.
                if self.long_literals() > 0 {
                    self.forget_long();
                }
                let span = self.attach_long(clause);
                self.originals.push(span);
                if let Some(support) = clause.iter().find(|lit| self.in_base[lit.index()]) {
                    self.supported[support.variable()].push(span);
                }
            }
        }
    }

    /// Makes a model, given as a literal for each variable, the base.
    pub(crate) fn set_base(&mut self, model: &[Lit]) {
        self.rebase(model, |_| 0);
    }

    /// Makes the model that `other` has just found the base. Calls are going to take back its assumptions
    /// from the last to the first, so each clause counts on the literal that it has set earliest.
    pub(crate) fn set_base_from(&mut self, other: &Self) {
        let literal = |variable| Lit::new(variable, other.holds(Lit::positive(variable)));
        let model: Vec<Lit> = (0..self.variables()).map(literal).collect();
        self.rebase(&model, |lit| if other.is_true(lit) { other.level(lit) } else { usize::MAX });
    }

    fn rebase(&mut self, model: &[Lit], rank: impl Fn(Lit) -> usize) {
        self.backtrack(0);
        for &lit in model {
            self.in_base[lit.index()] = true;
            self.in_base[(!lit).index()] = false;
        }
        for clauses in &mut self.supported {
            clauses.clear();
        }
        for &clause in &self.originals {
            let literals = &self.literals[clause.range()];
            let in_base = literals.iter().filter(|lit| self.in_base[lit.index()]);
            let support = in_base.min_by_key(|&&lit| rank(lit)).expect("the base is a model");
            self.supported[support.variable()].push(clause);
        }
    }

    pub(crate) fn variables(&self) -> usize {
        self.origins.len()
    }

    /// Records that there is no model.
    pub(crate) fn refute(&mut self) {
        self.unsatisfiable = true;
    }

    /// Records a literal that is true in every model.
    pub(crate) fn fix(&mut self, lit: Lit) {
        self.backtrack(0);
        if self.is_false(lit) {
            self.unsatisfiable = true;
        } else if !self.is_true(lit) {
            self.assign(lit, Reason::Decision);
        }
    }

    /// Looks for a model of `assumptions` that grants `preferred_literals`, each unless the earlier
    /// ones rule it out. So the first that is not granted is false by the assumptions alone.
    pub(crate) fn solve(
        &mut self,
        assumptions: &[Lit],
        preferred_literals: &[Lit],
        mut conflicts: u32,
    ) -> Finding {
        self.backtrack(self.shared_levels(assumptions));
        (self.next_preference, self.failed_assumption) = (0, None);
        // The level of the last decision, if a conflict there need not lead to a jump.
        let mut optional = None;
        while !self.unsatisfiable {
            if let Some(conflict) = self.propagate() {
                let kept = optional.take().filter(|&level| level == self.levels.len());
                let kept = kept.map(|level| level - 1);
                if let (Some(kept), Retreat::Skip) = (kept, self.retreat) {
                    self.backtrack(kept);
                    self.next_preference += 1;
                    continue;
                }
                self.conflicts += 1;
                self.learn(conflict, kept.unwrap_or(0), None);
                if conflicts == 0 && !self.unsatisfiable {
                    return Finding::GaveUp;
                }
                conflicts = conflicts.saturating_sub(1);
            } else if let Some(&assumption) = assumptions.get(self.levels.len()) {
                if self.is_false(assumption) {
                    self.failed_assumption = Some(assumption);
                    break;
                }
                self.assumed.push(assumption);
                self.decide(assumption);
            } else if let Some(preferred) = self.next_preferred(preferred_literals) {
                let is_optional =
                    self.retreat != Retreat::Jump && self.levels.len() > assumptions.len();
                self.decide(preferred);
                optional = is_optional.then_some(self.levels.len());
            } else if let Some(repair) = self.next_repair() {
                self.decide(repair);
                optional = (self.retreat == Retreat::Step).then_some(self.levels.len());
            } else {
                debug_assert!(
                    self.propagated == self.trail.len() && self.repaired == self.trail.len()
                );
                return Finding::Model;
            }
        }
        Finding::Unsatisfiable
    }

    /// Makes `lit` true in the model just found, on top of all that the search has decided, unless that
    /// runs into a conflict. Either way the search then has a model. `lit` is no assumption.
    pub(crate) fn extend(&mut self, lit: Lit) -> bool {
        if self.is_true(lit) || self.is_false(lit) {
            return self.is_true(lit);
        }
        let (level, mut decision) = (self.levels.len(), Some(lit));
        while let Some(lit) = decision {
            self.decide(lit);
            if self.propagate().is_some() {
                self.backtrack(level);
                return false;
            }
            decision = self.next_repair();
        }
        true
    }

    /// Whether `lit` is true in the model just found.
    #[inline]
    pub(crate) fn holds(&self, lit: Lit) -> bool {
        self.is_true(lit) | (self.in_base[lit.index()] & !self.is_false(lit))
    }

    #[inline]
    pub(crate) fn in_base(&self, lit: Lit) -> bool {
        self.in_base[lit.index()]
    }

    /// Whether `lit` was derived from the assumptions alone.
    #[inline]
    pub(crate) fn is_forced(&self, lit: Lit) -> bool {
        self.is_true(lit) && self.level(lit) <= self.assumed.len()
    }

    /// The literals that are known to be true in every model.
    pub(crate) fn fixed(&self) -> &[Lit] {
        &self.trail[..self.levels.first().map_or(self.trail.len(), |level| level.trail as usize)]
    }

    /// The literals of the model just found that the base does not have.
    pub(crate) fn flips(&self) -> impl Iterator<Item = Lit> + '_ {
        self.open_trail().iter().copied().filter(|lit| !self.in_base[lit.index()])
    }

    /// What is assigned, and not fixed.
    pub(crate) fn open_trail(&self) -> &[Lit] {
        &self.trail[self.fixed().len()..]
    }

    /// Drops all learned clauses.
    pub(crate) fn forget(&mut self) {
        self.forget_long();
        for (implied, &own) in self.implied.iter_mut().zip(&self.own_implied) {
            implied.truncate(own as usize);
        }
        self.learned_binaries = 0;
    }

    /// The size of the learned clauses that [`forget`](Self::forget) would drop.
    pub(crate) fn learned_literals(&self) -> usize {
        2 * self.learned_binaries + self.long_literals()
    }

    /// Drops the learned clauses of more than two literals.
    fn forget_long(&mut self) {
        self.backtrack(0);
        let end = self.originals.last().map_or(0, |clause| clause.end);
        self.literals.truncate(end as usize);
        for watches in self.watches.iter_mut() {
            watches.retain(|watch| watch.clause.end <= end);
        }
    }

    fn long_literals(&self) -> usize {
        self.literals.len() - self.originals.last().map_or(0, |clause| clause.end as usize)
    }

    #[inline]
    fn is_true(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    #[inline]
    fn is_false(&self, lit: Lit) -> bool {
        self.is_true(!lit)
    }

    #[inline]
    fn level(&self, lit: Lit) -> usize {
        self.origins[lit.variable()].0 as usize
    }

    #[inline]
    fn next_preferred(&mut self, preferred_literals: &[Lit]) -> Option<Lit> {
        self.next_preference += preferred_literals[self.next_preference..]
            .iter()
            .take_while(|&&lit| self.is_true(lit) | self.is_false(lit))
            .count();
        preferred_literals.get(self.next_preference).copied()
    }

    #[inline]
    fn decide(&mut self, lit: Lit) {
        let (trail, repaired, next_preference) =
            (self.trail.len() as u32, self.repaired as u32, self.next_preference as u32);
        self.levels.push(Level { trail, repaired, next_preference });
        if !self.is_true(lit) {
            self.assign(lit, Reason::Decision);
        }
    }

    #[inline]
    fn assign(&mut self, lit: Lit, reason: Reason) {
        debug_assert!(!self.is_true(lit) && !self.is_false(lit));
        self.is_true[lit.index()] = true;
        self.origins[lit.variable()] = (self.levels.len() as u32, reason);
        self.trail.push(lit);
    }

    #[inline]
    fn backtrack(&mut self, level: usize) {
        let Some(&Level { trail, repaired, next_preference }) = self.levels.get(level) else {
            return;
        };
        for lit in self.trail.drain(trail as usize..) {
            self.is_true[lit.index()] = false;
        }
        self.levels.truncate(level);
        self.assumed.truncate(level);
        self.propagated = self.trail.len();
        (self.repaired, self.repaired_clauses, self.next_preference) =
            (repaired as usize, 0, next_preference as usize);
    }

    /// Stores a clause of two or more literals, and returns it as the reason for its first.
    fn attach(&mut self, clause: &[Lit]) -> Reason {
        let (first, second) = (clause[0], clause[1]);
        if clause.len() == 2 {
            self.implied[(!first).index()].push(second);
            self.implied[(!second).index()].push(first);
            self.learned_binaries += 1;
            return Reason::Binary(second);
        }
        Reason::Long(self.attach_long(clause))
    }

    fn attach_long(&mut self, clause: &[Lit]) -> Span {
        let (first, second) = (clause[0], clause[1]);
        let start = self.literals.len() as u32;
        self.literals.extend_from_slice(clause);
        let clause = Span { start, end: self.literals.len() as u32 };
        self.watches[first.index()].push(Watch { clause, blocker: second });
        self.watches[second.index()].push(Watch { clause, blocker: first });
        clause
    }
}
