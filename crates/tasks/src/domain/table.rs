//! A table as a domain.

use std::sync::Arc;

use hornpac_core::{EquivalenceOracle, Oracle, Outcome, Result, VarSet};
use hornpac_formats::{Row, Vocabulary};
use hornpac_table::{ExactBasis, TableEquivalence, TableOracle};
use itertools::Itertools;

use super::full_table;
use super::objects::Objects;
use super::offers::{BasisRequest, Domain, Effort};

/// The closed sets in [`Effort::Budget`].
const BUDGET_CLOSED_SETS: u64 = 1_000_000;

pub(crate) struct Rows {
    objects: Objects,
    vocabulary: Vocabulary,
}

impl Rows {
    pub(crate) fn new(rows: Arc<[Row]>, vocabulary: Vocabulary) -> Result<Self> {
        Ok(Self { objects: Objects::new(rows, &vocabulary)?, vocabulary })
    }

    /// Rows that come from no file.
    pub(crate) fn of_sets(sets: Vec<VarSet>, vocabulary: Vocabulary) -> Result<Self> {
        Self::new(sets.into_iter().map(|set| Row::new(None, set, Vec::new())).collect(), vocabulary)
    }
}

impl Domain for Rows {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn oracle(&self) -> Result<Box<dyn Oracle>> {
        Ok(Box::new(TableOracle::new(&self.objects.table)))
    }

    fn project(&self, vocabulary: Vocabulary) -> Result<Arc<dyn Domain>> {
        Ok(Arc::new(Self::new(Arc::clone(&self.objects.rows), vocabulary)?))
    }

    fn describe(&self) -> Vec<(&'static str, String)> {
        let rows = &self.objects.rows;
        let distinct = rows.iter().map(|row| &row.present).unique().count();
        vec![
            ("rows", format!("{} ({distinct} distinct)", rows.len())),
            ("attributes", self.vocabulary.whole().len().to_string()),
            ("crosses", rows.iter().map(|row| row.present.len()).sum::<usize>().to_string()),
        ]
    }

    fn equivalence(&self, _: Effort) -> Option<Box<dyn EquivalenceOracle>> {
        Some(Box::new(TableEquivalence::new(&self.objects.table)))
    }

    fn basis(&self, request: &BasisRequest) -> Option<Outcome> {
        let search = ExactBasis::new()
            .min_support(request.min_support)
            .form(request.form)
            .threads(request.threads)
            .cancel(request.cancel.clone());
        let search = request.steps.into_iter().fold(search, ExactBasis::step_budget);
        let search = request.size.into_iter().fold(search, ExactBasis::size_limit);
        let search = match request.effort {
            Effort::Unlimited => search,
            Effort::Budget => search.budget(BUDGET_CLOSED_SETS),
        };
        let table = &self.objects.table;
        if full_table::applies(table, request) {
            return full_table::basis(table, search, request);
        }
        Some(search.of(table))
    }

    fn objects(&self) -> Option<&Objects> {
        Some(&self.objects)
    }

    fn with_objects(&self, objects: Objects) -> Option<Arc<dyn Domain>> {
        Some(Arc::new(Self { objects, vocabulary: self.vocabulary.clone() }))
    }
}
