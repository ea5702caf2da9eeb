//! Exact equivalence queries, for learners that are to be studied on a table.

use hornpac_core::{
    Cancel, Counterexample, EquivalenceOracle, Error, Result, Status, Theory, VarSet,
};

use crate::{ExactBasis, Table};

/// The clock is read once in this many rules.
const POLL: usize = 64;

/// Compares hypotheses with a table's rows, and then with its canonical basis.
#[derive(Clone, Debug)]
pub struct TableEquivalence {
    table: Table,
    basis: Option<Theory>,
    cancel: Cancel,
}

impl TableEquivalence {
    /// The queries about `table`.
    pub fn new(table: &Table) -> Self {
        Self { table: table.clone(), basis: None, cancel: Cancel::new() }
    }
}

impl EquivalenceOracle for TableEquivalence {
    fn counterexample(&mut self, hypothesis: &Theory) -> Result<Option<Counterexample>> {
        let n = self.table.variables();
        VarSet::empty(hypothesis.variables()).check_over(n)?;
        for (step, rule) in hypothesis.rules().enumerate() {
            if step % POLL == 0 {
                self.cancel.check()?;
            }
            if let Some(row) = self.table.refuting_row(rule) {
                return Ok(Some(Counterexample::Positive(self.table.rows[row].clone())));
            }
        }
        if self.basis.is_none() {
            let outcome = ExactBasis::new().cancel(self.cancel.clone()).of(&self.table);
            self.basis = (outcome.status == Status::Exact).then_some(outcome.theory);
        }
        let basis = self.basis.as_ref().ok_or(Error::Cancelled)?;
        Ok(hypothesis.violation(basis.rules()).map(Counterexample::Negative))
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
    }
}
