//! A knowledge graph as a domain over atoms.

use std::sync::{Arc, OnceLock};

use hornpac_core::{Cancel, EquivalenceOracle, Oracle, Outcome, Result};
use hornpac_formats::Vocabulary;
use hornpac_relations::{Atoms, Graph};

use super::{BasisRequest, Domain, Effort, Objects, Rows};
use crate::runtime::thousands;

/// Its table is built when it is first needed, since `info` and closed rules do without it.
pub(crate) struct Tuples {
    graph: Arc<Graph>,
    atoms: Atoms,
    vocabulary: Vocabulary,
    rows: OnceLock<Rows>,
    cancel: Cancel,
}

impl Tuples {
    pub(crate) fn new(graph: Arc<Graph>, atoms: Atoms, cancel: &Cancel) -> Self {
        let vocabulary = Vocabulary::of(atoms.names());
        Self { graph, atoms, vocabulary, rows: OnceLock::new(), cancel: cancel.clone() }
    }

    fn rows(&self) -> Result<&Rows> {
        if let Some(rows) = self.rows.get() {
            return Ok(rows);
        }
        self.atoms.check_size("`hornpac datalog` and its --predicates, or try its --closed")?;
        let sets = hornpac_relations::rows(&self.graph, &self.atoms, &self.cancel)?;
        let rows = Rows::of_sets(sets, self.vocabulary.clone())?;
        Ok(self.rows.get_or_init(|| rows))
    }
}

impl Domain for Tuples {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn oracle(&self) -> Result<Box<dyn Oracle>> {
        self.rows()?.oracle()
    }

    fn project(&self, vocabulary: Vocabulary) -> Result<Arc<dyn Domain>> {
        self.rows()?.project(vocabulary)
    }

    fn describe(&self) -> Vec<(&'static str, String)> {
        let predicates = self.graph.predicates();
        let unary = predicates.iter().filter(|predicate| predicate.is_unary).count();
        vec![
            ("individuals", thousands(self.graph.individuals().len())),
            ("facts", thousands(self.graph.facts().count())),
            ("predicates", format!("{} binary, {unary} unary", predicates.len() - unary)),
        ]
    }

    fn equivalence(&self, effort: Effort) -> Option<Box<dyn EquivalenceOracle>> {
        self.rows().ok()?.equivalence(effort)
    }

    fn basis(&self, request: &BasisRequest) -> Option<Outcome> {
        self.rows().ok()?.basis(request)
    }

    fn objects(&self) -> Option<&Objects> {
        self.rows().ok()?.objects()
    }
}
