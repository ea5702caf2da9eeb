//! An ontology as a domain: its models are the sets of attributes that it leaves closed.

use std::sync::Arc;

use hornpac_core::oracle::Factory;
use hornpac_core::{
    Answer, Cancel, EquivalenceOracle, Oracle, Promise, Result, Rule, Theory, VarSet,
};
use hornpac_formats::Vocabulary;
use hornpac_ontology::{Ontology, Reasoner};
use hornpac_sat::Cnf;

use super::{Domain, Effort, Formula, Solver, Statements};
use crate::context::Context;
use crate::read::Terminology;
use crate::strategy::{Method, Plan};

pub(crate) struct Entailments {
    closure: Closure,
    /// The same rules as clauses, for exact equivalence queries.
    formula: Formula,
    sizes: Vec<(&'static str, String)>,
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
    /// What `expert` entails about the attributes. A learner begins with what the start entails, if
    /// that is cheap to find.
    pub(crate) fn new(
        expert: &Ontology,
        terms: &Terminology,
        context: &Context,
    ) -> crate::Result<Self> {
        let mut domain = Self::of(expert, terms, &context.cancel)?;
        let plan = Plan::new(Method::Exact.into(), Promise::default(), context)?;
        if let Some(basis) =
            plan.exact_if_cheap(&Self::of(&terms.start, terms, &context.cancel)?)?
        {
            let known = basis
                .theory
                .rules()
                .flat_map(Rule::clauses)
                .filter(|it| domain.closure.horn.entails(it));
            domain.closure.known = known.collect();
        }
        Ok(domain)
    }

    fn of(ontology: &Ontology, terms: &Terminology, cancel: &Cancel) -> Result<Self> {
        let horn = Reasoner::new(ontology, cancel).to_horn(&terms.attributes)?;
        let mut cnf = Cnf::new(horn.variables());
        horn.rules().for_each(|rule| cnf.push_rule(rule));
        let lines = vec![0; cnf.clauses().len()];
        let statements = Statements { lines, cnf, encoding: None };
        let axioms = ontology.axioms.len() + ontology.chains.len() + ontology.ranges.len();
        Ok(Self {
            formula: Formula::new(statements.into(), terms.vocabulary(), Solver::Auto)?,
            closure: Closure {
                attributes: terms.attributes.len(),
                horn: horn.into(),
                known: [].into(),
            },
            sizes: vec![("axioms", format!("{axioms} in EL, {} outside", ontology.ignored))],
        })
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
        Ok(closure.filter(|it| rule.is_refuted_by(it)).map_or(Answer::Valid, Answer::Refuted))
    }

    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        set.check_over(self.attributes)?;
        let closure = self.horn.closure(&VarSet::of(self.horn.variables(), set.iter()));
        Ok(closure
            .map(|all| set.extend(all.iter().take_while(|&it| it < self.attributes)))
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
