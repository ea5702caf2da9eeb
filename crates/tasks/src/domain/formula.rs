//! A formula as a domain.

use std::sync::{Arc, OnceLock};

use hornpac_core::{EquivalenceOracle, Oracle, Result};
use hornpac_formats::Vocabulary;
use hornpac_sat::{CnfEquivalence, CnfOracle};
use itertools::Itertools;
use strum::{Display, EnumString, VariantNames};

use super::offers::{Domain, Effort};
use super::statements::Statements;

/// The solver's steps in [`Effort::Budget`].
const BUDGET_STEPS: u64 = 20_000_000;

/// Who answers the queries about a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Solver {
    /// The fastest layer that can.
    #[default]
    Auto,
    /// varisat alone. The `closure` learner gives the same result, far more slowly.
    Varisat,
}

pub(crate) struct Formula {
    solver: Solver,
    statements: Arc<Statements>,
    vocabulary: Vocabulary,
    /// Built when it is first needed, since the vocabulary may yet be chosen anew.
    oracles: OnceLock<Box<dyn Fn() -> CnfOracle + Send + Sync>>,
}

impl Formula {
    pub(crate) fn new(statements: Arc<Statements>, vocabulary: Vocabulary, solver: Solver) -> Self {
        // A choice among literals takes both of each variable.
        let vocabulary =
            if vocabulary.has_negations() { vocabulary.with_negations() } else { vocabulary };
        Self { solver, statements, vocabulary, oracles: OnceLock::new() }
    }

    fn fast_oracle(&self) -> CnfOracle {
        self.oracles.get_or_init(|| {
            let variables = self.vocabulary.without_negations();
            let oracle = CnfOracle::projected(&self.statements.cnf, variables.numbers());
            let oracle = oracle.expect("a vocabulary has only the formula's variables");
            let oracle =
                if self.vocabulary.has_negations() { oracle.with_negations() } else { oracle };
            Box::new(oracle.copier())
        })()
    }
}

impl Domain for Formula {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn oracle(&self) -> Result<Box<dyn Oracle>> {
        Ok(match self.solver {
            Solver::Auto => Box::new(self.fast_oracle()),
            Solver::Varisat => Box::new(self.fast_oracle().varisat_alone()),
        })
    }

    fn plain_oracle(&self) -> Option<Box<dyn Oracle>> {
        Some(Box::new(self.fast_oracle().varisat_alone()))
    }

    fn negated(&self) -> Option<Arc<dyn Domain>> {
        self.project(self.vocabulary.with_negations()).ok()
    }

    fn project(&self, vocabulary: Vocabulary) -> Result<Arc<dyn Domain>> {
        Ok(Arc::new(Self::new(Arc::clone(&self.statements), vocabulary, self.solver)))
    }

    fn describe(&self) -> Vec<(&'static str, String)> {
        let (all, cnf) = (self.vocabulary.without_negations().whole(), &self.statements.cnf);
        let is_horn = |clause: &&[i32]| clause.iter().filter(|&&literal| literal > 0).all_equal();
        let named = (0..all.len()).filter(|&variable| all.is_named(variable)).count();
        let horn = cnf.clauses().filter(is_horn).count();
        let sizes = match self.statements.model() {
            Some(model) => vec![
                ("features", model.features().len().to_string()),
                ("constraints", model.constraints().len().to_string()),
                ("variables", format!("{} ({} hidden)", all.len(), all.len() - named)),
            ],
            None => vec![("variables", format!("{} ({named} named)", all.len()))],
        };
        let clauses = ("clauses", format!("{} ({horn} Horn)", cnf.clauses().len()));
        let literals = ("literals", cnf.clauses().map(<[i32]>::len).sum::<usize>().to_string());
        [sizes, vec![clauses, literals]].concat()
    }

    fn equivalence(&self, effort: Effort) -> Option<Box<dyn EquivalenceOracle>> {
        let equivalence = CnfEquivalence::new(&self.fast_oracle());
        Some(Box::new(match effort {
            Effort::Unlimited => equivalence,
            Effort::Budget => equivalence.budget(BUDGET_STEPS),
        }))
    }

    fn statements(&self) -> Option<&Statements> {
        Some(&self.statements)
    }

    fn work(&self) -> Vec<(u64, &'static str)> {
        let work = self.fast_oracle().work();
        vec![(work.local_searches, "quick search"), (work.sat_calls, "varisat call")]
    }
}
