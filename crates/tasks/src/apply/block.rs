//! Some rows by column, so that a rule is tested on 64 of them in one step.

use hornpac_core::{Rule, VarSet};
use hornpac_formats::Row;

use super::spool::Breach;

pub(super) const ROWS: usize = 4096;

/// What the rows so far say about a rule.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// The rows that have its premise.
    pub(super) support: usize,
    /// Those of them that are certain to lack a part of its conclusion.
    pub(super) broken: usize,
}

pub(super) struct Block<'a> {
    rows: &'a [(usize, Row)],
    /// For each attribute, the rows that have it, and those that have or may have it.
    present: Vec<VarSet>,
    possible: Vec<VarSet>,
}

impl<'a> Block<'a> {
    pub(super) fn new(attributes: usize, rows: &'a [(usize, Row)]) -> Self {
        let mut present = vec![VarSet::empty(rows.len()); attributes];
        for (place, (_, row)) in rows.iter().enumerate() {
            for attribute in row.present.iter() {
                present[attribute].insert(place);
            }
        }
        let mut possible = present.clone();
        for (place, (_, row)) in rows.iter().enumerate() {
            for &attribute in &row.unknown {
                possible[attribute].insert(place);
            }
        }
        Self { rows, present, possible }
    }

    /// Adds to the tallies. Returns how many rows break a rule, and the first `room` of them.
    pub(super) fn judge(
        mut self,
        rules: &[Rule],
        tallies: &mut [Tally],
        room: usize,
    ) -> (usize, Vec<Breach>) {
        let (mut breaking, mut broken) =
            (VarSet::empty(self.rows.len()), vec![Vec::new(); self.rows.len()]);
        for (index, (rule, tally)) in rules.iter().zip(tallies).enumerate() {
            let mut rows = self.having(&self.present, rule.premise());
            tally.support += rows.len();
            if let Some(conclusion) = rule.conclusion() {
                rows.subtract(&self.having(&self.possible, conclusion));
            }
            tally.broken += rows.len();
            breaking.union_with(&rows);
            for place in rows.iter().take(room) {
                broken[place].push(index);
            }
        }
        let listed = VarSet::of(self.rows.len(), breaking.iter().take(room));
        let (implied, impossible) = self.close(rules, &listed);
        let breach = |place: usize| {
            let (number, Row { name, line, .. }) = &self.rows[place];
            Breach {
                row: *number,
                line: *line,
                name: name.clone(),
                rules: std::mem::take(&mut broken[place]),
                implied: implied[place].clone(),
                is_contradictory: impossible.contains(place),
            }
        };
        (breaking.len(), listed.iter().map(breach).collect())
    }

    /// Chains the rules on some rows. Returns what that adds to each, and those that come to false.
    fn close(&mut self, rules: &[Rule], among: &VarSet) -> (Vec<Vec<usize>>, VarSet) {
        let (mut implied, mut impossible) =
            (vec![Vec::new(); self.rows.len()], VarSet::empty(self.rows.len()));
        let mut has_grown = !among.is_empty();
        while std::mem::take(&mut has_grown) {
            for rule in rules {
                let mut rows = self.having(&self.present, rule.premise());
                rows.intersect_with(among);
                for head in rule.heads() {
                    let Some(head) = head else {
                        impossible.union_with(&rows);
                        continue;
                    };
                    for place in rows.difference(&self.present[head]) {
                        implied[place].push(head);
                        has_grown = true;
                    }
                    self.present[head].union_with(&rows);
                }
            }
        }
        for attributes in &mut implied {
            attributes.sort_unstable();
        }
        (implied, impossible)
    }

    fn having(&self, columns: &[VarSet], attributes: &[usize]) -> VarSet {
        let mut rows = VarSet::full(self.rows.len());
        for &attribute in attributes {
            rows.intersect_with(&columns[attribute]);
        }
        rows
    }
}
