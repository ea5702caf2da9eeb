//! Satisfiability under assumptions: the local search first, then varisat.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hornpac_core::{Cancel, Result};

use crate::literal::{Clause, Lit};
use crate::search::{Finding, Search};
use crate::solver::Solver;

/// The conflicts that the local search may have in one call.
const PATIENCE: u32 = 200;
/// The search forgets its long learned clauses when they have this many literals.
const MEMORY: usize = 200_000;

/// The work that an oracle and its copies have really done. It varies with the number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Attempts to repair a known model.
    pub local_searches: u64,
    /// Calls of the SAT solver.
    pub sat_calls: u64,
}

/// One engine's counters, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Meter {
    pub(crate) local_searches: AtomicU64,
    pub(crate) sat_calls: AtomicU64,
}

/// Only the engine's own thread writes a counter.
fn tick(counter: &AtomicU64) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}

/// A formula, and a search on it that has learned nothing.
pub(crate) struct Problem {
    pub(crate) variables: usize,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) search: Search,
}

impl Problem {
    pub(crate) fn new(variables: usize, clauses: Vec<Clause>) -> Self {
        Self { variables, search: Search::new(variables, &clauses), clauses }
    }
}

pub(crate) struct Engine {
    problem: Arc<Problem>,
    /// Holds the last model, whoever found it.
    pub(crate) search: Search,
    solver: Option<Solver>,
    refuted_by_solver: bool,
    pub(crate) patience: u32,
    pub(crate) cancel: Cancel,
    meter: Arc<Meter>,
    wishes: Vec<Lit>,
}

impl Engine {
    pub(crate) fn new(problem: Arc<Problem>, cancel: &Cancel, meter: Arc<Meter>) -> Self {
        Self {
            search: problem.search.clone(),
            problem,
            solver: None,
            refuted_by_solver: false,
            patience: PATIENCE,
            cancel: cancel.clone(),
            meter,
            wishes: Vec::new(),
        }
    }

    pub(crate) fn set_cancel(&mut self, cancel: &Cancel) {
        // The solver listens to the signal that it was built with.
        (self.cancel, self.solver) = (cancel.clone(), None);
    }

    /// Whether `assumptions` have a model. If so, the search holds one.
    pub(crate) fn solve(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.solve_wishing(assumptions, &[])
    }

    /// [`solve`](Self::solve), with literals that the model should have if that is easy.
    pub(crate) fn solve_wishing(&mut self, assumptions: &[Lit], wishes: &[Lit]) -> Result<bool> {
        match self.search_locally(assumptions, wishes)? {
            Finding::Model => Ok(true),
            Finding::Unsatisfiable => Ok(false),
            Finding::GaveUp => self.ask_solver(assumptions),
        }
    }

    /// Some of `assumptions` that cannot hold together, right after a call on them has failed.
    pub(crate) fn core(&mut self, assumptions: &[Lit], core: &mut Vec<Lit>) -> Result<()> {
        if self.refuted_by_solver {
            *core = self.with_solver(|solver| solver.core(assumptions))?;
        } else {
            self.search.core(core);
        }
        Ok(())
    }

    /// Appends to the satisfiable `assumptions` those `candidates` that they imply, and uses up the
    /// candidates. `seen` is shown each model.
    pub(crate) fn add_implied(
        &mut self,
        assumptions: &mut Vec<Lit>,
        candidates: &mut Vec<Lit>,
        mut seen: impl FnMut(&Search),
    ) -> Result<()> {
        let mut wishes = std::mem::take(&mut self.wishes);
        let mut appetite = usize::MAX;
        while let Some(&last) = candidates.last() {
            // One model can refute many candidates, and the search proves the first that it cannot.
            wishes.clear();
            wishes.extend(candidates.iter().take(appetite).map(|&lit| !lit));
            if appetite > 0 {
                if !matches!(self.search_locally(assumptions, &wishes)?, Finding::Model) {
                    appetite = wishes.len() / 8;
                    continue;
                }
                candidates.retain(|&lit| {
                    let forced = self.search.is_forced(lit);
                    assumptions.extend(forced.then_some(lit));
                    !forced && self.search.holds(lit)
                });
                seen(&self.search);
                continue;
            }
            assumptions.push(!last);
            let refuted = self.solve(assumptions)?;
            assumptions.pop();
            if refuted {
                candidates.retain(|&lit| self.search.holds(lit));
                seen(&self.search);
            } else {
                assumptions.extend(candidates.pop());
            }
        }
        self.wishes = wishes;
        Ok(())
    }

    fn search_locally(&mut self, assumptions: &[Lit], wishes: &[Lit]) -> Result<Finding> {
        self.cancel.check()?;
        tick(&self.meter.local_searches);
        self.refuted_by_solver = false;
        if self.search.learned_literals() > MEMORY {
            self.search.forget();
        }
        Ok(self.search.solve(assumptions, wishes, self.patience))
    }

    fn ask_solver(&mut self, assumptions: &[Lit]) -> Result<bool> {
        let model =
            self.with_solver(|solver| Ok(solver.solve(assumptions)?.then(|| solver.model())))?;
        self.refuted_by_solver = model.is_none();
        if let Some(model) = &model {
            let replayed = self.search.solve(assumptions, model, 0);
            assert!(matches!(replayed, Finding::Model), "the solver's model satisfies the formula");
        }
        Ok(model.is_some())
    }

    /// A solver that has failed is not put back.
    fn with_solver<T>(&mut self, call: impl FnOnce(&mut Solver) -> Result<T>) -> Result<T> {
        tick(&self.meter.sat_calls);
        let mut solver = match self.solver.take() {
            Some(solver) => solver,
            None => Solver::new(self.problem.variables, &self.problem.clauses, &self.cancel)?,
        };
        let result = call(&mut solver)?;
        self.solver = Some(solver);
        Ok(result)
    }
}
