//! The images of the background under symmetries, which hold as well.

use hornpac_core::{Cancel, Result};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Background;
use crate::Symmetries;

/// The most literals that the images of the clauses with auxiliary variables may have.
const MOST_LITERALS: usize = 10_000_000;

impl Background {
    /// These clauses and all their images. Auxiliary variables tie clauses together, so those are
    /// mapped as a whole, and each image gets auxiliary variables of its own.
    pub(crate) fn with_images(&self, symmetries: &Symmetries, cancel: &Cancel) -> Result<Self> {
        if symmetries.is_empty() {
            return Ok(self.clone());
        }
        let is_auxiliary = |literal: &i32| literal.unsigned_abs() as usize > self.variables;
        let rename = |clause: &[i32], image: &dyn Fn(usize) -> usize| {
            let literal =
                |lit: &i32| (image(lit.unsigned_abs() as usize - 1) as i32 + 1) * lit.signum();
            clause.iter().map(literal).sorted_unstable().collect_vec()
        };
        let rename_all = |clauses: &Vec<Vec<i32>>, image: &dyn Fn(usize) -> usize| {
            clauses.iter().map(|clause| rename(clause, image)).sorted_unstable().collect_vec()
        };
        let (tied, free): (Vec<_>, Vec<_>) =
            (self.cnf.clauses().map(|clause| rename(clause, &|v| v)))
                .sorted_unstable()
                .partition(|clause| clause.iter().any(is_auxiliary));

        let (mut closed, mut seen) = (Self::new(self.variables), FxHashSet::default());
        for clause in free {
            cancel.check()?;
            if !seen.contains(&clause) {
                let orbit = symmetries.orbit_of(
                    &clause,
                    Symmetries::MAX_ORBIT,
                    cancel,
                    |clause, image| rename(clause, image),
                )?;
                for image in orbit.iter() {
                    closed.push_clause(image);
                }
                seen.extend(orbit);
            }
        }
        let literals = tied.iter().map(Vec::len).sum::<usize>().max(1);
        let most = (MOST_LITERALS / literals).clamp(1, Symmetries::MAX_ORBIT);
        for image in symmetries.orbit_of(&tied, most, cancel, rename_all)? {
            cancel.check()?;
            let used = closed.cnf.variables() - self.variables;
            let fresh = |v| if v < self.variables { v } else { v + used };
            for clause in image.iter() {
                closed.push_clause(&rename(clause, &fresh));
            }
        }
        Ok(closed)
    }
}
