//! The back end: varisat, with its pitfalls fenced off.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use hornpac_core::{Cancel, Error, Result};
use varisat::{ExtendFormula, ProofFormat};

use crate::literal::{Clause, Lit};

/// An incremental solver. After an error it must not be used again.
pub(crate) struct Backend {
    inner: varisat::Solver<'static>,
    cancel: Cancel,
    budget: Budget,
}

/// The steps that are left, if they are limited. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Budget(Rc<Cell<Option<u64>>>);

impl Budget {
    pub(crate) fn set(&self, steps: u64) {
        self.0.set(Some(steps));
    }

    pub(crate) fn spend(&self, steps: u64) -> Result<()> {
        self.0.set(self.0.get().map(|left| left.saturating_sub(steps)));
        if self.0.get() == Some(0) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// varisat cannot be interrupted, but it gives up when it cannot write its proof, whose length also
/// measures its work.
struct ProofSink(Cancel, Budget);

impl io::Write for ProofSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let allowed = self.0.check().and_then(|()| self.1.spend(bytes.len() as u64));
        allowed.map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Backend {
    pub(crate) fn new(variables: usize, clauses: &[Clause], cancel: &Cancel) -> Result<Self> {
        let mut solver = Self::with_budget(variables, cancel, &Budget::default());
        solver.add_all(clauses).map(|()| solver)
    }

    pub(crate) fn with_budget(variables: usize, cancel: &Cancel, budget: &Budget) -> Self {
        let mut inner = varisat::Solver::new();
        inner.write_proof(ProofSink(cancel.clone(), budget.clone()), ProofFormat::Varisat);
        // Declaring a variable after the first call can make `model` panic.
        for _ in 0..variables {
            inner.new_var();
        }
        Self { inner, cancel: cancel.clone(), budget: budget.clone() }
    }

    pub(crate) fn add_all(&mut self, clauses: &[Clause]) -> Result<()> {
        for chunk in clauses.chunks(4096) {
            self.cancel.check()?;
            for clause in chunk.iter() {
                self.add(clause);
            }
        }
        Ok(())
    }

    fn add(&mut self, clause: &[Lit]) {
        self.inner.add_clause(&export(clause));
    }

    pub(crate) fn solve(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.inner.assume(&export(assumptions));
        self.inner.solve().map_err(|error| {
            match self.cancel.check().and_then(|()| self.budget.spend(0)) {
                Ok(()) => Error::oracle(error.to_string()),
                Err(cancelled) => cancelled,
            }
        })
    }

    /// A literal of each variable, after a satisfiable call.
    pub(crate) fn model(&self) -> Vec<Lit> {
        import(&self.inner.model().unwrap_or_default())
    }

    /// Some of `assumptions` that cannot hold together, right after a call on them has failed.
    pub(crate) fn core(&mut self, assumptions: &[Lit]) -> Result<Vec<Lit>> {
        let mut claimed = import(self.inner.failed_core().unwrap_or_default());
        claimed.sort_unstable();
        let core: Vec<Lit> =
            assumptions.iter().copied().filter(|lit| claimed.binary_search(lit).is_ok()).collect();
        // varisat 0.2.2 sometimes names a core that is satisfiable.
        let confirmed = core.len() == assumptions.len() || !self.solve(&core)?;
        Ok(if confirmed { core } else { assumptions.to_vec() })
    }
}

fn export(literals: &[Lit]) -> Vec<varisat::Lit> {
    literals.iter().map(|lit| varisat::Lit::from_index(lit.variable(), lit.is_positive())).collect()
}

fn import(literals: &[varisat::Lit]) -> Vec<Lit> {
    literals.iter().map(|lit| Lit::new(lit.index(), lit.is_positive())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_core_is_unsatisfiable_where_varisat_names_a_wrong_one() -> Result<()> {
        let (yes, no) = (Lit::positive, Lit::negative);
        let mut solver = Backend::new(6, &[vec![no(0)], vec![no(1), no(2)]], &Cancel::new())?;
        assert!(!solver.solve(&[yes(0)])?);
        solver.inner.assume(&[]);
        solver.add(&[no(3)]);
        assert!(solver.solve(&[])?);
        let assumptions = [yes(1), yes(4), yes(5), yes(2)];
        assert!(!solver.solve(&assumptions)?);
        let core = solver.core(&assumptions)?;
        assert!(core.contains(&yes(1)) && core.contains(&yes(2)), "{core:?}");
        Ok(())
    }
}
