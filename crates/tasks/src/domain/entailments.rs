//! An ontology as a domain: its models are the sets of attributes that it leaves closed.

use std::sync::Arc;

use hornpac_core::oracle::Factory;
use hornpac_core::{Answer, EquivalenceOracle, Learner, Oracle, Result, Rule, Theory, VarSet};
use hornpac_formats::Vocabulary;
use hornpac_ontology::{Concept, Reasoner};
use hornpac_sat::Cnf;

use super::{BUDGET_TABULATED, Domain, Effort, Formula, Solver, Statements};
use crate::runtime::Context;

pub(crate) struct Entailments {
    closure: Closure,
    /// The same rules as clauses, for exact equivalence queries.
    formula: Formula,
    /// What `info` says about it.
    pub(crate) sizes: Vec<(&'static str, String)>,
}

/// The closure of a set is also its counterexample.
#[derive(Clone)]
struct Closure {
    attributes: usize,
    /// Over the attributes, and after them the ontology's own expressions.
    horn: Arc<Theory>,
    /// What the starting ontology says, as far as it is valid.
    known: Arc<[Rule]>,
}

impl Entailments {
    /// What `reasoner` knows about `attributes`, which `vocabulary` names.
    pub(crate) fn new(
        mut reasoner: Reasoner,
        attributes: &[Concept],
        vocabulary: Vocabulary,
    ) -> Result<Self> {
        let horn = reasoner.to_horn(attributes)?;
        let mut cnf = Cnf::new(horn.variables());
        horn.rules().for_each(|rule| cnf.push_rule(rule));
        let lines = vec![0; cnf.clauses().len()];
        let statements = Statements { cnf, lines, encoding: None };
        Ok(Self {
            formula: Formula::new(statements.into(), vocabulary, Solver::Auto),
            closure: Closure { attributes: attributes.len(), horn: horn.into(), known: [].into() },
            sizes: Vec::new(),
        })
    }

    /// Lets a learner begin with what `start` entails too, if that is cheap to find.
    pub(crate) fn starting_from(
        mut self,
        mut start: Self,
        context: &Context,
    ) -> crate::runtime::Result<Self> {
        let Some(mut equivalence) = start.equivalence(Effort::Budget) else { return Ok(self) };
        let learner = Learner::new().threads(context.threads).cancel(context.cancel.clone());
        let basis = learner
            .tabulate(BUDGET_TABULATED)
            .learn_exactly(&mut start.closure, &mut *equivalence)?;
        if basis.is_envelope() {
            let clauses = basis.theory.rules().flat_map(Rule::clauses);
            self.closure.known = clauses.filter(|rule| self.closure.horn.entails(rule)).collect();
        }
        Ok(self)
    }
}

impl Domain for Entailments {
    fn vocabulary(&self) -> &Vocabulary {
        self.formula.vocabulary()
    }

    fn oracle(&self) -> Result<Box<dyn Oracle>> {
        Ok(Box::new(self.closure.clone()))
    }

    fn describe(&self) -> Vec<(&'static str, String)> {
        self.sizes.clone()
    }

    fn equivalence(&self, effort: Effort) -> Option<Box<dyn EquivalenceOracle>> {
        self.formula.equivalence(effort)
    }
}

impl Oracle for Closure {
    fn variables(&self) -> usize {
        self.attributes
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        rule.check_within(self.attributes)?;
        let closure = self.closure(&VarSet::of(self.attributes, rule.premise().iter().copied()))?;
        Ok(closure.filter(|model| rule.is_refuted_by(model)).map_or(Answer::Valid, Answer::Refuted))
    }

    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        set.check_over(self.attributes)?;
        let closure = self.horn.closure(&VarSet::of(self.horn.variables(), set.iter()));
        Ok(closure
            .map(|all| set.extend(all.iter().take_while(|&variable| variable < self.attributes)))
            .is_some())
    }

    fn known_rules(&self) -> Vec<Rule> {
        self.known.to_vec()
    }

    fn factory(&self) -> Option<Factory> {
        let oracle = self.clone();
        Some(Arc::new(move || Box::new(oracle.clone())))
    }
}
