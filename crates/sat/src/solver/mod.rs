//! The one interface to satisfiability: variables, clauses, assumptions, models and cores.
//!
//! ```
//! use hornpac_sat::solver::Solver;
//!
//! let mut solver = Solver::new();
//! let [a, b] = [(); 2].map(|()| solver.new_variable().positive());
//! solver.add_clause([!a, b]);
//! assert!(solver.solve(&[a])? && solver.holds(b));
//! solver.add_clause([!b]);
//! assert_eq!(solver.implied(&[], [a, !a])?, Some(vec![!a]));
//! # Ok::<(), hornpac_core::Error>(())
//! ```
//!
//! A call goes first to a clause-learning search near a known model, the *base*. What that cannot
//! settle within a few conflicts goes to earlier models and to a thorough search, and after many more
//! to the back end, varisat.
//!
//! Invariant: the search and the back end have the same clauses, and the search holds the last
//! model, whoever found it. The next call hands new clauses to both, and finds a new base only if
//! the old one breaks one of them.

mod archive;
pub(crate) mod backend;
mod cores;
mod hard;
mod implied;
mod projection;

use std::fmt;
use std::sync::Arc;

use backend::Backend;
use hard::{Hard, Strain};
use hornpac_core::{Cancel, Result};
pub(crate) use implied::Collector;
pub use projection::{Number, Position, Projection};

use crate::literal::{Clause, normalize};
pub use crate::literal::{Lit, Var};
use crate::search::{Finding, Retreat, Search};
use crate::work::{Meter, tick};

/// The conflicts that the search near the base may have in one call.
const CONFLICT_LIMIT: u32 = 200;
/// It may have so many times more if it steps back from them.
const STEPS_PER_JUMP: u32 = 50;
/// The search forgets its learned clauses when they have more literals than the formula has clauses,
/// within these bounds.
const LEAST_MEMORY: usize = 4000;
const MOST_MEMORY: usize = 200_000;
/// The conflicts that the thorough search may have in one call.
const THOROUGH_CONFLICT_LIMIT: u32 = 10_000;

/// A formula, and a search on it that has learned nothing.
pub(crate) struct Problem {
    pub(crate) variables: usize,
    /// Calls are mostly about this many of the first variables.
    pub(crate) visible: usize,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) search: Search,
}

impl Problem {
    pub(crate) fn new(variables: usize, clauses: Vec<Clause>) -> Self {
        Self { variables, visible: variables, search: Search::new(variables, &clauses), clauses }
    }
}

/// An incremental SAT solver. It can be used again after an error.
pub struct Solver {
    problem: Arc<Problem>,
    variables: usize,
    /// The clauses beyond those of `problem`, and how many of them and of the variables the search has.
    added: Vec<Clause>,
    loaded: (usize, usize),
    has_base: bool,
    /// Holds the last model, whoever found it.
    pub(crate) search: Search,
    hard: Option<Box<Hard>>,
    pub(crate) strain: Strain,
    backend: Option<Backend>,
    refuted_by_backend: bool,
    pub(crate) conflict_limit: u32,
    pub(crate) thorough_conflict_limit: u32,
    pub(crate) cancel: Cancel,
    meter: Arc<Meter>,
    preferred_literals: Vec<Lit>,
}

impl Solver {
    /// A solver without variables or clauses.
    pub fn new() -> Self {
        Self::sharing(Arc::new(Problem::new(0, Vec::new())), &Cancel::new(), Arc::default())
    }

    /// A solver for a problem whose search has a base, or is going to be given one.
    pub(crate) fn sharing(problem: Arc<Problem>, cancel: &Cancel, meter: Arc<Meter>) -> Self {
        Self {
            search: problem.search.clone(),
            variables: problem.variables,
            loaded: (0, problem.variables),
            problem,
            added: Vec::new(),
            has_base: true,
            hard: None,
            strain: Strain::default(),
            backend: None,
            refuted_by_backend: false,
            conflict_limit: CONFLICT_LIMIT,
            thorough_conflict_limit: THOROUGH_CONFLICT_LIMIT,
            cancel: cancel.clone(),
            meter,
            preferred_literals: Vec::new(),
        }
    }

    /// Sets the signal that ends calls with [`Cancelled`](hornpac_core::Error::Cancelled).
    pub fn set_cancel(&mut self, cancel: &Cancel) {
        // The back end listens to the signal that it was built with.
        (self.cancel, self.backend) = (cancel.clone(), None);
    }

    /// The signal that it listens to.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// A variable that no clause has yet.
    pub fn new_variable(&mut self) -> Var {
        self.variables += 1;
        Var::new(self.variables - 1)
    }

    /// Adds a clause. Panics on a variable that this solver has not given out.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let Some(clause) = normalize(literals) else { return };
        assert!(clause.last().is_none_or(|lit| lit.variable() < self.variables));
        self.added.push(clause);
    }

    /// Whether the clauses and `assumptions` have a model.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.load()?;
        if !self.has_base {
            self.find_base()?;
        }
        self.solve_preferring(assumptions, &[])
    }

    /// Whether `lit` is true in the model, right after [`solve`](Self::solve) has found one.
    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.search.holds(lit)
    }

    /// [`solve`](Self::solve), for a model with few true variables. Unless the clauses are hard, no
    /// part of it is a model too, and the earlier variables are false if they can be.
    pub fn solve_sparsely(&mut self, assumptions: &[Lit]) -> Result<bool> {
        let all_false: Vec<Lit> = (0..self.variables).map(Lit::negative).collect();
        self.solve_preferring(assumptions, &all_false)
    }

    /// [`solve`](Self::solve), with literals that the model should have if that is easy. It looks
    /// for no base, so without one they and the assumptions must decide every clause.
    pub(crate) fn solve_preferring(
        &mut self,
        assumptions: &[Lit],
        preferred_literals: &[Lit],
    ) -> Result<bool> {
        self.load()?;
        if self.is_hard() && preferred_literals.is_empty() {
            return self.solve_hard(assumptions, preferred_literals);
        }
        let finding = self.search_near_base(assumptions, preferred_literals)?;
        self.conclude(finding, assumptions, preferred_literals)
    }

    /// [`solve_preferring`](Self::solve_preferring) for calls that assign much of a large formula, and
    /// so have many small conflicts without being hard.
    pub(crate) fn solve_stepwise(
        &mut self,
        assumptions: &[Lit],
        preferred_literals: &[Lit],
    ) -> Result<bool> {
        self.begin_search()?;
        let conflicts = self.conflict_limit.saturating_mul(STEPS_PER_JUMP);
        self.search.retreat = Retreat::Step;
        let finding = self.search.solve(assumptions, preferred_literals, conflicts);
        (self.search.retreat, self.search.conflicts) = (Retreat::Jump, 0);
        self.conclude(finding, assumptions, preferred_literals)
    }

    /// Whether there is a model. A search that has given up is followed by a thorough one.
    #[inline]
    fn conclude(&mut self, finding: Finding, assumptions: &[Lit], hints: &[Lit]) -> Result<bool> {
        match finding {
            Finding::Model => Ok(true),
            Finding::Unsatisfiable => Ok(false),
            Finding::GaveUp => self.solve_hard(assumptions, hints),
        }
    }

    /// Makes a small model the base, and returns it unless there is none.
    pub(crate) fn find_base(&mut self) -> Result<Option<Vec<Lit>>> {
        let mut model: Vec<Lit> = (0..self.variables).map(Lit::negative).collect();
        let is_satisfiable = self.solve_preferring(&[], &model)?;
        self.has_base = true;
        if !is_satisfiable {
            self.search.refute();
            return Ok(None);
        }
        for lit in &mut model {
            if self.holds(!*lit) {
                *lit = !*lit;
            }
        }
        self.search.set_base(&model);
        Ok(Some(model))
    }

    /// A solver for the same problem that counts on the same meter.
    pub(crate) fn sibling(&self) -> Self {
        Self::sharing(Arc::clone(&self.problem), &self.cancel, Arc::clone(&self.meter))
    }

    /// The number of variables, and all clauses.
    pub(crate) fn into_clauses(self) -> (usize, Vec<Clause>) {
        let mut clauses = self.problem.clauses.clone();
        clauses.extend(self.added);
        (self.variables, clauses)
    }

    /// Hands the new clauses and variables to the search and the back end.
    #[inline]
    fn load(&mut self) -> Result<()> {
        let now = (self.added.len(), self.variables);
        if self.loaded == now {
            return Ok(());
        }
        let (clauses, variables) = std::mem::replace(&mut self.loaded, now);
        // The models of earlier calls may be none any more.
        (self.hard, self.strain) = (None, Strain::default());
        self.search.grow(self.variables);
        for clause in &self.added[clauses..] {
            self.has_base &= clause.iter().any(|&lit| self.search.in_base(lit));
            self.search.add_clause(clause);
        }
        // The back end takes no variable after its first call.
        if let Some(mut backend) = self.backend.take().filter(|_| variables == self.variables) {
            backend.add_all(&self.added[clauses..])?;
            self.backend = Some(backend);
        }
        Ok(())
    }

    #[inline]
    fn begin_search(&mut self) -> Result<()> {
        self.cancel.check()?;
        tick(&self.meter.local_searches);
        self.refuted_by_backend = false;
        if self.search.learned_literals()
            > (self.problem.clauses.len() + self.added.len()).clamp(LEAST_MEMORY, MOST_MEMORY)
        {
            self.search.forget();
        }
        Ok(())
    }

    fn search_near_base(
        &mut self,
        assumptions: &[Lit],
        preferred_literals: &[Lit],
    ) -> Result<Finding> {
        self.begin_search()?;
        let finding = self.search.solve(assumptions, preferred_literals, self.conflict_limit);
        // Preferences assign much of any formula, so they say nothing about how hard it is.
        let conflicts = std::mem::take(&mut self.search.conflicts);
        if preferred_literals.is_empty() {
            self.add_strain(conflicts);
        }
        Ok(finding)
    }

    fn ask_backend(&mut self, assumptions: &[Lit]) -> Result<bool> {
        let model =
            self.with_backend(|backend| Ok(backend.solve(assumptions)?.then(|| backend.model())))?;
        self.refuted_by_backend = model.is_none();
        if let Some(model) = &model {
            let replayed = self.search.solve(assumptions, model, 0);
            assert!(
                matches!(replayed, Finding::Model),
                "the back end's model satisfies the formula"
            );
        }
        Ok(model.is_some())
    }

    /// A back end that has failed is not put back.
    fn with_backend<T>(&mut self, call: impl FnOnce(&mut Backend) -> Result<T>) -> Result<T> {
        tick(&self.meter.sat_calls);
        let mut backend = match self.backend.take() {
            Some(backend) => backend,
            None => {
                let mut backend =
                    Backend::new(self.variables, &self.problem.clauses, &self.cancel)?;
                backend.add_all(&self.added[..self.loaded.0]).map(|()| backend)?
            }
        };
        let result = call(&mut backend)?;
        self.backend = Some(backend);
        Ok(result)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        Self {
            variables: self.variables,
            added: self.added.clone(),
            loaded: self.loaded,
            has_base: self.has_base,
            search: self.search.clone(),
            refuted_by_backend: self.refuted_by_backend,
            ..Self::sharing(Arc::clone(&self.problem), &self.cancel, Arc::default())
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("variables", &self.variables).finish_non_exhaustive()
    }
}
