//! The canonical basis of a table, without queries.

use hornpac_core::{Cancel, Error, Form, Outcome, Status, Theory};

use crate::{Table, lincbo};

/// Finds a table's canonical basis. It takes time for each closed set.
///
/// ```
/// use hornpac_core::{Rule, VarSet};
/// use hornpac_table::{ExactBasis, Table};
///
/// let table = Table::new(2, [VarSet::of(2, []), VarSet::of(2, [0]), VarSet::of(2, [0, 1])])?;
/// assert!(ExactBasis::new().of(&table).theory.rules().eq([&Rule::new([1], [0])]));
/// # Ok::<(), hornpac_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ExactBasis {
    min_support: usize,
    budget: Option<u64>,
    cancel: Cancel,
}

impl ExactBasis {
    /// The whole basis, however long it takes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks only for rules whose premise at least this many rows have. Every valid rule with such a
    /// premise follows from them.
    pub fn min_support(self, rows: usize) -> Self {
        Self { min_support: rows, ..self }
    }

    /// Stops after this many closed sets. Unlike a time limit, that is the same on every machine.
    pub fn budget(self, closed_sets: u64) -> Self {
        Self { budget: Some(closed_sets), ..self }
    }

    /// Sets the signal that stops the search.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The basis or, with [`Status::Stopped`], a part of it.
    pub fn of(&self, table: &Table) -> Outcome {
        let mut visited = 0;
        let (rules, ending) = lincbo::walk(table, self.min_support, &self.cancel, &mut |_| {
            visited += 1;
            if self.budget.is_some_and(|budget| visited > budget) {
                return Err(Error::Cancelled);
            }
            Ok(())
        });
        let status = if ending.is_ok() { Status::Exact } else { Status::Stopped };
        let mut outcome = Outcome::new(Theory::of(table.variables(), rules), status);
        outcome.form = Some(Form::Canonical);
        outcome.min_support = self.min_support;
        outcome
    }
}
