//! A formula as a domain.

use std::sync::Arc;

use hornpac_core::{EquivalenceOracle, Oracle, Result};
use hornpac_formats::Vocabulary;
use hornpac_sat::{CnfEquivalence, CnfOracle};
use itertools::Itertools;

use super::offers::{Domain, Effort};
use super::statements::Statements;

/// The solver's steps in [`Effort::Budget`].
const BUDGET_STEPS: u64 = 20_000_000;

pub(crate) struct Formula {
    statements: Arc<Statements>,
    vocabulary: Vocabulary,
    oracles: Box<dyn Fn() -> CnfOracle + Send + Sync>,
}

impl Formula {
    pub(crate) fn new(statements: Arc<Statements>, vocabulary: Vocabulary) -> Result<Self> {
        let oracles =
            Box::new(CnfOracle::projected(&statements.cnf, vocabulary.numbers())?.copier());
        Ok(Self { statements, vocabulary, oracles })
    }
}

impl Domain for Formula {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn oracle(&self) -> Result<Box<dyn Oracle>> {
        Ok(Box::new((self.oracles)()))
    }

    fn project(&self, vocabulary: Vocabulary) -> Result<Arc<dyn Domain>> {
        Ok(Arc::new(Self::new(Arc::clone(&self.statements), vocabulary)?))
    }

    fn describe(&self) -> Vec<(&'static str, String)> {
        let (all, cnf) = (self.vocabulary.whole(), &self.statements.cnf);
        let is_horn = |clause: &&[i32]| clause.iter().filter(|&&literal| literal > 0).all_equal();
        let named = (0..all.len()).filter(|&variable| all.is_named(variable)).count();
        let horn = cnf.clauses().filter(is_horn).count();
        vec![
            ("variables", format!("{} ({named} named)", all.len())),
            ("clauses", format!("{} ({horn} Horn)", cnf.clauses().len())),
            ("literals", cnf.clauses().map(<[i32]>::len).sum::<usize>().to_string()),
        ]
    }

    fn equivalence(&self, effort: Effort) -> Option<Box<dyn EquivalenceOracle>> {
        let equivalence = CnfEquivalence::new(&(self.oracles)());
        Some(Box::new(match effort {
            Effort::Unlimited => equivalence,
            Effort::Budget => equivalence.budget(BUDGET_STEPS),
        }))
    }

    fn statements(&self) -> Option<&Statements> {
        Some(&self.statements)
    }

    fn work(&self) -> Vec<(u64, &'static str)> {
        let work = (self.oracles)().work();
        vec![(work.local_searches, "quick search"), (work.sat_calls, "varisat call")]
    }
}
