//! Proves valid rules complete for a satisfiable formula, by the method that suits it.

use std::sync::Arc;

use hornpac_core::{Cancel, Oracle, Result, Rule, Theory, VarSet};
use rustc_hash::FxHashSet;

use super::cases::Cases;
use super::guesser::{Guess, Guesser};
use super::parts;
use crate::CnfOracle;
use crate::backbone::Simplified;
use crate::formula::Formula;
use crate::literal::Lit;
use crate::solver::Solver;
use crate::solver::backend::Budget;

pub(super) struct Prover {
    pub(super) method: Method,
    /// The rules that the method has been given.
    seen: FxHashSet<Rule>,
    /// They entail those rules and the formula's Horn clauses.
    known: Vec<Rule>,
}

pub(super) enum Method {
    Cases(Box<Cases>),
    Guesses(Box<Guesses>),
}

pub(super) struct Guesses {
    formula: Arc<Simplified>,
    solver: Solver,
    guesser: Guesser,
}

impl Prover {
    pub(super) fn new(
        whole: &Formula,
        formula: Arc<Simplified>,
        is_dual_rail: bool,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (known, parts) = parts::split(&formula);
        let method = if parts.iter().any(|part| part.has_hidden) {
            Method::Guesses(Box::new(Guesses {
                guesser: Guesser::new(formula.base.variables(), parts),
                solver: Solver::sharing(Arc::clone(&formula.problem), cancel, whole.new_meter()),
                formula,
            }))
        } else if is_dual_rail {
            let choices = parts::choices(&known, formula.base.variables() / 2);
            Method::Cases(Box::new(Cases::over_literals(&formula, choices, parts)))
        } else {
            Method::Cases(Box::new(Cases::new(&formula, parts)))
        };
        Ok(Self { method, seen: FxHashSet::default(), known })
    }

    pub(super) fn set_cancel(&mut self, cancel: &Cancel) {
        if let Method::Guesses(guesses) = &mut self.method {
            guesses.solver.set_cancel(cancel);
            guesses.guesser.restart();
        }
    }

    /// Takes over the rules of a valid hypothesis, or returns a model of it that breaks a known rule.
    pub(super) fn adopt(&mut self, hypothesis: &Theory, cancel: &Cancel) -> Result<Option<VarSet>> {
        let own: FxHashSet<&Rule> = hypothesis.rules().collect();
        let others = self.known.iter().filter(|rule| !own.contains(rule));
        if let Some(set) = hypothesis.violation(others.take_while(|_| !cancel.is_requested())) {
            return Ok(Some(set));
        }
        cancel.check()?;
        self.known = hypothesis.rules().cloned().collect();
        for rule in hypothesis.rules() {
            self.give(rule, cancel)?;
        }
        Ok(None)
    }

    /// Takes over valid rules.
    pub(super) fn add_rules<'a>(
        &mut self,
        rules: impl IntoIterator<Item = &'a Rule>,
        cancel: &Cancel,
    ) -> Result<()> {
        for rule in rules {
            if self.give(rule, cancel)? {
                self.known.push(rule.clone());
            }
        }
        Ok(())
    }

    /// Tells whether the rule was new to the method.
    fn give(&mut self, rule: &Rule, cancel: &Cancel) -> Result<bool> {
        if self.seen.contains(rule) {
            return Ok(false);
        }
        cancel.check()?;
        match &mut self.method {
            Method::Cases(cases) => cases.add_rule(rule),
            Method::Guesses(guesses) => guesses.guesser.add_rule(rule),
        }
        Ok(self.seen.insert(rule.clone()))
    }

    /// A model of the rules that it has taken over, and not of the envelope.
    pub(super) fn counterexample(
        &mut self,
        oracle: &mut CnfOracle,
        cancel: &Cancel,
        budget: &Budget,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Option<VarSet>> {
        let guesses = match &mut self.method {
            Method::Cases(cases) => return cases.counterexample(cancel, budget, progress),
            Method::Guesses(guesses) => guesses,
        };
        while let Some(guess) = guesses.guesser.guess(cancel, budget)? {
            if !oracle.is_member(&guess.set)? {
                return Ok(Some(guess.set));
            }
            guesses.forbid(&guess)?;
        }
        Ok(None)
    }
}

impl Guesses {
    /// Finds the model that shows a member to be no counterexample.
    fn forbid(&mut self, guess: &Guess) -> Result<()> {
        let projection = &self.formula.projection;
        let assumptions: Vec<Lit> = projection
            .literals_of(guess.set.iter())
            .chain(projection.violation(&[], guess.head))
            .collect();
        let preferred_literals = self.guesser.preferred_literals(guess);
        let found = self.solver.solve_preferring(&assumptions, &preferred_literals)?;
        assert!(found, "a member is the intersection of the models that contain it");
        let mut model = guess.set.clone();
        self.formula.read_model(&self.solver.search, &mut model);
        self.guesser.forbid(guess, &model, |lit| self.solver.search.holds(lit));
        Ok(())
    }
}
