//! varisat, with its pitfalls fenced off.

use std::io;

use hornpac_core::{Cancel, Error, Result};
use varisat::{ExtendFormula, ProofFormat};

use crate::literal::{Clause, Lit};

/// An incremental solver. After an error it must not be used again.
pub(crate) struct Solver {
    inner: varisat::Solver<'static>,
    cancel: Cancel,
}

/// varisat cannot be interrupted, but it gives up when it cannot write its proof.
struct ProofSink(Cancel);

impl io::Write for ProofSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check().map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Solver {
    pub(crate) fn new(variables: usize, clauses: &[Clause], cancel: &Cancel) -> Result<Self> {
        let mut inner = varisat::Solver::new();
        inner.write_proof(ProofSink(cancel.clone()), ProofFormat::Varisat);
        // Declaring a variable after the first call can make `model` panic.
        for _ in 0..variables {
            inner.new_var();
        }
        let mut solver = Self { inner, cancel: cancel.clone() };
        for chunk in clauses.chunks(4096) {
            cancel.check()?;
            chunk.iter().for_each(|clause| solver.add(clause));
        }
        Ok(solver)
    }

    pub(crate) fn add(&mut self, clause: &[Lit]) {
        self.inner.add_clause(&export(clause));
    }

    pub(crate) fn solve(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.inner.assume(&export(assumptions));
        self.inner.solve().map_err(|error| match self.cancel.check() {
            Ok(()) => Error::oracle(error.to_string()),
            Err(cancelled) => cancelled,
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
        let mut solver = Solver::new(6, &[vec![no(0)], vec![no(1), no(2)]], &Cancel::new())?;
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
