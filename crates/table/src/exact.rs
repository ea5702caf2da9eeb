//! The canonical basis of a table, without queries.

use hornpac_core::threads::usable_threads;
use hornpac_core::{Cancel, Form, Outcome, Status, Theory};

use crate::bits::{Words, with_words};
use crate::context::{Context, frequent_attributes};
use crate::lincbo::{self, Limits};
use crate::{Table, minimal};

/// A table with fewer cells is done before a thread has started.
const CELLS_FOR_THREADS: usize = 500;
/// Sorting a row into the search's own copy of the table takes about this many steps for each word.
const STEPS_PER_ROW: u64 = 32;
/// A budget of steps bounds the memory too.
const RULES_WITHIN_STEPS: usize = 2_000_000;
const RULES_AFTER_STOP: usize = 100_000;

/// Finds a table's canonical basis. It takes time for most closed sets.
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
    steps: Option<u64>,
    size: Option<usize>,
    form: Option<Form>,
    threads: usize,
    cancel: Cancel,
}

impl ExactBasis {
    /// The whole basis, however long it takes, on all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks only for rules whose premise at least this many rows have. Every valid rule with such a
    /// premise follows from them.
    pub fn min_support(self, rows: usize) -> Self {
        Self { min_support: rows, ..self }
    }

    /// Stops after this many closed sets. Unlike a time limit, that is the same on every machine.
    /// The search then runs on one thread.
    pub fn budget(self, closed_sets: u64) -> Self {
        Self { budget: Some(closed_sets), ..self }
    }

    /// Like [`budget`](Self::budget), but in steps of a few nanoseconds each. They follow the time
    /// more closely than closed sets do. Their number may differ between versions. The search then
    /// also stops at about two million rules.
    pub fn step_budget(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Stops soon after the rules have this size: 8 for each, and 1 for each of its variables. A
    /// search with such a limit that stops for any reason returns only its first rules, to end quickly.
    pub fn size_limit(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the form of a finished search's rules. The default is [`Form::Canonical`]. For
    /// [`Form::Minimal`] this is much faster than [`Outcome::rules`], and gives the same rules.
    pub fn form(self, form: Form) -> Self {
        Self { form: Some(form), ..self }
    }

    /// Sets the number of threads; 0 means one for each core. The result does not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the signal that stops the search.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The basis or, with [`Status::Stopped`], a part of it. The rules of a run that was stopped or
    /// cancelled are in canonical form.
    pub fn of(&self, table: &Table) -> Outcome {
        let cells = table.rows.len() * table.variables().div_ceil(64);
        let steps = self.steps.unwrap_or(u64::MAX).checked_sub(STEPS_PER_ROW * cells as u64);
        let mut outcome = match steps {
            None => Outcome::new(Theory::new(table.variables()), Status::Stopped),
            Some(steps) => {
                let order = frequent_attributes(table, self.min_support);
                with_words!(order.len(), W => {
                    self.search(table, &Context::<W>::new(table, order, self.min_support), steps)
                })
            }
        };
        outcome.form.get_or_insert(Form::Canonical);
        outcome.min_support = self.min_support;
        outcome
    }

    fn search<W: Words>(&self, table: &Table, context: &Context<W>, steps: u64) -> Outcome {
        let is_small = context.rows.len() * context.attributes() < CELLS_FOR_THREADS;
        let threads = if is_small { 1 } else { usable_threads(self.threads) };
        let closed_sets = self.budget.unwrap_or(u64::MAX);
        let rules = if self.steps.is_some() { RULES_WITHIN_STEPS } else { usize::MAX };
        let size = self.size.unwrap_or(usize::MAX);
        let limits = Limits { closed_sets, steps, rules, size, cancel: &self.cancel };
        let has_budget = self.budget.is_some() || self.steps.is_some();
        let (basis, ending) = lincbo::walk(context, limits, if has_budget { 1 } else { threads });

        let is_wanted = ending.is_ok() && self.form == Some(Form::Minimal);
        let minimal = is_wanted.then(|| minimal::of(context, &basis, threads, &self.cancel).ok());
        let (form, mut rules) = match minimal.flatten() {
            Some(rules) => (Form::Minimal, rules),
            None => (Form::Canonical, basis),
        };
        // Each thread has sorted its share, so this only merges.
        rules.sort();
        if ending.is_err() && self.size.is_some() {
            rules.truncate(RULES_AFTER_STOP);
        }
        let status = if ending.is_ok() { Status::Exact } else { Status::Stopped };
        let mut outcome = Outcome::new(Theory::of(table.variables(), rules), status);
        outcome.form = Some(form);
        outcome
    }
}
