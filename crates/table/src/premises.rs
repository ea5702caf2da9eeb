//! The minimal premises of one attribute: a rule from each meets the thresholds, and none from a part
//! of it does.

use hornpac_core::{Cancel, Result};
use rustc_hash::FxHashMap;

use crate::Table;
use crate::extent::Extent;

/// A premise, the rows that have it, and those of them that have the conclusion.
pub(crate) type Report<'a> = &'a mut dyn FnMut(&[usize], usize, usize) -> Result<()>;

/// Walks the frequent premises in an order in which each comes after all its parts.
pub(crate) struct Search<'a> {
    pub(crate) table: &'a Table,
    pub(crate) conclusion: usize,
    pub(crate) min_support: usize,
    pub(crate) min_confidence: f64,
    pub(crate) max_premise: usize,
    pub(crate) cancel: &'a Cancel,
}

/// A set on the way, and the attributes that may be added to it.
struct Step {
    extent: Extent,
    /// Ascending, each with the rows that have it, the set and the conclusion.
    extensions: Vec<(usize, usize)>,
    /// How many of them have been tried.
    tried: usize,
}

impl Search<'_> {
    /// `frequent` holds the attributes that enough rows have, ascending.
    pub(crate) fn for_each(&self, frequent: &[usize], report: Report<'_>) -> Result<()> {
        let (mut all, rows) = (Extent::default(), self.table.rows.len());
        all.fill(rows);
        let support = all.count_in(&self.table.columns[self.conclusion]);
        if self.is_confident(rows, support) {
            return report(&[], rows, support);
        } else if self.max_premise == 0 {
            return Ok(());
        }
        let others = frequent.iter().copied().filter(|&attribute| attribute != self.conclusion);
        let (mut path, mut premise, mut found) =
            (vec![self.step(all, others)], Vec::new(), Trie::default());
        while let Some(depth) = path.len().checked_sub(1) {
            self.cancel.check()?;
            let step = &mut path[depth];
            let Some(&(attribute, support)) = step.extensions.get(step.tried) else {
                path.pop();
                continue;
            };
            premise.truncate(depth);
            premise.push(attribute);
            let mut extent = Extent::default();
            extent.meet(&step.extent, &self.table.columns[attribute]);
            let rows = extent.len();
            // An attribute that keeps all rows would only pad the premise.
            let is_needless = rows == step.extent.len() || found.has_part_of(&premise);
            if is_needless || self.is_confident(rows, support) {
                step.extensions.remove(step.tried);
                if !is_needless {
                    found.insert(&premise);
                    report(&premise, rows, support)?;
                }
                continue;
            }
            step.tried += 1;
            if premise.len() < self.max_premise {
                let earlier =
                    step.extensions[..step.tried - 1].iter().map(|&(attribute, _)| attribute);
                let next = self.step(extent, earlier);
                path.push(next);
            }
        }
        Ok(())
    }

    fn is_confident(&self, rows: usize, support: usize) -> bool {
        support as f64 / rows as f64 >= self.min_confidence
    }

    fn step(&self, extent: Extent, candidates: impl Iterator<Item = usize>) -> Step {
        let mut concluding = Extent::default();
        concluding.meet(&extent, &self.table.columns[self.conclusion]);
        let counted = candidates
            .map(|attribute| (attribute, concluding.count_in(&self.table.columns[attribute])));
        let extensions = counted.filter(|&(_, support)| support >= self.min_support).collect();
        Step { extent, extensions, tried: 0 }
    }
}

/// Sets, each as its descending members, of which none is a part of another.
#[derive(Default)]
struct Trie {
    /// For a node and an attribute, the next node, and whether a set ends there. The root is 0.
    edges: FxHashMap<(usize, usize), (usize, bool)>,
}

impl Trie {
    fn insert(&mut self, set: &[usize]) {
        let mut node = 0;
        for (place, &attribute) in set.iter().enumerate() {
            let fresh = (self.edges.len() + 1, place + 1 == set.len());
            (node, _) = *self.edges.entry((node, attribute)).or_insert(fresh);
        }
    }

    fn has_part_of(&self, set: &[usize]) -> bool {
        self.has_part_below(0, set)
    }

    fn has_part_below(&self, node: usize, set: &[usize]) -> bool {
        set.iter().enumerate().any(|(place, &attribute)| {
            let edge = self.edges.get(&(node, attribute));
            edge.is_some_and(|&(next, is_end)| {
                is_end || self.has_part_below(next, &set[place + 1..])
            })
        })
    }
}
