//! All valid clauses of two literals, from *dense* models.
//!
//! Near one sparse base, each variable takes a search of its own, and in a large Kconfig model each
//! search moves much of the model. A model in which most variables are true shows at once that a large
//! share of all pairs is compatible. A few hundred leave little more than the pairs that are valid.
//!
//! Invariant: two literals are *rivals* only by propagation or a refutation, and are none only if a
//! model has both. So the result depends neither on the models nor on the threads.

mod rows;
mod settle;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use hornpac_core::threads::with_helpers;
use hornpac_core::{Cancel, Result};
use itertools::Itertools;
use rows::Row;

use crate::backbone::Simplified;
use crate::literal::Lit;
use crate::solver::{Position, Problem, Projection, Solver};

/// So many variables are tried to see what a search costs.
const TRIED: usize = 32;
/// Dense models pay if a search assigns so many variables or one in so many, and all searches together
/// so many. With cheap searches they lose, since a group of alternatives takes a model for each member.
const COSTLY_SEARCH: usize = 200;
const COSTLY_SHARE: usize = 5;
const COSTLY_IN_ALL: usize = 40_000;

/// Whether dense models are likely to be faster than a search for each variable.
pub(crate) fn pays(formula: &Simplified, solver: &mut Solver) -> Result<bool> {
    let open = formula.base.complement().difference(&formula.dead).collect_vec();
    let variables = formula.problem.variables;
    if open.len() * variables < COSTLY_IN_ALL {
        return Ok(false);
    }
    let tried = open.iter().copied().step_by(open.len().div_ceil(TRIED)).collect_vec();
    let mut assigned = 0;
    for lit in formula.projection.literals_of(tried.iter().copied()) {
        solver.solve(&[lit])?;
        assigned += solver.search.assigned();
    }
    let cost = assigned / tried.len();
    Ok(cost >= COSTLY_SEARCH.min(variables / COSTLY_SHARE) && cost * open.len() >= COSTLY_IN_ALL)
}

/// Which positions of a [compact](crate::compact) formula imply or exclude which.
pub(crate) struct Pairs {
    projection: Arc<Projection>,
    /// For each visible literal: the dense models that have it, and the literals that no model has with it.
    rows: Vec<Row>,
    rivals: Vec<Vec<Lit>>,
}

impl Pairs {
    /// Finds them with solvers that have the limits and the signal of `like`.
    pub(crate) fn find(
        formula: &Simplified,
        like: &Solver,
        threads: usize,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Self> {
        let Simplified { problem, projection, .. } = formula;
        let (cancel, conflict_limit) = (&like.cancel, like.conflict_limit);
        progress(0, 2 * problem.visible as u64);
        let mut crew = Crew { problem, cancel, conflict_limit, threads, progress };
        let rows = rows::find(&mut crew)?;
        let rivals = settle::rivals(&mut crew, &rows, projection)?;
        Ok(Self { projection: Arc::clone(projection), rows, rivals })
    }

    /// The literals that no model has with `position`, if that is not forced.
    pub(crate) fn rivals(&self, position: usize) -> &[Lit] {
        &self.rivals[self.projection.literal(Position(position)).index()]
    }

    /// The literals of positions that all dense models of `assumptions` have, if there is such a model.
    pub(crate) fn candidates(&self, assumptions: &[Lit]) -> Option<impl Iterator<Item = Lit>> {
        let mut rows = assumptions.iter().map(|lit| &self.rows[lit.index()]);
        let models =
            rows.try_fold(Row::FULL, |models, row| models.meets(row).then(|| models.common(row)))?;
        let literals = self.projection.distinct_literals_of(0..self.projection.literals().len());
        Some(literals.filter(move |lit| self.rows[lit.index()].includes(&models)))
    }
}

/// Threads that each get a solver for one problem.
struct Crew<'a> {
    problem: &'a Arc<Problem>,
    cancel: &'a Cancel,
    conflict_limit: u32,
    threads: usize,
    progress: &'a mut dyn FnMut(u64, u64),
}

impl Crew<'_> {
    /// Runs `job` on each thread. Only the calling thread's progress is passed on.
    fn run(
        &mut self,
        job: impl Fn(Solver, &mut dyn FnMut(u64, u64)) -> Result<()> + Sync,
    ) -> Result<()> {
        let Self { problem, cancel, conflict_limit, threads, progress } = self;
        let solver = || {
            let mut solver = Solver::sharing(Arc::clone(problem), cancel, Arc::default());
            solver.conflict_limit = *conflict_limit;
            solver
        };
        with_helpers(
            threads.saturating_sub(1),
            || job(solver(), &mut |_, _| ()),
            || job(solver(), progress),
        )
    }
}
