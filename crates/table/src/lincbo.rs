//! The canonical basis by a depth-first walk over the closed sets in lectic order, after LinCbO
//! (Janostik, Konecny and Krajca 2021).
//!
//! A node is a closed set, and a child adds an attribute that is later than the one which made the
//! node. The child is closed under the rules so far, and dropped as soon as that brings in an
//! earlier attribute. If the table closes it further, it is pseudo-closed.
//!
//! A child inherits three things: its parent's rows, the attributes that can still be added with the
//! reasons why they failed, and the rules, each waiting for the first attribute that it lacks.

use std::ops::Range;

use hornpac_core::{Cancel, Result, Rule};
use itertools::Itertools;

use crate::Table;
use crate::bits::{Bits, Words};
use crate::extent::{self, Column, Extent};

/// The clock is read after this much effort, counted in words of sets that were gone through.
const POLL: usize = 1 << 14;

/// Is shown the attributes of each frequent closed set. An error ends the walk.
pub(crate) type Visitor<'a> = dyn FnMut(&mut dyn Iterator<Item = usize>) -> Result<()> + 'a;

/// The rules of the canonical basis whose premise has `min_support` rows, and whether that is all.
pub(crate) fn walk(
    table: &Table,
    min_support: usize,
    cancel: &Cancel,
    visit: &mut Visitor<'_>,
) -> (Vec<Rule>, Result<()>) {
    // Rare attributes go first: that makes the tree shallow where it is wide.
    let supports = (0..table.variables()).map(|attribute| (table.support(&[attribute]), attribute));
    let frequent = supports.filter(|&(support, _)| support >= min_support).sorted_unstable();
    let order = frequent.map(|(_, attribute)| attribute).collect_vec();
    match order.len() {
        0..=64 => Walk::<[u64; 1]>::new(table, order, min_support).run(cancel, visit),
        65..=128 => Walk::<[u64; 2]>::new(table, order, min_support).run(cancel, visit),
        129..=256 => Walk::<[u64; 4]>::new(table, order, min_support).run(cancel, visit),
        _ => Walk::<Box<[u64]>>::new(table, order, min_support).run(cancel, visit),
    }
}

/// An attribute that a node may add.
#[derive(Clone)]
struct Candidate<W> {
    attribute: usize,
    /// What adding it is known to bring in, or `None` if it leaves too few rows.
    brings: Option<Bits<W>>,
}

struct Node<W> {
    set: Bits<W>,
    /// Its places in the stack of candidates, latest attribute first.
    candidates: Range<usize>,
    next: usize,
    before: Mark,
}

/// How many rules there were, and how many moves they had made, before a child was tried.
#[derive(Clone, Copy)]
struct Mark {
    rules: usize,
    moves: usize,
}

struct Walk<W> {
    /// The table's own number for each attribute.
    order: Vec<usize>,
    rows: Vec<Bits<W>>,
    columns: Vec<Column>,
    min_support: usize,
    premises: Vec<Bits<W>>,
    closures: Vec<Option<Bits<W>>>,
    /// For each attribute: the rules that lack it, and no earlier one.
    waiting: Vec<Vec<u32>>,
    /// The attributes that rules were moved to, for undoing that.
    moves: Vec<u32>,
    candidates: Vec<Candidate<W>>,
    /// The rows of the nodes on the path, and of the child that is being tried.
    extents: Vec<Extent>,
}

impl<W: Words> Walk<W> {
    fn new(table: &Table, order: Vec<usize>, min_support: usize) -> Self {
        let (n, mut places) = (order.len(), vec![None; table.variables()]);
        for (place, &attribute) in order.iter().enumerate() {
            places[attribute] = Some(place);
        }
        let rows = table.rows.iter().map(|row| Bits::of(n, row.iter().filter_map(|v| places[v])));
        // Like rows share a word, so extents take few.
        let mut rows = rows.sorted_unstable().collect_vec();
        if min_support <= 1 {
            rows.dedup();
        }
        Self {
            columns: extent::columns(n, rows.iter().map(Bits::iter)),
            order,
            rows,
            min_support,
            premises: Vec::new(),
            closures: Vec::new(),
            waiting: vec![Vec::new(); n],
            moves: Vec::new(),
            candidates: Vec::new(),
            extents: vec![Extent::default(); n + 2],
        }
    }

    fn run(mut self, cancel: &Cancel, visit: &mut Visitor<'_>) -> (Vec<Rule>, Result<()>) {
        let ending = self.descend(cancel, visit);
        let own = |set: &Bits<W>| set.iter().map(|place| self.order[place]).collect_vec();
        let rules = self.premises.iter().zip(&self.closures);
        let rules = rules.map(|(premise, closure)| {
            Rule::with_conclusion(own(premise), closure.as_ref().map(own))
        });
        (rules.collect(), ending)
    }

    fn descend(&mut self, cancel: &Cancel, visit: &mut Visitor<'_>) -> Result<()> {
        let (n, nothing) = (self.order.len(), Bits::of(self.order.len(), []));
        self.extents[0].fill(self.rows.len());
        let Some(root) = self.close_in_table(&nothing, 0) else { return Ok(()) };
        cancel.check()?;
        visit(&mut root.iter().map(|place| self.order[place]))?;
        let open = (0..n).rev().filter(|&attribute| !root.contains(attribute));
        self.candidates
            .extend(open.map(|attribute| Candidate { attribute, brings: Some(nothing.clone()) }));
        let mut path = vec![Node {
            set: root,
            candidates: 0..self.candidates.len(),
            next: 0,
            before: self.mark(),
        }];

        let (words, mut effort) = (n.div_ceil(64), 0);
        while let depth @ 1.. = path.len() {
            let node = &mut path[depth - 1];
            if node.next == node.candidates.end {
                self.candidates.truncate(node.candidates.start);
                let before = node.before;
                path.pop();
                if let Some(parent) = path.last() {
                    self.backtrack(before, self.candidates[parent.next - 1].attribute);
                }
                continue;
            }
            let (place, before) = (node.next, self.mark());
            node.next += 1;
            let child = self.child(&node.set, place, depth);
            // Most children of a wide table fail, so closed sets are no measure of time.
            effort += words * (1 + self.moves.len() - before.moves) + self.rows.len() / 1024;
            if effort > POLL {
                effort = 0;
                cancel.check()?;
            }
            let Some(set) = child else {
                self.backtrack(before, self.candidates[place].attribute);
                continue;
            };
            visit(&mut set.iter().map(|place| self.order[place]))?;
            let candidates = self.inherit(&set, node.candidates.start..place);
            path.push(Node { set, next: candidates.start, candidates, before });
        }
        Ok(())
    }

    /// The closed set that the candidate at `place` leads to, unless it belongs to another parent.
    #[inline]
    fn child(&mut self, parent: &Bits<W>, place: usize, depth: usize) -> Option<Bits<W>> {
        let Candidate { attribute, ref brings } = self.candidates[place];
        let is_earlier =
            |set: &Bits<W>| set.first_outside(parent).is_some_and(|first| first < attribute);
        if brings.as_ref().is_none_or(is_earlier) {
            return None;
        }
        let (mut set, mut passed) = (parent.clone(), parent.clone());
        set.insert(attribute);
        let mut closure = self.close_by_rules(set, &mut passed, attribute);
        if let Some(set) = closure.take_if(|set| !is_earlier(set)) {
            let (above, below) = self.extents.split_at_mut(depth);
            below[0].meet(&above[depth - 1], &self.columns[attribute]);
            closure = self.close_in_table(&set, depth);
        }
        self.candidates[place].brings.clone_from(&closure);
        self.close_by_rules(closure.filter(|set| !is_earlier(set))?, &mut passed, attribute)
    }

    /// Applies the rules that wait for an attribute of `set` which has not been `passed`, and moves
    /// on those that do not apply. It ends early once an attribute before `last` comes in.
    #[inline]
    fn close_by_rules(
        &mut self,
        mut set: Bits<W>,
        passed: &mut Bits<W>,
        last: usize,
    ) -> Option<Bits<W>> {
        while let Some(attribute) = set.first_outside(passed) {
            passed.insert(attribute);
            let (earlier, later) = self.waiting.split_at_mut(attribute + 1);
            for &rule in &earlier[attribute] {
                if let Some(lacking) = self.premises[rule as usize].first_outside(&set) {
                    later[lacking - attribute - 1].push(rule);
                    self.moves.push(lacking as u32);
                    continue;
                }
                set.union_with(self.closures[rule as usize].as_ref()?);
                if set.first_outside(passed).is_some_and(|first| first < last) {
                    return Some(set);
                }
            }
        }
        Some(set)
    }

    /// What the rows at `depth` have in common, unless they are too few. If that is more than `set`,
    /// which the rules leave closed, it makes a new rule.
    #[inline]
    fn close_in_table(&mut self, set: &Bits<W>, depth: usize) -> Option<Bits<W>> {
        let extent = &self.extents[depth];
        if self.min_support > 0 && extent.len() < self.min_support {
            return None;
        }
        let mut sample = extent.sample().map(|row| &self.rows[row]);
        let closure = sample.next().cloned().map(|mut common| {
            for row in sample {
                common.intersect_with(row);
            }
            let mut sure = set.clone();
            while let Some(attribute) = common.first_outside(&sure) {
                match extent.first_outside(&self.columns[attribute]) {
                    Some(row) => common.intersect_with(&self.rows[row]),
                    None => sure.insert(attribute),
                }
            }
            sure
        });
        if closure.as_ref() != Some(set) {
            self.premises.push(set.clone());
            self.closures.push(closure.clone());
        }
        closure
    }

    /// Stacks those of the `tried` candidates that may still succeed below `set`, which the next
    /// candidate has led to.
    #[inline]
    fn inherit(&mut self, set: &Bits<W>, tried: Range<usize>) -> Range<usize> {
        let (start, last) = (self.candidates.len(), self.candidates[tried.end].attribute);
        for place in tried {
            let candidate = &self.candidates[place];
            let first_new = candidate.brings.as_ref().map(|brings| brings.first_outside(set));
            if !set.contains(candidate.attribute)
                && first_new.is_some_and(|first| first.is_none_or(|first| first > last))
            {
                self.candidates.push(candidate.clone());
            }
        }
        start..self.candidates.len()
    }

    fn mark(&self) -> Mark {
        Mark { rules: self.premises.len(), moves: self.moves.len() }
    }

    /// Undoes the moves since `attribute` was added. The rules found since then wait for it.
    #[inline]
    fn backtrack(&mut self, before: Mark, attribute: usize) {
        for moved_to in self.moves.drain(before.moves..) {
            self.waiting[moved_to as usize].pop();
        }
        for rule in before.rules..self.premises.len() {
            self.waiting[attribute].push(rule as u32);
            self.moves.push(attribute as u32);
        }
    }
}
