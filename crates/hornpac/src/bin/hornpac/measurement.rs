//! Judging rules against an input, for `check` and `sweep`.

use std::sync::{Arc, Mutex, PoisonError};

use hornpac::measure::{self, Enumeration, Errors, Estimator};
use hornpac::{
    Algorithm, Answer, Cancel, Distribution, Form, Learner, Result, Rule, Theory, VarSet,
};

use crate::input::Input;
use crate::method::{Method, Plan};
use crate::options::MeasuringOptions;

/// What is known exactly about an input's envelope.
enum Reference {
    Enumerated(Enumeration),
    /// The canonical basis, if it is within the budget.
    Basis(Option<Vec<Rule>>),
}

/// Judges any number of results for one input, from any thread.
pub struct Judge<'a> {
    input: &'a Input,
    options: &'a MeasuringOptions,
    reference: Mutex<Option<Arc<Reference>>>,
}

pub struct Measurement {
    pub errors: Vec<Errors>,
    pub is_exact: bool,
    /// How many rules of the canonical basis follow, and how many it has.
    pub recall: Option<(usize, usize)>,
}

impl<'a> Judge<'a> {
    pub fn new(input: &'a Input, options: &'a MeasuringOptions) -> Self {
        Self { input, options, reference: Mutex::default() }
    }

    /// The places of the invalid rules, each with a model that refutes it.
    pub fn refute(&self, rules: &[Rule], cancel: &Cancel) -> Result<Vec<(usize, VarSet)>> {
        let (mut oracle, mut invalid) = (self.input.oracle()?, Vec::new());
        oracle.set_cancel(cancel);
        for (place, rule) in rules.iter().enumerate() {
            cancel.check()?;
            if let Answer::Refuted(model) = oracle.implies(rule)? {
                invalid.push((place, model));
            }
        }
        Ok(invalid)
    }

    pub fn measure(
        &self,
        theory: &Theory,
        distributions: &[Distribution],
        (seed, threads): (u64, usize),
        cancel: &Cancel,
    ) -> Result<Measurement> {
        let recall = |basis: &[Rule]| (measure::recalled(theory, basis), basis.len());
        match &*self.reference(cancel)? {
            Reference::Enumerated(all) => Ok(Measurement {
                errors: all.errors(theory, distributions)?,
                is_exact: true,
                recall: Some(recall(all.canonical_basis())),
            }),
            Reference::Basis(basis) => {
                let estimator = Estimator::new(self.options.eval_samples)
                    .confidence(self.options.confidence)
                    .seed(seed)
                    .threads(threads)
                    .cancel(cancel.clone());
                let errors =
                    estimator.errors(self.input.oracle()?.as_mut(), theory, distributions)?;
                Ok(Measurement { errors, is_exact: false, recall: basis.as_deref().map(recall) })
            }
        }
    }

    fn reference(&self, cancel: &Cancel) -> Result<Arc<Reference>> {
        let mut known = self.reference.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(reference) = &*known {
            return Ok(Arc::clone(reference));
        }
        let reference = if self.input.vocabulary.len() <= Enumeration::MAX_VARIABLES {
            Reference::Enumerated(Enumeration::new(self.input.oracle()?.as_mut(), cancel)?)
        } else {
            Reference::Basis(self.basis(cancel)?)
        };
        Ok(Arc::clone(known.insert(Arc::new(reference))))
    }

    fn basis(&self, cancel: &Cancel) -> Result<Option<Vec<Rule>>> {
        let (learner, algorithm) = (Learner::new().threads(1), Algorithm::Closure);
        let plan = Plan { method: Method::Exact, algorithm, learner, cancel: cancel.clone() };
        let exact = plan.exact_if_cheap(self.input)?;
        cancel.check()?;
        exact.map(|outcome| outcome.rules(Form::Canonical, cancel)).transpose()
    }
}

/// `part` of `whole`. All of nothing is 1.
pub fn share((part, whole): (usize, usize)) -> f64 {
    if whole == 0 { 1.0 } else { part as f64 / whole as f64 }
}
