//! Unsatisfiable cores: the assumptions that are to blame.

use hornpac_core::Result;

use super::{Lit, Solver};

impl Solver {
    /// Makes `core` some of `assumptions` that cannot hold together, right after a call on them has
    /// found no model.
    pub fn core(&mut self, assumptions: &[Lit], core: &mut Vec<Lit>) -> Result<()> {
        if self.refuted_by_backend {
            *core = self.with_backend(|backend| backend.core(assumptions))?;
        } else {
            self.search.core(core);
        }
        Ok(())
    }

    /// The places in `optional` that remain after dropping, from first to last, each literal without
    /// which there is still no model of `fixed` and the rest. All remain if they have a model.
    pub fn minimal_core(&mut self, fixed: &[Lit], optional: &[Lit]) -> Result<Vec<usize>> {
        let mut assumptions = Vec::with_capacity(fixed.len() + optional.len());
        let mut is_refuted =
            |needed: &[usize], rest: &[Lit], core: &mut Vec<Lit>| -> Result<bool> {
                assumptions.clear();
                assumptions.extend_from_slice(fixed);
                assumptions.extend(needed.iter().map(|&place| optional[place]));
                // Backwards, so that cores tend to hold the literals that are dropped last.
                assumptions.extend(rest.iter().rev());
                if self.has_model(&assumptions)? {
                    return Ok(false);
                }
                self.core(&assumptions, core).map(|()| true)
            };
        let (mut needed, mut core) = (Vec::new(), Vec::new());
        if !is_refuted(&[], optional, &mut core)? {
            return Ok((0..optional.len()).collect());
        }
        for (place, lit) in optional.iter().enumerate() {
            // A literal outside the last core can go without a call, and the result is the same.
            if core.contains(lit) && !is_refuted(&needed, &optional[place + 1..], &mut core)? {
                needed.push(place);
            }
        }
        Ok(needed)
    }
}
