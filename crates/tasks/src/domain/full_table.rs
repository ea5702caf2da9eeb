//! The exact basis of a nearly full table, by learning and proving.
//!
//! Such a table has a closed set for almost every set of rows, and the walk visits them all, however
//! few rules there are. But valid rules lack one with the head a just if they have a model without a
//! that lies in no row without a. That is a formula with a short clause for each of those rows.

use std::sync::OnceLock;
use std::time::Duration;

use hornpac_core::threads::{usable_threads, with_helpers};
use hornpac_core::{
    Cancel, Counterexample, EquivalenceOracle, Form, Learner, Outcome, Result, Rule, Status,
    Theory, VarSet,
};
use hornpac_sat::solver::{Lit, Projection, Solver};
use hornpac_table::{ExactBasis, Table, TableOracle};
use itertools::Itertools;

use super::offers::{BasisRequest, Effort};

/// With fewer crosses than this share of the cells, the clauses are long and the walk is short.
const FULL: f64 = 0.75;
/// With fewer rows or attributes than this, there are few closed sets in any case.
const LEAST_SIDE: usize = 16;
/// How long this way is tried beside the walk, and on a single thread before it. Each rule costs it more
/// than the last, so it seldom wins later.
const BESIDE: Duration = Duration::from_millis(1000);
const BEFORE: Duration = Duration::from_millis(250);

/// Whether the whole basis of a nearly full table is wanted, whatever it takes.
pub(super) fn applies(table: &Table, request: &BasisRequest) -> bool {
    let crosses = || table.rows().iter().map(VarSet::len).sum::<usize>() as f64;
    (request.effort, request.steps, request.size) == (Effort::Unlimited, None, None)
        && request.min_support == 0
        && table.rows().len().min(table.variables()) >= LEAST_SIDE
        && crosses() > FULL * (table.rows().len() * table.variables()) as f64
}

/// With many rules the `walk` is still the faster, and nothing tells beforehand, so the two race. Both
/// give the canonical basis, so the winner does not show in the result.
pub(super) fn basis(table: &Table, walk: ExactBasis, request: &BasisRequest) -> Option<Outcome> {
    let (finish, learned) = (request.cancel.delayed(Duration::ZERO), OnceLock::new());
    let try_for = |limit: Duration| {
        let outcome = learn(table, &finish.with_time_limit(limit))?;
        if learned.get_or_init(|| outcome).is_envelope() {
            finish.request();
        }
        Ok(())
    };
    let helpers = usize::from(usable_threads(request.threads) > 1);
    let mut walked = None;
    let own = || {
        if helpers == 0 {
            try_for(BEFORE)?;
        }
        walked = Some(walk.cancel(finish.clone()).of(table));
        finish.request();
        Ok(())
    };
    with_helpers(helpers, || try_for(BESIDE), own).ok()?;
    let both = learned.into_inner().into_iter().chain(walked);
    both.max_by_key(|outcome| (outcome.is_envelope(), outcome.theory.len()))
}

/// The canonical basis or, if it is cancelled, the rules so far.
fn learn(table: &Table, cancel: &Cancel) -> Result<Outcome> {
    let learner = Learner::new().threads(1).cancel(cancel.clone());
    let learned = learner.learn_exactly(&mut TableOracle::new(table), &mut Prover::new(table));
    let learned = learned.map_err(|failure| failure.error)?;
    if learned.is_envelope()
        && let Ok(basis) = learned.rules(Form::Canonical, cancel)
    {
        let mut outcome = Outcome::new(Theory::of(table.variables(), basis), Status::Exact);
        outcome.form = Some(Form::Canonical);
        return Ok(outcome);
    }
    Ok(Outcome::new(learned.theory, Status::Stopped))
}

/// Equivalence queries about valid rules that only grow.
struct Prover {
    solver: Solver,
    attributes: Projection,
    /// Each row, and a switch that asks for an attribute that it lacks.
    rows: Vec<(VarSet, Lit)>,
    /// The heads that may still lack a rule; `None` is false.
    heads: Vec<Option<usize>>,
}

impl Prover {
    fn new(table: &Table) -> Self {
        let mut solver = Solver::new();
        let attributes = Projection::fresh(&mut solver, table.variables());
        let switched = |row: &VarSet| {
            let switch = solver.new_variable().positive();
            solver.add_clause(attributes.literals_of(row.complement().iter()).chain([!switch]));
            (row.clone(), switch)
        };
        let rows = table.rows().iter().unique().map(switched).collect();
        let heads = (0..table.variables()).map(Some).chain([None]).collect();
        Self { solver, attributes, rows, heads }
    }
}

impl EquivalenceOracle for Prover {
    fn counterexample(&mut self, hypothesis: &Theory) -> Result<Option<Counterexample>> {
        self.counterexample_after(hypothesis, None, &mut |_, _| ())
    }

    fn counterexample_after(
        &mut self,
        hypothesis: &Theory,
        added: Option<&[Rule]>,
        _: &mut dyn FnMut(u64, u64),
    ) -> Result<Option<Counterexample>> {
        let Self { solver, attributes, rows, heads } = self;
        for rule in
            added.map_or_else(|| hypothesis.rules().collect_vec(), |new| new.iter().collect())
        {
            attributes.add_rule(solver, rule, None);
        }
        while let Some(&head) = heads.last() {
            let without =
                rows.iter().filter(|(row, _)| head.is_none_or(|head| !row.contains(head)));
            let assumptions =
                attributes.violation(&[], head).chain(without.map(|&(_, switch)| switch));
            if solver.solve(&assumptions.collect_vec())? {
                let model = attributes.literals().iter().copied().filter(|&lit| solver.holds(lit));
                return Ok(Some(Counterexample::Negative(attributes.set_of(model))));
            }
            heads.pop();
        }
        Ok(None)
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.solver.set_cancel(cancel);
    }
}

#[cfg(test)]
mod tests {
    use hornpac_testkit::generate::domains;

    use super::*;

    #[test]
    fn learning_and_proving_gives_the_canonical_basis() -> Result<()> {
        let mut long_rules = 0;
        for domain in domains(200) {
            let table = Table::new(domain.variables, domain.model_sets())?;
            let basis = learn(&table, &Cancel::new())?.theory;
            assert!(basis.rules().eq(&domain.canonical_basis()));
            long_rules += basis.rules().filter(|rule| rule.premise().len() > 2).count();
        }
        assert!(long_rules > 200, "{long_rules}");
        Ok(())
    }
}
