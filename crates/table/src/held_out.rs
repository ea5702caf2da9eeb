//! How far a table's rules carry to new rows, by leaving out one row at a time.

use hornpac_core::{Cancel, Result, VarSet};
use rustc_hash::FxHashMap;

use crate::Table;
use crate::extent::Extent;

const MOST_ROWS: usize = 1000;
/// No further row is tried after this many operations on words. Unlike a time limit, that gives the
/// same figure on every machine.
const MOST_STEPS: usize = 60_000_000;
/// Of a table whose rows cannot all be tried, so many rows will do once they took so many steps.
const ENOUGH_ROWS: usize = 200;
const ENOUGH_STEPS: usize = 1_000_000;

/// Of some rows, how many break a valid rule of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeldOut {
    /// The rows that were left out, each by itself.
    pub rows: usize,
    /// Those of them that break a rule.
    pub breaking: usize,
}

impl Table {
    /// Leaves out each of up to 1,000 rows from all over the table. A rule counts if `min_support` of
    /// the others have its premise. A row is not blamed for lacking what is `unknown` in it.
    pub fn leave_one_out(
        &self,
        min_support: usize,
        unknown: impl Fn(usize) -> VarSet,
        cancel: &Cancel,
    ) -> Result<HeldOut> {
        let mut search = Search { table: self, min_support, steps: 0, pairs: FxHashMap::default() };
        let mut held_out = HeldOut::default();
        for row in scattered(self.rows.len()).take(MOST_ROWS) {
            cancel.check()?;
            let Ok(breaks) = search.breaks(row, &unknown(row)) else { break };
            held_out.rows += 1;
            held_out.breaking += usize::from(breaks);
            if self.rows.len() > MOST_ROWS
                && held_out.rows >= ENOUGH_ROWS
                && search.steps >= ENOUGH_STEPS
            {
                break;
            }
        }
        Ok(held_out)
    }
}

/// All of `0..rows`, in an order of which every start is spread evenly.
fn scattered(rows: usize) -> impl Iterator<Item = usize> {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let golden = (rows as f64 * 0.618_033_988_75) as usize;
    let stride = (golden..rows).find(|&stride| gcd(stride, rows) == 1).unwrap_or(1);
    (0..rows).map(move |step| (step as u128 * stride as u128 % rows as u128) as usize)
}

/// The steps are used up.
struct Spent;

struct Search<'a> {
    table: &'a Table,
    min_support: usize,
    steps: usize,
    /// The supports of the pairs of attributes that have been asked for.
    pairs: FxHashMap<[usize; 2], usize>,
}

impl Search<'_> {
    fn spend(&mut self, words: usize) -> Result<(), Spent> {
        self.steps += words + 1;
        if self.steps < MOST_STEPS { Ok(()) } else { Err(Spent) }
    }

    fn breaks(&mut self, row: usize, unknown: &VarSet) -> Result<bool, Spent> {
        let (table, own) = (self.table, &self.table.rows[row]);
        let mut others = Extent::default();
        others.fill(table.rows.len());
        others.remove(row);
        let mut above = others.clone();
        for attribute in own.iter() {
            self.spend(above.words())?;
            above.restrict(&table.columns[attribute]);
        }
        // What the whole row implies among the others, and it lacks. No part of it implies more.
        let mut lacking = VarSet::full(table.variables());
        if !above.is_empty() {
            lacking.clone_from(own);
            table.add_common(&above, &mut lacking, &mut own.clone());
        }
        lacking.subtract(own);
        lacking.subtract(unknown);
        if self.min_support == 0 {
            return Ok(above.is_empty() || !lacking.is_empty());
        }
        // The row lacks each conclusion, so it adds to none of these supports.
        for conclusion in lacking.iter() {
            if !self.is_frequent([conclusion; 2])? {
                continue;
            }
            let mut premise = Vec::new();
            for attribute in own.iter() {
                if self.is_frequent([attribute, conclusion])? {
                    premise.push(attribute);
                }
            }
            let (column, mut refuting) = (&table.columns[conclusion], others.clone());
            refuting.exclude(column);
            if self.hardest(&refuting, &premise)?.is_none() && !refuting.is_empty() {
                continue;
            }
            let mut keeping = Extent::default();
            keeping.meet(&others, column);
            if self.separates(&keeping, &refuting, &premise)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_frequent(&mut self, pair: [usize; 2]) -> Result<bool, Spent> {
        let known = self.pairs.len();
        let support = *self.pairs.entry(pair).or_insert_with(|| self.table.support(&pair));
        self.spend((self.pairs.len() - known) * self.table.rows.len() / 64)?;
        Ok(support >= self.min_support)
    }

    /// One of `rows` that has many of `attributes`, unless one has them all.
    fn hardest(&mut self, rows: &Extent, attributes: &[usize]) -> Result<Option<usize>, Spent> {
        let (mut left, mut hardest) = (rows.clone(), None);
        for &attribute in attributes {
            self.spend(left.words())?;
            hardest = left.first().or(hardest);
            left.restrict(&self.table.columns[attribute]);
        }
        Ok(hardest.filter(|_| left.is_empty()))
    }

    /// Whether some of `attributes` together leave none of `refuting`, and enough of `keeping`.
    fn separates(
        &mut self,
        keeping: &Extent,
        refuting: &Extent,
        attributes: &[usize],
    ) -> Result<bool, Spent> {
        if refuting.is_empty() {
            return Ok(true);
        }
        let columns = &self.table.columns;
        self.spend((attributes.len() + 1) * keeping.words())?;
        let is_frequent =
            |&attribute: &usize| keeping.count_in(&columns[attribute]) >= self.min_support;
        let mut usable: Vec<usize> = attributes.iter().copied().filter(is_frequent).collect();
        let Some(hardest) = self.hardest(refuting, &usable)? else { return Ok(false) };
        // One of the attributes that this row lacks must be in the premise.
        let hardest = &self.table.rows[hardest];
        let [mut kept, mut left] = [Extent::default(), Extent::default()];
        while let Some(place) = usable.iter().position(|&attribute| !hardest.contains(attribute)) {
            let column = &columns[usable.swap_remove(place)];
            kept.meet(keeping, column);
            left.meet(refuting, column);
            if self.separates(&kept, &left, &usable)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
