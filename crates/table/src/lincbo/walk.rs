//! One thread's way through its branches.

use std::sync::atomic::Ordering::Relaxed;

use hornpac_core::{Error, Result, Rule};

use super::level::Level;
use super::trie::{Growth, Node, Store};
use super::{Branch, Limits, Tree, Visitor};
use crate::bits::{Bits, Words};
use crate::context::Context;
use crate::extent::Extent;

/// The clock is read after this many steps. A step is a word of a set that was gone through.
const POLL: u64 = 1 << 14;
/// What it takes to make a rule, and later to sort, index and write it.
const STEPS_PER_RULE: u64 = 64;
/// The sets that every child goes through, whatever the rules are.
const SETS_PER_CHILD: usize = 8;

/// What comes of adding an attribute.
enum Child {
    /// A closed set that belongs here.
    Closed { is_rule: bool },
    /// A set that belongs to another parent, if to any.
    Elsewhere { is_rule: bool },
    /// Too few rows.
    Dead { is_rule: bool },
}

pub(super) struct Walk<'a, 'v, 't, W: Words> {
    context: &'a Context<W>,
    tree: &'a Tree<'t, W>,
    store: &'t Store<'t, W>,
    limits: Limits<'a>,
    visitor: Option<&'a mut Visitor<'v>>,
    rules: Vec<Rule>,
    /// How many of those the size of the tree has.
    counted: usize,
    /// For each attribute, the trie's nodes whose path lacks just that.
    waiting: Vec<Vec<&'t Node<'t, W>>>,
    /// The attributes that nodes were listed under, for undoing that.
    listed: Vec<u32>,
    /// The children in the trie that the nodes on the path have so far.
    children: Vec<Node<'t, W>>,
    growth: Growth<'t, W>,
    closure: Bits<W>,
    scratch: Extent,
    closed_sets: u64,
    steps: u64,
    next_poll: u64,
}

impl<'a, 'v, 't, W: Words> Walk<'a, 'v, 't, W> {
    pub(super) fn new(
        context: &'a Context<W>,
        tree: &'a Tree<'t, W>,
        store: &'t Store<'t, W>,
        limits: Limits<'a>,
        visitor: Option<&'a mut Visitor<'v>>,
    ) -> Self {
        let (rules, listed, children, scratch, closed_sets, steps, next_poll) = Default::default();
        let (waiting, closure) = (vec![Vec::new(); context.attributes()], context.empty_set());
        let growth = Growth::new(&closure);
        Self {
            context,
            tree,
            store,
            limits,
            visitor,
            rules,
            counted: 0,
            waiting,
            listed,
            children,
            growth,
            closure,
            scratch,
            closed_sets,
            steps,
            next_poll,
        }
    }

    pub(super) fn run(mut self) -> (Vec<Rule>, Result<()>) {
        let (tree, mut path) = (self.tree, Path::new(self.context));
        let mut ending = self.spend(0).and_then(|()| self.visit(&tree.root)).map(drop);
        while ending.is_ok()
            && let Some(attribute) = tree.take()
        {
            let branch = self.branch(attribute, &mut path).unwrap_or_else(|error| {
                ending = Err(error);
                Branch::Stopped
            });
            tree.branches[attribute].get_or_init(|| branch);
        }
        (self.rules, ending)
    }

    fn branch(&mut self, attribute: usize, path: &mut Path<W>) -> Result<Branch<'t, W>> {
        let (context, root, level) = (self.context, &self.tree.root, &mut path.level);
        self.spend(context.attributes())?;
        self.growth.start(root);
        self.growth.set.insert(attribute);
        level.extent.meet(&self.tree.rows, &context.columns[attribute]);
        if let Child::Dead { .. } = self.close_in_table(&level.extent) {
            return Ok(Branch::Dead);
        }
        let closure = self.growth.set.clone();
        if closure.first_outside(root) != Some(attribute) {
            return Ok(Branch::Done(self.store.singles.alloc(Node::leaf(&closure))));
        }
        if !self.visit(&closure)? {
            return Ok(Branch::Done(self.store.singles.alloc(Node::leaf(&closure))));
        }
        for later in closure.difference(root).skip(1) {
            self.growth.reached.extend(self.tree.branch(later)?);
        }
        self.growth.next_round();
        self.growth.follow(0, &Bits::of(context.attributes(), 0..context.attributes()));
        level.start(&closure);
        for later in (attribute + 1..context.attributes()).rev() {
            if !closure.contains(later) && !self.growth.excluded.contains(later) {
                level.add_candidate(later, &closure);
            }
        }
        let node = self.descend(path, true)?.unwrap_or_else(|| Node::leaf(&closure));
        Ok(Branch::Done(self.store.singles.alloc(node)))
    }

    /// Walks all that lies under the node that has just been grown, and returns the rules there.
    fn descend(&mut self, path: &mut Path<W>, is_top: bool) -> Result<Option<Node<'t, W>>> {
        let Path { level, next } = path;
        let (listed, children) = (self.listed.len(), self.children.len());
        self.hand_down(level);
        // At the top, what the candidates bring in is not known yet.
        if !is_top
            && self.visitor.is_none()
            && level.is_settled(self.context, &mut self.scratch, &mut self.steps)
        {
            level.candidates.clear();
        }
        let next = next.get_or_insert_with(|| Box::new(Path::new(self.context)));
        let (mut conflicts, mut labels) = (self.context.empty_set(), self.context.empty_set());
        for place in 0..level.candidates.len() {
            let attribute = level.candidates[place];
            if is_top {
                let Some(node) = self.tree.branch(attribute)? else { continue };
                level.brings_mut(attribute).union_with(&node.closure);
                self.list(attribute, node);
            }
            level.allowed.insert(attribute);
            if !level.brings(attribute).is_subset(&level.allowed) {
                continue;
            }
            let child = self.child(level, attribute, &mut next.level.extent);
            self.spend(SETS_PER_CHILD + self.growth.reached.len())?;
            level.brings_mut(attribute).clone_from(&self.growth.set);
            let (is_rule, below) = match child {
                Child::Dead { is_rule } => {
                    level.allowed.remove(attribute);
                    if is_rule {
                        conflicts.insert(attribute);
                    }
                    continue;
                }
                Child::Elsewhere { is_rule } => (is_rule, None),
                Child::Closed { is_rule } => (is_rule, self.enter(level, place, next)?),
            };
            if let Some(node) =
                below.or_else(|| is_rule.then(|| Node::leaf(level.brings(attribute))))
            {
                if !node.is_leaf() && place + 1 < level.candidates.len() {
                    self.list(attribute, self.store.singles.alloc(node.clone()));
                }
                labels.insert(attribute);
                self.children.push(node);
            }
        }
        for attribute in self.listed.drain(listed..) {
            self.waiting[attribute as usize].pop();
        }
        if labels.is_empty() && conflicts.is_empty() {
            return Ok(None);
        }
        let children = self.store.families.alloc_extend(self.children.drain(children..));
        Ok(Some(Node { closure: level.set.clone(), conflicts, labels, children }))
    }

    /// Goes to the closed set that the candidate at `place` has led to.
    #[inline]
    fn enter(
        &mut self,
        parent: &Level<W>,
        place: usize,
        path: &mut Path<W>,
    ) -> Result<Option<Node<'t, W>>> {
        let level = &mut path.level;
        level.start(&self.growth.set);
        if !self.visit(&level.set)? {
            return Ok(None);
        }
        level.inherit(parent, place, &self.growth);
        self.spend(place)?;
        if level.candidates.is_empty() {
            return Ok(None);
        }
        self.descend(path, false)
    }

    /// Lets the children of the trie's nodes that have just been reached wait for the candidates.
    #[inline]
    fn hand_down(&mut self, level: &mut Level<W>) {
        let (open, within) = (&mut self.growth.fresh, &mut self.closure);
        open.clone_from(&level.open);
        within.clone_from(&level.open);
        within.union_with(&level.set);
        for node in &self.growth.reached {
            for label in node.labels.intersection(open) {
                let child = node.child(label);
                level.brings_mut(label).union_with(&child.closure);
                self.steps += 1;
                if child.labels.intersects(within) | child.conflicts.intersects(within) {
                    self.waiting[label].push(child);
                    self.listed.push(label as u32);
                }
            }
        }
    }

    #[inline]
    fn list(&mut self, attribute: usize, node: &'t Node<'t, W>) {
        self.waiting[attribute].push(node);
        self.listed.push(attribute as u32);
    }

    /// Grows the set of `parent` and `attribute`. If it is closed, `extent` gets its rows.
    #[inline]
    fn child(&mut self, parent: &Level<W>, attribute: usize, extent: &mut Extent) -> Child {
        self.growth.start(&parent.set);
        self.growth.set.union_with(parent.brings(attribute));
        self.steps += parent.extent.words() as u64;
        // A closed set without candidates has no use for the rules, and most sets are such.
        let is_last = !parent.has_heirs(&self.growth.set);
        if is_last {
            extent.meet(&parent.extent, &self.context.columns[attribute]);
            if !extent.is_empty() && self.context.is_frequent(extent) {
                self.context.close(extent, &self.growth.set, &mut self.closure);
                if self.closure.is_subset(&self.growth.set) {
                    return Child::Closed { is_rule: false };
                }
            }
        }
        if let Some(failure) = self.close_by_rules(parent) {
            return failure;
        }
        if !is_last {
            extent.meet(&parent.extent, &self.context.columns[attribute]);
        }
        match self.close_in_table(extent) {
            Child::Closed { is_rule: true } if self.close_by_rules(parent).is_some() => {
                Child::Elsewhere { is_rule: true }
            }
            child => child,
        }
    }

    /// Applies the rules so far, and tells if that leads to false or away from `parent`.
    #[inline]
    fn close_by_rules(&mut self, parent: &Level<W>) -> Option<Child> {
        let (growth, elsewhere) = (&mut self.growth, Some(Child::Elsewhere { is_rule: false }));
        if !growth.set.is_subset(&parent.allowed) {
            return elsewhere;
        }
        while growth.next_round() {
            let known = growth.reached.len();
            for attribute in growth.fresh.iter() {
                growth.set.union_with(parent.brings(attribute));
                growth.reached.extend_from_slice(&self.waiting[attribute]);
            }
            if !growth.set.is_subset(&parent.allowed) || !growth.follow(known, &parent.allowed) {
                return elsewhere;
            }
            if growth.set.intersects(&growth.excluded) {
                return Some(Child::Dead { is_rule: false });
            }
        }
        None
    }

    /// Adds to the growing set, which the rules leave closed, what its rows have in common. If that is
    /// anything, it makes a new rule.
    #[inline]
    fn close_in_table(&mut self, extent: &Extent) -> Child {
        let (context, set) = (self.context, &mut self.growth.set);
        if !context.is_frequent(extent) {
            return Child::Dead { is_rule: false };
        }
        if extent.is_empty() {
            self.steps += STEPS_PER_RULE;
            self.rules.push(context.rule(set, None));
            return Child::Dead { is_rule: true };
        }
        context.close(extent, set, &mut self.closure);
        let is_rule = !self.closure.is_subset(set);
        if is_rule {
            self.steps += STEPS_PER_RULE;
            self.rules.push(context.rule(set, Some(&self.closure)));
            set.clone_from(&self.closure);
        }
        Child::Closed { is_rule }
    }

    #[inline]
    fn visit(&mut self, set: &Bits<W>) -> Result<bool> {
        self.closed_sets += 1;
        if self.closed_sets > self.limits.closed_sets {
            return Err(Error::Cancelled);
        }
        let Some(visitor) = &mut self.visitor else { return Ok(true) };
        visitor(&mut set.iter().map(|place| self.context.order[place]))
    }

    /// Counts the steps for going through so many sets, and fails if it is time to stop.
    #[inline]
    fn spend(&mut self, sets: usize) -> Result<()> {
        self.steps += ((1 + sets) * self.context.attributes().div_ceil(64)) as u64;
        if self.steps < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.limits.steps.min(self.steps + POLL);
        if self.steps > self.limits.steps || self.rules.len() > self.limits.rules {
            return Err(Error::Cancelled);
        }
        if self.limits.size < usize::MAX && self.size_so_far() > self.limits.size {
            return Err(Error::Cancelled);
        }
        self.limits.cancel.check()
    }

    /// The size of the rules of all threads.
    fn size_so_far(&mut self) -> usize {
        let new = &self.rules[std::mem::replace(&mut self.counted, self.rules.len())..];
        let size = new.iter().map(|rule| 8 + rule.variables().count()).sum();
        self.tree.size.fetch_add(size, Relaxed) + size
    }
}

/// The memory of a node and of those below it, which is used again for the next ones.
struct Path<W> {
    level: Level<W>,
    next: Option<Box<Self>>,
}

impl<W: Words> Path<W> {
    fn new(context: &Context<W>) -> Self {
        Self { level: Level::new(context), next: None }
    }
}
