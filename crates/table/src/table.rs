//! Rows of attributes, kept both by row and by column.

use std::sync::Arc;

use hornpac_core::{Result, Rule, VarSet};

use crate::extent::{self, Column, Extent};

/// Supports are counted over this many words of each column at a time.
const STRIP: usize = 32;

/// A list of rows, each the set of attributes that one object has. Clones share it.
///
/// ```
/// use hornpac_core::{Rule, VarSet};
/// use hornpac_table::Table;
///
/// let table = Table::new(3, [VarSet::of(3, [0, 1]), VarSet::of(3, [1, 2])])?;
/// assert_eq!(table.support(&[1]), 2);
/// assert_eq!(table.refuting_row(&Rule::new([1], [0])), Some(1));
/// # Ok::<(), hornpac_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) rows: Arc<[VarSet]>,
    pub(crate) columns: Arc<[Column]>,
}

impl Table {
    /// The table of `rows`. It fails unless each is a subset of `0..variables`.
    pub fn new(variables: usize, rows: impl IntoIterator<Item = VarSet>) -> Result<Self> {
        let rows: Arc<[VarSet]> = rows.into_iter().collect();
        rows.iter().try_for_each(|row| row.check_over(variables))?;
        let columns = extent::columns(variables, rows.iter().map(VarSet::iter)).into();
        Ok(Self { rows, columns })
    }

    /// The number of attributes.
    pub fn variables(&self) -> usize {
        self.columns.len()
    }

    /// The rows, in their order.
    pub fn rows(&self) -> &[VarSet] {
        &self.rows
    }

    /// How many rows have all of `attributes`. Panics if one is out of range.
    pub fn support(&self, attributes: &[usize]) -> usize {
        let Some((&first, others)) = attributes.split_first() else { return self.rows.len() };
        let (mut buffer, mut support) = ([0; STRIP], 0);
        for (strip, words) in self.columns[first].chunks(STRIP).enumerate() {
            let rows = &mut buffer[..words.len()];
            rows.copy_from_slice(words);
            let is_left = others.iter().all(|&attribute| {
                let mut left = 0;
                for (word, column) in rows.iter_mut().zip(&self.columns[attribute][strip * STRIP..])
                {
                    *word &= column;
                    left |= *word;
                }
                left != 0
            });
            if is_left {
                support += rows.iter().map(|word| word.count_ones() as usize).sum::<usize>();
            }
        }
        assert!(
            others.iter().all(|&other| other < self.variables()),
            "an attribute is out of range"
        );
        support
    }

    /// The fewest rows that make up `share` of all.
    pub fn rows_in_share(&self, share: f64) -> usize {
        rows_in_share(share, self.rows.len())
    }

    /// The first row that refutes `rule`. Panics if an attribute is out of range.
    pub fn refuting_row(&self, rule: &Rule) -> Option<usize> {
        self.refute(rule, &mut Extent::default())
    }

    pub(crate) fn refute(&self, rule: &Rule, extent: &mut Extent) -> Option<usize> {
        self.select(rule.premise().iter().copied(), extent);
        let Some(heads) = rule.conclusion() else { return extent.first() };
        heads.iter().filter_map(|&head| extent.first_outside(&self.columns[head])).min()
    }

    /// Makes `extent` the rows that have all of `attributes`.
    pub(crate) fn select(&self, attributes: impl Iterator<Item = usize>, extent: &mut Extent) {
        extent.fill(self.rows.len());
        for attribute in attributes {
            extent.restrict(&self.columns[attribute]);
        }
    }

    /// Adds to `set` what all rows of `extent` have. There must be a row.
    pub(crate) fn add_common(&self, extent: &Extent, set: &mut VarSet, scratch: &mut VarSet) {
        scratch.clone_from(extent.first().map_or(set, |row| &self.rows[row]));
        extent.sample(|row| scratch.intersect_with(&self.rows[row]));
        scratch.subtract(set);
        set.extend(scratch.iter().filter(|&v| extent.first_outside(&self.columns[v]).is_none()));
    }
}

/// The fewest rows that make up `share` of so many.
pub fn rows_in_share(share: f64, rows: usize) -> usize {
    // 0.07 of 100 rows are 7, although the product is a little more.
    (share * rows as f64 * (1.0 - 1e-12)).ceil() as usize
}
