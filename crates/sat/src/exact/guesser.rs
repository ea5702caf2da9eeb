//! The solver that guesses where valid rules may be incomplete.
//!
//! Its variables are the set X, the head, the violated part, and one for each clause that is asked
//! to be false. An *extension* D for a variable v forbids each X without v for which X ∪ D satisfies
//! the rules and lacks the head: such an X is not maximal.
//!
//! Invariant: every guess is a model of the rules, and unless the encoding is stale, no maximal
//! counterexample is forbidden. New rules make old extensions forbid too much. That can hide a
//! counterexample but not invent one, so the solver is rebuilt only when it runs dry.
//!
//! Take (a ∨ b ∨ c), no rules, and the guess X = ∅ with the head a.
//! The model {b} shows that X is no counterexample, and D = {b} can be added to X.
//! From then on, a guess must have b in its set or as its head.

use hornpac_core::{Cancel, Result, Rule, Theory, VarSet};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::parts::Part;
use crate::literal::{Clause, Lit};
use crate::solver::backend::{Backend, Budget};

pub(super) struct Guess {
    pub(super) set: VarSet,
    /// `None` is false.
    pub(super) head: Option<usize>,
    part: usize,
}

/// Why some guesses fail.
enum Reason {
    Extension {
        variable: usize,
        added: VarSet,
    },
    /// With some values of its hidden variables, these clauses are all that is left of a part.
    Satisfied {
        part: usize,
        rest: Vec<Clause>,
    },
}

/// Clauses on their way to a solver.
#[derive(Default)]
struct Encoding {
    pending: Vec<Clause>,
    clauses: usize,
    variables: usize,
    /// For a clause over X: the variable that makes it false.
    violations: FxHashMap<Clause, Lit>,
}

pub(super) struct Guesser {
    theory: Theory,
    /// The clauses of the rules.
    horn_clauses: Vec<Clause>,
    /// For each variable: the places of the Horn clauses that have it in their premise.
    triggered: Vec<Vec<u32>>,
    parts: Vec<Part>,
    reasons: Vec<Reason>,
    encoding: Encoding,
    /// With the number of its variables, which cannot grow.
    solver: Option<(Backend, usize)>,
    /// Whether a rule has come since the first extension was encoded.
    is_stale: bool,
}

impl Guesser {
    pub(super) fn new(variables: usize, parts: Vec<Part>) -> Self {
        Self {
            theory: Theory::new(variables),
            horn_clauses: Vec::new(),
            triggered: vec![Vec::new(); variables],
            parts,
            reasons: Vec::new(),
            encoding: Encoding::default(),
            solver: None,
            is_stale: false,
        }
    }

    pub(super) fn add_rule(&mut self, rule: &Rule) {
        let Some(rule) = self.theory.remainder()(rule) else { return };
        for clause in clauses(&rule) {
            for &variable in rule.premise() {
                self.triggered[variable].push(self.horn_clauses.len() as u32);
            }
            self.horn_clauses.push(clause.clone());
            self.encoding.pending.push(clause);
        }
        self.theory.push(rule);
        self.is_stale = true;
    }

    pub(super) fn restart(&mut self) {
        self.solver = None;
    }

    /// A guess that no reason forbids, or `None` if the rules are complete.
    pub(super) fn guess(&mut self, cancel: &Cancel, budget: &Budget) -> Result<Option<Guess>> {
        loop {
            cancel.check()?;
            let (mut solver, room) = match self.solver.take() {
                Some((solver, room)) if self.encoding.variables <= room => (solver, room),
                _ => {
                    self.encode(cancel)?;
                    let room = self.encoding.variables * 5 / 4 + 500;
                    (Backend::with_budget(room, cancel, budget), room)
                }
            };
            self.encoding.clauses += self.encoding.pending.len();
            budget
                .spend((self.encoding.clauses + 100 * self.encoding.pending.len()) as u64 / 10)?;
            solver.add_all(&std::mem::take(&mut self.encoding.pending))?;
            if solver.solve(&[])? {
                let model = solver.model().into_iter().filter(|lit| lit.is_positive());
                let model = VarSet::of(room, model.map(Lit::variable));
                self.solver = Some((solver, room));
                let guess = self.decode(&model);
                debug_assert!(guess.head.is_none_or(|head| !guess.set.contains(head)));
                return Ok(Some(guess));
            } else if !self.is_stale {
                return Ok(None);
            }
        }
    }

    /// What a model that refutes `guess` should be like, to give a good reason.
    pub(super) fn preferred_literals(&self, guess: &Guess) -> Vec<Lit> {
        self.parts[guess.part].positive_variables.iter().copied().map(Lit::negative).collect()
    }

    /// Forbids `guess` and its like, given a model of the formula that contains its set and lacks its
    /// head. `holds` tells the model's hidden literals.
    pub(super) fn forbid(&mut self, guess: &Guess, model: &VarSet, holds: impl Fn(Lit) -> bool) {
        let (n, part) = (model.variables(), &self.parts[guess.part]);
        let positive_variables = part
            .positive_variables
            .iter()
            .filter(|&&v| model.contains(v) && !guess.set.contains(v));
        let extensions = positive_variables.filter_map(|&variable| {
            let mut added = guess.set.clone();
            added.insert(variable);
            added = self.theory.closure(&added)?;
            added.subtract(&guess.set);
            Some((variable, self.theory.closure(&added)?))
        });
        let reason = match extensions.min_by_key(|(_, added)| added.len()) {
            Some((variable, added)) => Reason::Extension { variable, added },
            // The set has all of the part's positive variables that the model has, so the model's
            // hidden values serve the set too.
            None => {
                let open = part
                    .clauses
                    .iter()
                    .filter(|c| !c.iter().any(|&lit| lit.variable() >= n && holds(lit)));
                let rest = open.map(|clause| {
                    clause.iter().copied().filter(|lit| lit.variable() < n).collect()
                });
                Reason::Satisfied { part: guess.part, rest: rest.collect() }
            }
        };
        self.encode_reason(&reason);
        self.reasons.push(reason);
    }

    fn head(&self, variable: usize) -> Lit {
        Lit::positive(self.theory.variables() + variable)
    }

    fn violated(&self, part: usize) -> Lit {
        Lit::positive(3 * self.theory.variables() + part)
    }

    fn decode(&self, model: &VarSet) -> Guess {
        let (n, holds) = (self.theory.variables(), |lit: Lit| model.contains(lit.variable()));
        Guess {
            set: VarSet::of(n, model.iter().take_while(|&v| v < n)),
            head: (0..n).find(|&v| holds(self.head(v))),
            part: (0..self.parts.len())
                .find(|&part| holds(self.violated(part)))
                .expect("a clause asks for one"),
        }
    }

    fn encode(&mut self, cancel: &Cancel) -> Result<()> {
        let n = self.theory.variables();
        let mut pending = self.theory.rules().flat_map(clauses).collect_vec();
        // At most one head, outside X: `passed(v)` says that the head is v or an earlier one.
        let passed = |variable| Lit::positive(2 * n + variable);
        for v in 0..n {
            pending.extend([vec![!self.head(v), Lit::negative(v)], vec![!self.head(v), passed(v)]]);
            if v > 0 {
                pending
                    .extend([vec![!passed(v - 1), passed(v)], vec![!passed(v - 1), !self.head(v)]]);
            }
        }
        pending.push((0..self.parts.len()).map(|part| self.violated(part)).collect());
        for (place, part) in self.parts.iter().enumerate().filter(|(_, part)| !part.has_hidden) {
            pending.extend(part.clauses[0].iter().map(|&lit| vec![!self.violated(place), !lit]));
        }
        self.encoding =
            Encoding { pending, variables: 3 * n + self.parts.len(), ..Encoding::default() };
        self.is_stale = false;

        // Most variables can be added along with just their own closure.
        let positive_variables: FxHashSet<usize> =
            self.parts.iter().flat_map(|part| part.positive_variables.iter().copied()).collect();
        for variable in positive_variables.into_iter().sorted_unstable() {
            cancel.check()?;
            if let Some(added) = self.theory.closure(&VarSet::of(n, [variable])) {
                self.encode_reason(&Reason::Extension { variable, added });
            }
        }
        let reasons = std::mem::take(&mut self.reasons);
        let encoded = reasons.iter().try_for_each(|reason| {
            self.encode_reason(reason);
            cancel.check()
        });
        self.reasons = reasons;
        encoded
    }

    fn encode_reason(&mut self, reason: &Reason) {
        let mut escapes = Clause::new();
        match reason {
            Reason::Satisfied { part, rest } => {
                escapes.push(!self.violated(*part));
                escapes.extend(rest.iter().map(|clause| self.encoding.violation(clause.clone())));
            }
            Reason::Extension { variable, added } => {
                escapes.extend(added.iter().map(|v| self.head(v)));
                escapes.push(Lit::positive(*variable));
                let is_added = |lit: &Lit| added.contains(lit.variable());
                for &place in added.iter().flat_map(|v| &self.triggered[v]) {
                    let clause = &self.horn_clauses[place as usize];
                    if !clause.iter().any(|lit| lit.is_positive() && is_added(lit)) {
                        let rest = clause.iter().copied().filter(|lit| !is_added(lit)).collect();
                        escapes.push(self.encoding.violation(rest));
                    }
                }
            }
        }
        self.encoding.pending.push(escapes);
    }
}

impl Encoding {
    /// A literal that is true only if `clause` is false.
    fn violation(&mut self, clause: Clause) -> Lit {
        if let [lit] = clause[..] {
            return !lit;
        }
        *self.violations.entry(clause).or_insert_with_key(|clause| {
            let violated = Lit::positive(self.variables);
            self.variables += 1;
            self.pending.extend(clause.iter().map(|&lit| vec![!violated, !lit]));
            violated
        })
    }
}

fn clauses(rule: &Rule) -> impl Iterator<Item = Clause> + '_ {
    let premise = rule.premise().iter().copied().map(Lit::negative);
    rule.heads().map(move |head| premise.clone().chain(head.map(Lit::positive)).collect())
}
