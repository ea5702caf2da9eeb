//! What the copies of one oracle share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use hornpac_core::{Cancel, Error, Result, Rule, VarSet};

use crate::backbone::Simplified;
use crate::cnf::Cnf;
use crate::dense::Pairs;
use crate::eliminate::eliminate_hidden;
use crate::literal::{Clause, Lit};
use crate::solver::{Number, Position, Problem, Projection, Solver};
use crate::work::{Meter, Work};

/// How often a thread that waits for the backbone looks at its signal.
const POLL: Duration = Duration::from_micros(500);

/// A formula in a solver's terms, whose first variables are those of the vocabulary.
pub(crate) struct Formula {
    pub(crate) projection: Arc<Projection>,
    /// Whether the second half of the positions are the negations of the first.
    pub(crate) has_negations: bool,
    pub(crate) variables: usize,
    pub(crate) clauses: Vec<Clause>,
    /// Set by the first query, to `None` if the formula is unsatisfiable.
    simplified: OnceLock<Option<Arc<Simplified>>>,
    /// The same in compact form, with its pairs, if they were wanted and dense models pay.
    pub(crate) dense: OnceLock<(Arc<Simplified>, Arc<Pairs>)>,
    /// Held by the thread that is simplifying.
    simplifying: Mutex<()>,
    meters: Mutex<Vec<Arc<Meter>>>,
}

impl Formula {
    pub(crate) fn new(cnf: &Cnf, vocabulary: &[usize]) -> Result<Self> {
        let mut listed = VarSet::empty(cnf.variables() + 1);
        for &number in vocabulary {
            if !(1..=cnf.variables()).contains(&number) {
                return Err(Error::Invalid(format!("the formula has no variable {number}")));
            }
            if !listed.insert(number) {
                return Err(Error::Invalid(format!("variable {number} is listed twice")));
            }
        }
        let mut solver = Solver::new();
        let mut projection = Projection::new(
            vocabulary.iter().map(|&number| (Number(number), solver.new_variable())),
        );
        for clause in cnf.clauses() {
            let clause = projection.import(&mut solver, clause);
            solver.add_clause(clause);
        }
        Ok(Self::of(solver, projection))
    }

    /// The clauses of `solver`.
    pub(crate) fn of(solver: Solver, projection: Projection) -> Self {
        let (variables, clauses) = solver.into_clauses();
        Self::of_clauses(variables, clauses, projection)
    }

    fn of_clauses(variables: usize, clauses: Vec<Clause>, projection: Projection) -> Self {
        Self {
            has_negations: false,
            projection: Arc::new(projection),
            variables,
            clauses,
            simplified: OnceLock::new(),
            dense: OnceLock::new(),
            simplifying: Mutex::default(),
            meters: Mutex::default(),
        }
    }

    /// The same clauses, with a position for the negation of each position after those.
    pub(crate) fn with_negations(&self) -> Self {
        let mut projection = Projection::clone(&self.projection);
        for &lit in self.projection.literals() {
            projection.push(!lit);
        }
        let negated = Self::of_clauses(self.variables, self.clauses.clone(), projection);
        Self { has_negations: true, ..negated }
    }

    /// A formula with negations as one in which each position is a variable of its own. A clause
    /// over the vocabulary forbids a set of positions, so it becomes a Horn clause.
    pub(crate) fn dual_rail(&self) -> Self {
        let (mut solver, n) = (Solver::new(), self.positions() / 2);
        let projection = Projection::fresh(&mut solver, 2 * n);
        let hidden: Vec<Lit> =
            (n..self.variables).map(|_| solver.new_variable().positive()).collect();
        let translate = |&lit: &Lit| match self.projection.position(!lit) {
            Some(forbidden) => !projection.literal(forbidden),
            None if lit.is_positive() => hidden[lit.variable() - n],
            None => !hidden[lit.variable() - n],
        };
        for clause in &self.clauses {
            solver.add_clause(clause.iter().map(translate));
        }
        for variable in 0..n {
            let [on, off] = [variable, n + variable].map(|at| projection.literal(Position(at)));
            solver.add_clause([on, off]);
            solver.add_clause([!on, !off]);
        }
        Self::of(solver, projection)
    }

    /// The size of the vocabulary.
    pub(crate) fn positions(&self) -> usize {
        self.projection.literals().len()
    }

    /// Whether [`Self::horn_clauses`] are all there is, under plain forward chaining.
    pub(crate) fn is_horn(&self) -> bool {
        let is_horn = |clause: &Clause| clause.iter().filter(|lit| lit.is_positive()).count() <= 1;
        !self.has_negations
            && self.variables == self.positions()
            && self.clauses.iter().all(is_horn)
    }

    /// The Horn clauses that lie within the vocabulary.
    pub(crate) fn horn_clauses(&self) -> impl Iterator<Item = Rule> + '_ {
        self.clauses.iter().filter_map(|clause| self.projection.rule(clause))
    }

    /// The formula without its forced variables, or `None` if it is unsatisfiable. One thread finds
    /// it while the others wait. If that one is cancelled, the next takes over.
    pub(crate) fn simplified(&self, cancel: &Cancel) -> Result<Option<Arc<Simplified>>> {
        loop {
            if let Some(simplified) = self.simplified.get() {
                return Ok(simplified.clone());
            }
            cancel.check()?;
            // A poisoned lock is held all the same.
            let turn = self.simplifying.try_lock();
            if matches!(turn, Err(TryLockError::WouldBlock)) {
                std::thread::sleep(POLL);
            } else if self.simplified.get().is_none() {
                let whole = self.without_hidden(cancel)?;
                let found = Simplified::new(whole, &self.projection, cancel, self.new_meter())?;
                self.simplified.get_or_init(|| found.map(Arc::new));
            }
        }
    }

    /// The clauses, with as few hidden variables as is cheap.
    fn without_hidden(&self, cancel: &Cancel) -> Result<Problem> {
        let visible = if self.has_negations { self.positions() / 2 } else { self.positions() };
        let (variables, clauses) = if self.variables > visible {
            eliminate_hidden(self.variables, &self.clauses, visible, cancel)?
        } else {
            (self.variables, self.clauses.clone())
        };
        Ok(Problem { visible, ..Problem::new(variables, clauses) })
    }

    pub(crate) fn new_meter(&self) -> Arc<Meter> {
        let meter = Arc::default();
        lock(&self.meters).push(Arc::clone(&meter));
        meter
    }

    pub(crate) fn work(&self) -> Work {
        lock(&self.meters).iter().fold(Work::default(), |work, meter| Work {
            local_searches: work.local_searches + meter.local_searches.load(Relaxed),
            sat_calls: work.sat_calls + meter.sat_calls.load(Relaxed),
        })
    }
}

/// The value is written in one step, so a panic elsewhere leaves it whole.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_waits_for_the_backbone_obeys_its_own_signal() -> Result<()> {
        let formula = Formula::new(&Cnf::of(2, [[1, 2]]), &[1, 2])?;
        let elsewhere = lock(&formula.simplifying);
        let cancel = Cancel::new().with_time_limit(5 * POLL);
        assert!(matches!(formula.simplified(&cancel), Err(Error::Cancelled)));
        drop(elsewhere);
        assert!(formula.simplified(&Cancel::new())?.is_some());
        Ok(())
    }
}
