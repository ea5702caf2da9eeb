//! A clause-learning search for small sets, in which what it does not assign is false.
//!
//! It decides only to meet a *demand*: a true variable that asks for one of some others. Every other
//! clause just propagates. So a call costs what it makes true, and Horn clauses hold in its result.
//! The rules stay from one question to the next, and all else is dropped in between.
//!
//! Take the rule a → b, and a true variable g that demands a or c.
//! The search decides a, propagation sets b, and {g, a, b} is the result.

use super::store::{Span, Store, Watch};
use crate::literal::Lit;

const RULES: usize = 0;
const QUESTION: usize = 1;
const LEMMAS: usize = 2;
/// The conflicts in one call. The next starts again from the facts.
const RESTART: u32 = 100;
/// Lemmas of up to this length are not forgotten.
const SHORT: usize = 6;

pub(super) enum Finding {
    Model,
    Unsatisfiable,
    Unfinished,
}

#[derive(Clone, Copy)]
struct Reason {
    store: u32,
    clause: Span,
}

#[derive(Clone, Default)]
struct Variable {
    level: u32,
    reason: Option<Reason>,
    activity: f32,
    is_seen: bool,
    is_head: bool,
}

#[derive(Default)]
pub(super) struct Engine {
    /// The first variables are those of the rules.
    lasting: usize,
    variables: Vec<Variable>,
    is_true: Vec<bool>,
    /// For each variable: what it demands. The last to have met it comes first.
    demands: Vec<Vec<Lit>>,
    /// The true variables with a demand, in the order of the trail.
    demanding: Vec<usize>,
    /// At most one of these is true.
    heads: Vec<Lit>,
    /// The last to have excluded the others.
    head: Option<Lit>,
    stores: [Store; 3],
    trail: Vec<Lit>,
    levels: Vec<usize>,
    propagated: usize,
    is_refuted: bool,
    bump: f32,
    most_lemmas: usize,
    scratch: Vec<Lit>,
    /// A measure of the work done.
    pub(super) ticks: u64,
}

impl Engine {
    pub(super) fn new(variables: usize) -> Self {
        let mut engine = Self { lasting: variables, bump: 1.0, ..Self::default() };
        for _ in 0..variables {
            engine.new_variable();
        }
        engine
    }

    /// Drops the facts, the lemmas and all but the lasting clauses and their variables.
    pub(super) fn drop_question(&mut self) {
        self.levels.clear();
        self.undo(0);
        self.stores[QUESTION].clear();
        self.stores[LEMMAS].clear();
        self.variables.truncate(self.lasting);
        self.heads.clear();
        (self.is_refuted, self.most_lemmas) = (false, 2000);
    }

    pub(super) fn drop_everything(&mut self) {
        self.drop_question();
        self.stores[RULES].clear();
    }

    pub(super) fn new_variable(&mut self) -> Lit {
        let variable = self.variables.len();
        self.variables.push(Variable::default());
        if variable == self.demands.len() {
            self.demands.push(Vec::new());
            self.is_true.extend([false; 2]);
            for store in &mut self.stores {
                store.watches.extend([Vec::new(), Vec::new()]);
            }
        }
        self.demands[variable].clear();
        Lit::positive(variable)
    }

    /// A new variable, which excludes every other from this function.
    pub(super) fn new_head(&mut self) -> Lit {
        let head = self.new_variable();
        self.variables[head.variable()].is_head = true;
        if self.heads.iter().any(|&other| self.holds(other)) {
            self.add(&[!head]);
        }
        self.heads.push(head);
        head
    }

    #[inline]
    pub(super) fn holds(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    /// The true variables of the rules.
    pub(super) fn members(&self) -> impl Iterator<Item = usize> + '_ {
        let positive = self.trail.iter().filter(|lit| lit.is_positive());
        positive.map(|lit| lit.variable()).filter(|&variable| variable < self.lasting)
    }

    /// Takes back all decisions, and tells whether the facts that are left are consistent.
    pub(super) fn settle(&mut self) -> bool {
        self.backtrack(0);
        self.is_refuted = self.is_refuted || self.propagate().is_some();
        !self.is_refuted
    }

    /// Adds a clause of two or more distinct variables, for this question and all later ones.
    pub(super) fn add_lasting(&mut self, clause: &mut [Lit]) {
        self.backtrack(0);
        if !self.trail.is_empty() {
            clause.sort_by_key(|&lit| self.holds(!lit));
        }
        self.stores[RULES].attach(clause);
        if self.holds(!clause[1]) {
            self.add(&clause[..1]);
        }
    }

    /// Adds a clause for this question.
    pub(super) fn add(&mut self, clause: &[Lit]) {
        self.add_to(QUESTION, clause);
    }

    /// Makes a new variable demand one of `options`, which are positive and distinct.
    pub(super) fn demand(&mut self, variable: Lit, options: &[Lit]) {
        debug_assert!(!self.holds(variable) && options.iter().all(|lit| lit.is_positive()));
        self.demands[variable.variable()].extend_from_slice(options);
        self.add(&[&[!variable], options].concat());
    }

    /// Leaves the demand of a variable as a clause that only propagates.
    pub(super) fn waive(&mut self, variable: Lit) {
        self.demanding.retain(|&other| other != variable.variable());
    }

    pub(super) fn solve(&mut self) -> Finding {
        if self.settle() && self.stores[LEMMAS].clauses.len() > self.most_lemmas {
            self.forget();
        }
        let mut conflicts = 0;
        while !self.is_refuted {
            if let Some(conflict) = self.propagate() {
                self.learn(conflict);
                conflicts += 1;
            } else if conflicts >= RESTART {
                return Finding::Unfinished;
            } else if let Some(decision) = self.next_decision() {
                self.levels.push(self.trail.len());
                self.assign(decision, None);
            } else {
                return Finding::Model;
            }
        }
        Finding::Unsatisfiable
    }

    fn add_to(&mut self, store: usize, clause: &[Lit]) {
        self.backtrack(0);
        self.ticks += 4 + clause.len() as u64;
        if clause.iter().any(|&lit| self.holds(lit)) {
            return;
        }
        self.scratch.clear();
        self.scratch.extend(clause.iter().filter(|&&lit| !self.is_true[(!lit).index()]));
        match self.scratch[..] {
            [] => self.is_refuted = true,
            [unit] => self.assign(unit, None),
            _ => _ = self.stores[store].attach(&self.scratch),
        }
    }

    /// Keeps the short lemmas and the later half.
    fn forget(&mut self) {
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

    /// The most active option of the demands that are not met.
    fn next_decision(&mut self) -> Option<Lit> {
        let mut best: Option<(Lit, f32)> = None;
        for &variable in self.demanding.iter().rev() {
            let options = &mut self.demands[variable];
            if let Some(place) = options.iter().position(|lit| self.is_true[lit.index()]) {
                options.swap(0, place);
                continue;
            }
            self.ticks += options.len() as u64 / 4;
            for &option in options.iter().filter(|&&lit| !self.is_true[(!lit).index()]) {
                let activity = self.variables[option.variable()].activity;
                if best.is_none_or(|(_, most)| activity > most) {
                    best = Some((option, activity));
                }
            }
        }
        best.map(|(option, _)| option)
    }

    #[inline]
    fn assign(&mut self, lit: Lit, reason: Option<Reason>) {
        self.is_true[lit.index()] = true;
        let variable = &mut self.variables[lit.variable()];
        (variable.level, variable.reason) = (self.levels.len() as u32, reason);
        self.trail.push(lit);
        if lit.is_positive() && !self.demands[lit.variable()].is_empty() {
            self.demanding.push(lit.variable());
        }
    }

    fn backtrack(&mut self, level: usize) {
        if let Some(&length) = self.levels.get(level) {
            self.levels.truncate(level);
            self.undo(length);
        }
    }

    fn undo(&mut self, length: usize) {
        for lit in self.trail.drain(length..) {
            self.is_true[lit.index()] = false;
        }
        while self.demanding.pop_if(|last| !self.is_true[Lit::positive(*last).index()]).is_some() {}
        self.propagated = length;
    }

    fn propagate(&mut self) -> Option<Reason> {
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

    /// Learns the clause of the first unique implication point, and jumps back to where it is unit.
    fn learn(&mut self, conflict: Reason) {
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
            *lit == marked[0] || !reason.is_some_and(|it| self.clause(it).iter().all(is_known))
        };
        lemma.retain(is_needed);
        for lit in marked {
            self.variables[lit.variable()].is_seen = false;
        }
        self.decay();
        let level = |place: &usize| self.variables[lemma[*place].variable()].level as usize;
        let Some((level, latest)) = (1..lemma.len()).map(|place| (level(&place), place)).max() else {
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
                Some(reason) => causes.extend(self.clause(reason).iter().filter(|&&it| it != lit)),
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
