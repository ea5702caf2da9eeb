//! The oracle that asks varisat alone. It shares only the clauses with the fast one.

use std::sync::Arc;

use hornpac_core::oracle::Factory;
use hornpac_core::{Answer, Cancel, Oracle, Result, Rule};

use crate::formula::Formula;
use crate::literal::Lit;
use crate::solver::backend::Backend;
use crate::work::{Meter, tick};

pub(crate) struct Plain {
    formula: Arc<Formula>,
    backend: Option<Backend>,
    cancel: Cancel,
    meter: Arc<Meter>,
}

impl Plain {
    pub(crate) fn new(formula: &Arc<Formula>) -> Self {
        let meter = formula.new_meter();
        Self { formula: Arc::clone(formula), backend: None, cancel: Cancel::new(), meter }
    }
}

impl Oracle for Plain {
    fn variables(&self) -> usize {
        self.formula.positions()
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        rule.check_within(self.variables())?;
        let Formula { projection, variables, clauses, .. } = &*self.formula;
        // A back end that has failed is not put back.
        let mut backend = match self.backend.take() {
            Some(backend) => backend,
            None => Backend::new(*variables, clauses, &self.cancel)?,
        };
        let mut answer = Answer::Valid;
        for head in rule.heads() {
            self.cancel.check()?;
            tick(&self.meter.sat_calls);
            let assumptions: Vec<Lit> = projection.violation(rule.premise(), head).collect();
            if backend.solve(&assumptions)? {
                answer = Answer::Refuted(projection.set_of(backend.model()));
                break;
            }
        }
        self.backend = Some(backend);
        Ok(answer)
    }

    fn has_negations(&self) -> bool {
        self.formula.has_negations
    }

    fn known_rules(&self) -> Vec<Rule> {
        self.formula.horn_clauses().collect()
    }

    fn knows_all_rules(&self) -> bool {
        self.formula.is_horn()
    }

    fn factory(&self) -> Option<Factory> {
        let formula = Arc::clone(&self.formula);
        Some(Arc::new(move || Box::new(Self::new(&formula))))
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        // The back end listens to the signal that it was built with.
        (self.cancel, self.backend) = (cancel.clone(), None);
    }
}
