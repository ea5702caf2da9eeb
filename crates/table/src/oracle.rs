//! A table's answers.

use std::sync::Arc;

use hornpac_core::oracle::Factory;
use hornpac_core::{Answer, Oracle, Result, Rule, VarSet};

use crate::Table;
use crate::extent::Extent;

/// The domain whose models are the rows of a table.
#[derive(Clone, Debug)]
pub struct TableOracle {
    table: Table,
    extent: Extent,
    scratch: [VarSet; 2],
}

impl TableOracle {
    /// The oracle of `table`.
    pub fn new(table: &Table) -> Self {
        let scratch = [(); 2].map(|()| VarSet::empty(table.variables()));
        Self { table: table.clone(), extent: Extent::default(), scratch }
    }

    /// Selects the rows that contain `set`, and tells whether there is one.
    fn select(&mut self, set: &VarSet) -> Result<bool> {
        set.check_over(self.variables())?;
        self.table.select(set.iter(), &mut self.extent);
        Ok(!self.extent.is_empty())
    }
}

impl Oracle for TableOracle {
    fn variables(&self) -> usize {
        self.table.variables()
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        rule.check_within(self.variables())?;
        let row = self.table.refute(rule, &mut self.extent);
        Ok(row.map_or(Answer::Valid, |row| Answer::Refuted(self.table.rows[row].clone())))
    }

    fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        if !self.select(set)? {
            return Ok(false);
        }
        let [closure, scratch] = &mut self.scratch;
        closure.clone_from(set);
        self.table.add_common(&self.extent, closure, scratch);
        Ok(closure == set)
    }

    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        if !self.select(set)? {
            return Ok(false);
        }
        self.table.add_common(&self.extent, set, &mut self.scratch[0]);
        Ok(true)
    }

    fn conflicts(&mut self, set: &VarSet, among: &VarSet) -> Result<VarSet> {
        among.check_over(self.variables())?;
        self.select(set)?;
        let conflicts = among.iter().filter(|&v| !self.extent.intersects(&self.table.columns[v]));
        Ok(VarSet::of(self.variables(), conflicts))
    }

    fn compatible(
        &mut self,
        candidates: &mut dyn Iterator<Item = usize>,
        most: usize,
    ) -> Result<Vec<usize>> {
        let mut kept = Vec::new();
        self.extent.fill(self.table.rows.len());
        while kept.len() < most
            && let Some(candidate) = candidates.next()
        {
            let Some(column) = self.table.columns.get(candidate) else {
                return Rule::conflict([candidate]).check_within(self.variables()).map(|()| kept);
            };
            if self.extent.intersects(column) {
                self.extent.restrict(column);
                kept.push(candidate);
            }
        }
        Ok(kept)
    }

    fn rows(&self) -> Option<Arc<[VarSet]>> {
        Some(Arc::clone(&self.table.rows))
    }

    fn factory(&self) -> Option<Factory> {
        let table = self.table.clone();
        Some(Arc::new(move || Box::new(Self::new(&table))))
    }
}
