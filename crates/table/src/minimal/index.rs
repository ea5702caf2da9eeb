//! Finding the rules whose closure lies within a closed set.

use itertools::Itertools;

use super::Implication;
use crate::bits::{Bits, Words};

/// Fewer rules than this are not worth a heading.
const SMALLEST_GROUP: usize = 3;

/// A rule, or the heading of a group of rules.
struct Entry<'a, W> {
    /// What all of its closures have.
    common: Bits<W>,
    /// The entry after the group.
    end: usize,
    rule: Option<&'a Implication<'a, W>>,
}

/// A trie of closures, written out in depth-first order.
pub(super) struct Index<'a, W>(Vec<Entry<'a, W>>);

impl<'a, W: Words> Index<'a, W> {
    pub(super) fn new(rules: &'a [Implication<'a, W>]) -> Self {
        let mut index = Self(Vec::with_capacity(2 * rules.len()));
        index.add(&mut rules.iter().map(|rule| (None, rule)).collect_vec());
        index
    }

    /// Each rule comes with room for the attribute that it is sorted by.
    fn add(&mut self, rules: &mut [(Option<usize>, &'a Implication<'a, W>)]) {
        if rules.len() < SMALLEST_GROUP {
            return self.add_each(rules);
        }
        let (heading, mut common) = (self.0.len(), rules[0].1.closure.clone());
        for (_, rule) in &*rules {
            common.intersect_with(&rule.closure);
        }
        for (first, rule) in &mut *rules {
            *first = rule.closure.first_outside(&common);
        }
        self.0.push(Entry { common, end: 0, rule: None });
        // Rare attributes go first, and with them the rules that give the most.
        rules.sort_unstable_by_key(|&(first, _)| first);
        for group in rules.chunk_by_mut(|a, b| a.0 == b.0) {
            if group[0].0.is_some() { self.add(group) } else { self.add_each(group) }
        }
        self.0[heading].end = self.0.len();
    }

    fn add_each(&mut self, rules: &[(Option<usize>, &'a Implication<'a, W>)]) {
        for &(_, rule) in rules {
            let end = self.0.len() + 1;
            self.0.push(Entry { common: rule.closure.clone(), end, rule: Some(rule) });
        }
    }

    /// Makes `found` the rules whose closure is a proper subset of `closed`.
    pub(super) fn list_below(&self, closed: &Bits<W>, found: &mut Vec<&'a Implication<'a, W>>) {
        found.clear();
        let mut place = 0;
        while let Some(Entry { common, end, rule }) = self.0.get(place) {
            if common.is_subset(closed) && common != closed {
                found.extend(rule);
                place += 1;
            } else {
                place = *end;
            }
        }
    }
}
