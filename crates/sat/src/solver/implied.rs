//! The literals that hold in every model of some assumptions. Candidates are tested in chunks, much
//! as in Janota, Lynce and Marques-Silva (2015), "Algorithms for computing backbones of
//! propositional formulae".
//!
//! Invariant: every candidate is true in each model seen so far. A new model drops those that it
//! falsifies, and a candidate that is proved joins the assumptions.
//!
//! Take (¬a ∨ b)(¬a ∨ c ∨ d), the assumption a, and the candidates b and c.
//! The search prefers ¬b and ¬c. Propagation has set b, so b is implied.
//! It grants ¬c, with d, so one call settles both.

use hornpac_core::Result;

use super::{Lit, Solver};
use crate::search::{Finding, Retreat, Search};

/// Whoever has a use for the models that are found on the way.
pub(crate) trait Collector {
    /// Adds further literals that the next model should have.
    fn prefer(&mut self, _literals: &mut Vec<Lit>) {}
    fn collect(&mut self, _search: &Search) {}
}

impl Collector for () {}

impl Solver {
    /// Those of `candidates` that hold in every model of `assumptions`, in no particular order, or
    /// `None` if there is no model.
    pub fn implied(
        &mut self,
        assumptions: &[Lit],
        candidates: impl IntoIterator<Item = Lit>,
    ) -> Result<Option<Vec<Lit>>> {
        if !self.solve(assumptions)? {
            return Ok(None);
        }
        let mut candidates = candidates.into_iter().filter(|&lit| self.holds(lit)).collect();
        let mut known = assumptions.to_vec();
        self.add_implied(&mut known, &mut candidates, &mut ())?;
        Ok(Some(known.split_off(assumptions.len())))
    }

    /// Those of `literals` that hold in a model of `assumptions`, such that no model has only a part of
    /// them, or `None` if there is no model.
    pub fn minimal_model(
        &mut self,
        assumptions: &[Lit],
        literals: &[Lit],
    ) -> Result<Option<Vec<Lit>>> {
        if !self.solve_sparsely(assumptions)? {
            return Ok(None);
        }
        let (mut known, mut open, mut needed) =
            (assumptions.to_vec(), literals.to_vec(), Vec::new());
        known.extend(open.extract_if(.., |lit| !self.holds(*lit)).map(|lit| !lit));
        // That model is minimal unless the formula is hard, and then this only confirms it.
        while let Some(lit) = open.pop() {
            known.push(!lit);
            if self.solve(&known)? {
                known.extend(open.extract_if(.., |lit| !self.holds(*lit)).map(|lit| !lit));
            } else {
                known.pop();
                needed.push(lit);
            }
        }
        Ok(Some(needed))
    }

    /// Appends to the satisfiable `assumptions` those `candidates` that they imply, and uses up the
    /// candidates.
    pub(crate) fn add_implied(
        &mut self,
        assumptions: &mut Vec<Lit>,
        candidates: &mut Vec<Lit>,
        collector: &mut impl Collector,
    ) -> Result<()> {
        let mut preferred_literals = std::mem::take(&mut self.preferred_literals);
        let mut chunk_size = usize::MAX;
        while let Some(&last) = candidates.last() {
            if self.is_hard() {
                self.add_implied_hard(assumptions, candidates)?;
                break;
            }
            // One model can refute many candidates, and the search proves the first that it cannot.
            preferred_literals.clear();
            preferred_literals.extend(candidates.iter().take(chunk_size).map(|&lit| !lit));
            if chunk_size > 0 {
                if chunk_size == usize::MAX {
                    collector.prefer(&mut preferred_literals);
                }
                self.search.retreat = Retreat::Skip;
                let finding = self.search_near_base(assumptions, &preferred_literals);
                self.search.retreat = Retreat::Jump;
                if !matches!(finding?, Finding::Model) {
                    chunk_size = candidates.len().min(chunk_size) / 8;
                    continue;
                }
                candidates.retain(|&lit| {
                    let forced = self.search.is_forced(lit);
                    if forced {
                        assumptions.push(lit);
                    }
                    !forced && self.search.holds(lit)
                });
                collector.collect(&self.search);
                continue;
            }
            assumptions.push(!last);
            let refuted = self.solve(assumptions)?;
            assumptions.pop();
            if refuted {
                candidates.retain(|&lit| self.search.holds(lit));
                collector.collect(&self.search);
            } else {
                assumptions.extend(candidates.pop());
            }
        }
        self.preferred_literals = preferred_literals;
        Ok(())
    }
}
