//! Exact superset and equivalence queries.
//!
//! Let H be valid and lack a rule X → a. Then some *maximal* model of H without a is no model of the
//! formula, and so violates one of its parts. If every part is a clause, [`cases`] looks for such a
//! model clause by clause. With hidden variables, a [`guesser`] looks in all parts at
//! once. When there is none, H is the envelope.

mod cases;
mod guesser;
mod parts;
mod prover;

use std::fmt;
use std::sync::Arc;

use hornpac_core::{
    Answer, Cancel, Counterexample, EquivalenceOracle, Oracle, Result, Rule, Theory, VarSet,
};
use prover::Prover;
use rustc_hash::FxHashSet;

use crate::CnfOracle;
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
    /// Whether the oracle stands for one with negations, and has a variable for each literal.
    is_dual_rail: bool,
    /// Rules that hypotheses have had, and that were found valid.
    valid: FxHashSet<Rule>,
    prover: Option<Prover>,
    /// Whether the prover's rules are equivalent to the last hypothesis.
    is_in_step: bool,
    budget: Budget,
    cancel: Cancel,
}

impl CnfEquivalence {
    /// The queries about the domain of `oracle`.
    pub fn new(oracle: &CnfOracle) -> Self {
        let (valid, budget, cancel) = Default::default();
        let is_dual_rail = oracle.has_negations();
        let oracle = if is_dual_rail {
            CnfOracle::sharing(&Arc::new(oracle.formula.dual_rail()))
        } else {
            oracle.clone()
        };
        Self { oracle, is_dual_rail, valid, prover: None, is_in_step: false, budget, cancel }
    }

    /// Makes queries end with [`Error::Cancelled`](hornpac_core::Error::Cancelled) after this many steps of the solver in all.
    /// Unlike a time limit, that gives the same result on every machine.
    #[must_use]
    pub fn budget(self, steps: u64) -> Self {
        self.budget.set(steps);
        self
    }

    /// Is every model of the envelope one of `hypothesis`? If not, one that is not.
    pub fn superset(&mut self, hypothesis: &Theory) -> Result<Option<VarSet>> {
        VarSet::empty(hypothesis.variables()).check_over(self.oracle.variables())?;
        self.is_in_step = false;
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

    /// Is every model of `hypothesis`, which is valid, one of the envelope? If not, one that is not.
    fn subset_of_valid(
        &mut self,
        hypothesis: &Theory,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Option<VarSet>> {
        if hypothesis.has_negations() {
            return self.subset_of_valid(&hypothesis.to_horn(), progress);
        }
        let formula = &self.oracle.formula;
        let Some(simplified) = formula.simplified(&self.cancel)? else {
            return Ok(hypothesis.violation([&Rule::conflict([])]));
        };
        let prover = match &mut self.prover {
            Some(prover) => prover,
            none => none.insert(Prover::new(formula, simplified, self.is_dual_rail, &self.cancel)?),
        };
        if let Some(set) = prover.adopt(hypothesis, &self.cancel)? {
            return Ok(Some(set));
        }
        self.is_in_step = true;
        prover.counterexample(&mut self.oracle, &self.cancel, &self.budget, progress)
    }
}

impl EquivalenceOracle for CnfEquivalence {
    fn counterexample(&mut self, hypothesis: &Theory) -> Result<Option<Counterexample>> {
        self.counterexample_after(hypothesis, None, &mut |_, _| ())
    }

    fn counterexample_after(
        &mut self,
        hypothesis: &Theory,
        added: Option<&[Rule]>,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Option<Counterexample>> {
        let is_in_step = std::mem::take(&mut self.is_in_step);
        let (Some(added), Some(prover), true) = (added, &mut self.prover, is_in_step) else {
            return Ok(match self.superset(hypothesis)? {
                Some(model) => Some(Counterexample::Positive(model)),
                None => self.subset_of_valid(hypothesis, progress)?.map(Counterexample::Negative),
            });
        };
        for rule in added {
            if let Answer::Refuted(model) = self.oracle.implies(rule)? {
                return Ok(Some(Counterexample::Positive(model)));
            }
        }
        if hypothesis.has_negations() {
            let mut clauses = Theory::of_literals(hypothesis.variables() / 2);
            clauses.extend(added.iter().cloned());
            prover.add_rules(clauses.to_horn().rules(), &self.cancel)?;
        } else {
            prover.add_rules(added, &self.cancel)?;
        }
        self.is_in_step = true;
        let found =
            prover.counterexample(&mut self.oracle, &self.cancel, &self.budget, progress)?;
        Ok(found.map(Counterexample::Negative))
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
        self.oracle.set_cancel(cancel);
        if let Some(prover) = &mut self.prover {
            prover.set_cancel(cancel);
        }
    }
}

impl fmt::Debug for CnfEquivalence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CnfEquivalence").field("oracle", &self.oracle).finish_non_exhaustive()
    }
}
