//! The `frequent` distribution (Boley, Lucchese, Paurat and Gärtner 2011): a row g with weight
//! 2^|g|, then a uniform subset of it.

use std::sync::Arc;

use rand::{Rng, RngCore};

use crate::{Error, Oracle, Result, VarSet};

/// Weights are scaled so that the largest is 2 to this power.
const PRECISION: usize = 64;

pub(crate) struct Frequent {
    rows: Arc<[VarSet]>,
    largest: usize,
    /// Running sums of the scaled weights, each rounded up to at least 1.
    sums: Vec<u128>,
}

impl Frequent {
    pub(crate) fn new(oracle: &dyn Oracle) -> Result<Self> {
        let rows = rows_of(oracle)?;
        let largest = rows.iter().map(VarSet::len).max().unwrap_or(0);
        let sums = rows.iter().scan(0, |sum, row| {
            *sum += 1 << PRECISION.saturating_sub(largest - row.len());
            Some(*sum)
        });
        Ok(Self { sums: sums.collect(), rows, largest })
    }

    pub(crate) fn draw(&self, rng: &mut impl RngCore, set: &mut VarSet) {
        let row = loop {
            let ticket = rng.random_range(0..self.sums[self.sums.len() - 1]);
            let row = &self.rows[self.sums.partition_point(|&sum| sum <= ticket)];
            // A coin for each halving that the rounding left out.
            if (PRECISION..self.largest - row.len()).all(|_| rng.random()) {
                break row;
            }
        };
        set.fill_with(|| rng.next_u64());
        set.intersect_with(row);
    }
}

pub(crate) fn rows_of(oracle: &dyn Oracle) -> Result<Arc<[VarSet]>> {
    let rows = oracle.rows().filter(|rows| !rows.is_empty()).ok_or_else(|| {
        Error::Invalid("the distribution `frequent` needs a table with at least one row".into())
    })?;
    rows.iter().try_for_each(|row| row.check_over(oracle.variables()))?;
    Ok(rows)
}
