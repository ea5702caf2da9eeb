//! Some rows by column, so that a rule is tested on 64 of them in one step.

use hornpac_core::{Rule, VarSet};
use hornpac_formats::Row;
use itertools::Itertools;

use super::spool::Breach;

pub(super) const ROWS: usize = 4096;

/// What the rows so far say about a rule.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    /// The rows that have its premise.
    pub(super) support: usize,
    /// Those of them that are certain to lack a part of its conclusion.
    pub(super) broken: usize,
    /// Those that lack a part of it only through a missing cell.
    pub(super) undecided: usize,
}

/// How many rows there are of each kind.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub(super) all: usize,
    pub(super) breaking: usize,
    /// Those with a category that the rules' own table lacked.
    pub(super) unseen: usize,
    /// Those that are either.
    pub(super) failing: usize,
    /// Those that do not fail, but leave a rule undecided.
    pub(super) undecided: usize,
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

    /// Adds to the tallies and counts. Returns the first `room` rows that fail.
    pub(super) fn judge(
        mut self,
        rules: &[Rule],
        tallies: &mut [Tally],
        counts: &mut Counts,
        room: usize,
    ) -> Vec<Breach> {
        let size = self.rows.len();
        let (mut breaking, mut undecided) = (VarSet::empty(size), VarSet::empty(size));
        let mut broken = vec![Vec::new(); size];
        let has_gaps = self.rows.iter().any(|(_, row)| !row.unknown.is_empty());
        for (index, (rule, tally)) in rules.iter().zip(tallies).enumerate() {
            let mut rows = self.having(&self.present, rule.premise());
            tally.support += rows.len();
            if let Some(conclusion) = rule.conclusion() {
                rows.subtract(&self.having(&self.present, conclusion));
                if has_gaps {
                    let mut open = self.having(&self.possible, conclusion);
                    open.intersect_with(&rows);
                    rows.subtract(&open);
                    tally.undecided += open.len();
                    undecided.union_with(&open);
                }
            }
            tally.broken += rows.len();
            breaking.union_with(&rows);
            for place in rows.iter().take(room) {
                broken[place].push(index);
            }
        }
        let mut failing =
            VarSet::of(size, self.rows.iter().positions(|(_, row)| !row.unseen.is_empty()));
        counts.unseen += failing.len();
        failing.union_with(&breaking);
        counts.all += size;
        counts.breaking += breaking.len();
        counts.failing += failing.len();
        counts.undecided += undecided.difference(&failing).count();

        let listed = VarSet::of(size, failing.iter().take(room));
        let (mut implied, impossible) = self.close(rules, &listed);
        let breach = |place: usize| {
            let (number, Row { name, line, unseen, .. }) = &self.rows[place];
            let is_contradictory = impossible.contains(place);
            Breach {
                row: *number,
                line: *line,
                name: name.clone(),
                rules: std::mem::take(&mut broken[place]),
                unseen: unseen.clone(),
                // Anything follows from a contradiction.
                implied: if is_contradictory {
                    Vec::new()
                } else {
                    std::mem::take(&mut implied[place])
                },
                is_contradictory,
            }
        };
        listed.iter().map(breach).collect()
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
