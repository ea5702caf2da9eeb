//! A table as the exact search wants it: rare attributes first, and like rows side by side.

use hornpac_core::Rule;
use itertools::Itertools;

use crate::Table;
use crate::bits::{Bits, Words};
use crate::extent::{self, Column, Extent};

/// The attributes that `min_support` rows have. Rare ones go first: that makes the tree of closed
/// sets shallow where it is wide.
pub(crate) fn frequent_attributes(table: &Table, min_support: usize) -> Vec<usize> {
    let supports = (0..table.variables()).map(|attribute| (table.support(&[attribute]), attribute));
    let frequent = supports.filter(|&(support, _)| support >= min_support).sorted_unstable();
    frequent.map(|(_, attribute)| attribute).collect()
}

pub(crate) struct Context<W> {
    /// The table's own number for each attribute.
    pub(crate) order: Vec<usize>,
    /// The reverse of `order`.
    pub(crate) places: Vec<usize>,
    pub(crate) rows: Vec<Bits<W>>,
    pub(crate) columns: Vec<Column>,
    pub(crate) min_support: usize,
}

impl<W: Words> Context<W> {
    pub(crate) fn new(table: &Table, order: Vec<usize>, min_support: usize) -> Self {
        let (n, mut places) = (order.len(), vec![usize::MAX; table.variables()]);
        for (place, &attribute) in order.iter().enumerate() {
            places[attribute] = place;
        }
        let rows = table.rows.iter();
        let rows =
            rows.map(|row| Bits::of(n, row.iter().map(|v| places[v]).filter(|&place| place < n)));
        // Like rows share a word, so extents take few.
        let mut rows = rows.sorted_unstable().collect_vec();
        if min_support <= 1 {
            rows.dedup();
        }
        let columns = extent::columns(n, rows.iter().map(Bits::iter));
        Self { order, places, rows, columns, min_support }
    }

    pub(crate) fn attributes(&self) -> usize {
        self.order.len()
    }

    pub(crate) fn empty_set(&self) -> Bits<W> {
        Bits::of(self.attributes(), [])
    }

    #[inline]
    pub(crate) fn is_frequent(&self, extent: &Extent) -> bool {
        self.min_support == 0 || extent.len() >= self.min_support
    }

    /// Makes `closure` what the rows of `extent` have in common. There must be a row, and all must
    /// have `set`.
    #[inline]
    pub(crate) fn close(&self, extent: &Extent, set: &Bits<W>, closure: &mut Bits<W>) {
        closure.clone_from(extent.first().map_or(set, |row| &self.rows[row]));
        extent.sample(|row| closure.intersect_with(&self.rows[row]));
        if closure.is_subset(set) {
            return;
        }
        for attribute in closure.clone().difference(set) {
            if closure.contains(attribute)
                && let Some(row) = extent.first_outside(&self.columns[attribute])
            {
                closure.intersect_with(&self.rows[row]);
            }
        }
    }

    /// The rule in the table's own numbers. A closure of `None` is false.
    pub(crate) fn rule(&self, premise: &Bits<W>, closure: Option<&Bits<W>>) -> Rule {
        let own = |place: usize| self.order[place];
        let conclusion = closure.map(|closure| closure.difference(premise).map(own));
        Rule::with_conclusion(counted(premise.iter(), premise.len()).map(own), conclusion)
    }
}

/// The `count` members, with their number known, so that their list is allocated once.
fn counted(mut members: impl Iterator<Item = usize>, count: usize) -> impl Iterator<Item = usize> {
    (0..count).map(move |_| members.next().unwrap_or_default())
}
