//! Exact subset, superset and equivalence queries.
//!
//! Let H be valid and lack a rule X → a. Then some *maximal* model of H without a is no model of the
//! formula. So a second solver guesses a model X of H, a head a, and a part of the formula that X
//! violates. If X is no counterexample, either a variable can be added to it or the part is
//! satisfied after all, and every guess that fails for the same local reason is forbidden. When no
//! guess is left, H is the envelope.

mod guesser;
mod parts;

use std::fmt;
use std::sync::Arc;

use guesser::{Guess, Guesser};
use hornpac_core::{
    Answer, Cancel, Counterexample, EquivalenceOracle, Error, Learner, Oracle, Result, Rule,
    Status, Theory, VarSet,
};
use rustc_hash::FxHashSet;

use crate::CnfOracle;
use crate::backbone::Simplified;
use crate::literal::Lit;
use crate::solver::Solver;
use crate::solver::backend::Budget;

/// Compares hypotheses with a formula's Horn envelope. Later queries profit from earlier ones.
///
/// ```
/// use hornpac_core::{Learner, Status};
/// use hornpac_sat::{Cnf, CnfEquivalence, CnfOracle};
///
/// let mut oracle = CnfOracle::new(&Cnf::of(3, [[-1, 3], [-2, 3], [1, 2]]));
/// let mut equivalence = CnfEquivalence::new(&oracle);
/// assert_eq!(Learner::new().learn_exactly(&mut oracle, &mut equivalence)?.status, Status::Exact);
/// # Ok::<(), hornpac_core::Failure>(())
/// ```
pub struct CnfEquivalence {
    oracle: CnfOracle,
    /// Rules that hypotheses have had, and that were found valid.
    valid: FxHashSet<Rule>,
    prover: Option<Prover>,
    budget: Budget,
    cancel: Cancel,
}

impl CnfEquivalence {
    /// The queries about the domain of `oracle`.
    pub fn new(oracle: &CnfOracle) -> Self {
        let (valid, budget, cancel) = Default::default();
        let oracle = match oracle.has_negations() {
            true => CnfOracle::sharing(&Arc::new(oracle.formula.dual_rail())),
            false => oracle.clone(),
        };
        Self { oracle, valid, prover: None, budget, cancel }
    }

    /// Makes queries end with [`Error::Cancelled`] after this many steps of the solver in all.
    /// Unlike a time limit, that gives the same result on every machine.
    #[must_use]
    pub fn budget(self, steps: u64) -> Self {
        self.budget.set(steps);
        self
    }

    /// Is every model of the envelope one of `hypothesis`? If not, one that is not.
    pub fn superset(&mut self, hypothesis: &Theory) -> Result<Option<VarSet>> {
        VarSet::empty(hypothesis.variables()).check_over(self.oracle.variables())?;
        // One at a time: queries past the first refuted rule would change later models.
        for rule in hypothesis.rules() {
            if !self.valid.contains(rule) {
                if let Answer::Refuted(model) = self.oracle.implies(rule)? {
                    return Ok(Some(model));
                }
                self.valid.insert(rule.clone());
            }
        }
        Ok(None)
    }

    /// Is every model of `hypothesis` one of the envelope? If not, one that is not. With an invalid
    /// rule in the hypothesis, this costs as much as learning the envelope.
    pub fn subset(&mut self, hypothesis: &Theory) -> Result<Option<VarSet>> {
        if self.superset(hypothesis)?.is_none() {
            return self.subset_of_valid(hypothesis);
        }
        let learner = Learner::new().threads(1).cancel(self.cancel.clone());
        let own_signal = self.cancel.clone();
        let learned = learner.learn_exactly(&mut self.oracle.clone(), self);
        // A run takes its signal away when it ends.
        self.set_cancel(&own_signal);
        match learned.map_err(|failure| failure.error)? {
            outcome if outcome.status == Status::Exact => {
                Ok(hypothesis.violation(outcome.theory.rules()))
            }
            _ => Err(Error::Cancelled),
        }
    }

    fn subset_of_valid(&mut self, hypothesis: &Theory) -> Result<Option<VarSet>> {
        if hypothesis.has_negations() {
            return self.subset_of_valid(&hypothesis.to_horn());
        }
        let formula = &self.oracle.formula;
        let Some(simplified) = formula.simplified(&self.cancel)? else {
            return Ok(hypothesis.violation([&Rule::conflict([])]));
        };
        let prover = match &mut self.prover {
            Some(prover) => prover,
            none => none.insert(Prover {
                guesser: Guesser::new(&simplified, &self.cancel)?,
                solver: Solver::sharing(
                    Arc::clone(&simplified.problem),
                    &self.cancel,
                    formula.new_meter(),
                ),
                formula: simplified,
                seen: FxHashSet::default(),
            }),
        };
        prover.counterexample(hypothesis, &mut self.oracle, &self.cancel, &self.budget)
    }
}

impl EquivalenceOracle for CnfEquivalence {
    fn counterexample(&mut self, hypothesis: &Theory) -> Result<Option<Counterexample>> {
        match self.superset(hypothesis)? {
            Some(model) => Ok(Some(Counterexample::Positive(model))),
            None => Ok(self.subset_of_valid(hypothesis)?.map(Counterexample::Negative)),
        }
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
        self.oracle.set_cancel(cancel);
        if let Some(prover) = &mut self.prover {
            prover.solver.set_cancel(cancel);
            prover.guesser.restart();
        }
    }
}

impl fmt::Debug for CnfEquivalence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CnfEquivalence").field("oracle", &self.oracle).finish_non_exhaustive()
    }
}

/// Proves valid rules complete for a satisfiable formula.
struct Prover {
    formula: Arc<Simplified>,
    solver: Solver,
    /// Has the formula's Horn clauses, and the rules of every hypothesis that was `seen`.
    guesser: Guesser,
    seen: FxHashSet<Rule>,
}

impl Prover {
    fn counterexample(
        &mut self,
        hypothesis: &Theory,
        oracle: &mut CnfOracle,
        cancel: &Cancel,
        budget: &Budget,
    ) -> Result<Option<VarSet>> {
        for rule in hypothesis.rules() {
            if !self.seen.contains(rule) {
                cancel.check()?;
                self.seen.insert(rule.clone());
                self.guesser.add_rule(rule);
            }
        }
        let own: FxHashSet<&Rule> = hypothesis.rules().collect();
        if let Some(set) =
            hypothesis.violation(self.guesser.rules().filter(|rule| !own.contains(rule)))
        {
            return Ok(Some(set));
        }
        while let Some(guess) = self.guesser.guess(cancel, budget)? {
            if !oracle.is_member(&guess.set)? {
                return Ok(Some(guess.set));
            }
            self.forbid(&guess)?;
        }
        Ok(None)
    }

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
