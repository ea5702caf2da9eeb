//! A clause-learning search for small sets, in which what it does not assign is false.
//!
//! It decides only to meet a *demand*, which is a clause of positive literals. Every other clause
//! just propagates. So a call costs what it makes true, and Horn clauses hold in its result. The
//! rules stay from one question to the next, and all else is dropped in between.
//!
//! Take the rule a → b, and the demand a ∨ c.
//! The search decides a, propagation sets b, and {a, b} is the result.

mod conflict;
mod propagate;
mod store;

use store::{Span, Store};

use crate::literal::Lit;

const RULES: usize = 0;
const QUESTION: usize = 1;
const LEMMAS: usize = 2;
/// The conflicts in one call. The next starts again from the facts.
const RESTART: u32 = 100;
/// The lemmas that a question may have before any is forgotten.
const MEMORY: usize = 2000;
/// A decision chooses among the options of this many demands.
const COMPARED: usize = 4;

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

struct Demand {
    options: Vec<Lit>,
    /// The option that was last seen true.
    met_by: Lit,
}

#[derive(Default)]
pub(super) struct Engine {
    /// The first variables are those of the rules.
    lasting: usize,
    variables: Vec<Variable>,
    is_true: Vec<bool>,
    demands: Vec<Demand>,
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
    pub(super) memory: usize,
    most_lemmas: usize,
    pub(super) forgettings: u64,
    scratch: Vec<Lit>,
    /// A measure of the work done.
    pub(super) ticks: u64,
}

impl Engine {
    pub(super) fn new(variables: usize) -> Self {
        let mut engine = Self { lasting: variables, bump: 1.0, memory: MEMORY, ..Self::default() };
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
        self.demands.clear();
        (self.is_refuted, self.most_lemmas) = (false, self.memory);
    }

    pub(super) fn drop_everything(&mut self) {
        self.drop_question();
        self.stores[RULES].clear();
    }

    pub(super) fn new_variable(&mut self) -> Lit {
        let variable = self.variables.len();
        self.variables.push(Variable::default());
        if 2 * variable == self.is_true.len() {
            self.is_true.extend([false; 2]);
            for store in &mut self.stores {
                store.watches.extend([Vec::new(), Vec::new()]);
            }
        }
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

    /// Whether `lit` holds without any decision.
    #[inline]
    pub(super) fn is_fact(&self, lit: Lit) -> bool {
        self.holds(lit) && self.variables[lit.variable()].level == 0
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

    /// Demands one of `options`, which are positive and distinct, for this question.
    pub(super) fn demand(&mut self, mut options: Vec<Lit>) {
        debug_assert!(options.iter().all(|lit| lit.is_positive()));
        self.add(&options);
        options.retain(|&lit| !self.holds(!lit));
        if let Some(&met_by) = options.first() {
            self.demands.push(Demand { options, met_by });
        }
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

    /// The most active option of the latest demands that are not met.
    fn next_decision(&mut self) -> Option<Lit> {
        let (mut best, mut most, mut unmet) = (None, -1.0, 0);
        self.ticks += self.demands.len() as u64 / 4;
        for demand in self.demands.iter_mut().rev() {
            if self.is_true[demand.met_by.index()] {
                continue;
            }
            let options = &demand.options;
            self.ticks += options.len() as u64 / 4;
            if let Some(&option) = options.iter().find(|lit| self.is_true[lit.index()]) {
                demand.met_by = option;
                continue;
            }
            for &option in options {
                let activity = self.variables[option.variable()].activity;
                if activity > most && !self.is_true[(!option).index()] {
                    (best, most) = (Some(option), activity);
                }
            }
            unmet += 1;
            if unmet == COMPARED {
                break;
            }
        }
        best
    }

    #[inline]
    fn assign(&mut self, lit: Lit, reason: Option<Reason>) {
        self.is_true[lit.index()] = true;
        let variable = &mut self.variables[lit.variable()];
        (variable.level, variable.reason) = (self.levels.len() as u32, reason);
        self.trail.push(lit);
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
        self.propagated = length;
    }
}
