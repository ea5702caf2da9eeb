//! The rules so far, kept in the shape of the walk's own tree.
//!
//! The attributes that were added on the way to a node imply all of its set. So a rule applies to a set
//! that has this path, and rules with a common path are passed over together. Nodes with no rule at
//! or below them are left out.

use typed_arena::Arena;

use crate::bits::{Bits, Words};

/// The end of a path.
#[derive(Clone)]
pub(super) struct Node<'t, W: Words> {
    /// What follows from the path.
    pub(super) closure: Bits<W>,
    /// The attributes that make it false.
    pub(super) conflicts: Bits<W>,
    /// The attributes that lead to its children.
    pub(super) labels: Bits<W>,
    /// Latest attribute first.
    pub(super) children: &'t [Self],
}

impl<W: Words> Node<'_, W> {
    pub(super) fn leaf(closure: &Bits<W>) -> Self {
        let mut labels = closure.clone();
        labels.clear();
        Self { closure: closure.clone(), conflicts: labels.clone(), labels, children: &[] }
    }

    #[inline]
    pub(super) fn is_leaf(&self) -> bool {
        self.children.is_empty() && self.conflicts.is_empty()
    }

    #[inline]
    pub(super) fn child(&self, label: usize) -> &Self {
        &self.children[self.labels.count_after(label)]
    }
}

/// Where one thread's nodes live. The walk waits mostly for memory, so they lie close together.
pub(super) struct Store<'t, W: Words> {
    pub(super) families: Arena<Node<'t, W>>,
    /// Copies of nodes that are needed before all their siblings are known.
    pub(super) singles: Arena<Node<'t, W>>,
}

impl<W: Words> Store<'_, W> {
    pub(super) fn new() -> Self {
        Self { families: Arena::new(), singles: Arena::new() }
    }
}

/// A set that is being closed under the rules.
pub(super) struct Growth<'t, W: Words> {
    pub(super) set: Bits<W>,
    /// The part of the set whose labels have been followed.
    pub(super) passed: Bits<W>,
    /// What was passed in the last round.
    pub(super) fresh: Bits<W>,
    /// The nodes whose path is in the set and was not in its parent.
    pub(super) reached: Vec<&'t Node<'t, W>>,
    /// The conflicts of those nodes.
    pub(super) excluded: Bits<W>,
}

impl<'t, W: Words> Growth<'t, W> {
    pub(super) fn new(empty: &Bits<W>) -> Self {
        let [set, passed, fresh, excluded] = [(); 4].map(|()| empty.clone());
        Self { set, passed, fresh, reached: Vec::new(), excluded }
    }

    /// Starts again from the closed set `parent`.
    #[inline]
    pub(super) fn start(&mut self, parent: &Bits<W>) {
        self.set.clone_from(parent);
        self.passed.clone_from(parent);
        self.reached.clear();
        self.excluded.clear();
    }

    /// Takes the attributes that are new since the last round, and tells whether there are any.
    #[inline]
    pub(super) fn next_round(&mut self) -> bool {
        self.fresh.clone_from(&self.set);
        self.fresh.subtract(&self.passed);
        self.passed.clone_from(&self.set);
        !self.fresh.is_empty()
    }

    /// Goes on from the reached nodes along the passed attributes. The first `known` nodes
    /// are from earlier rounds. It ends early, with false, once the set is not within `allowed`.
    #[inline]
    pub(super) fn follow(&mut self, known: usize, allowed: &Bits<W>) -> bool {
        let mut place = 0;
        while let Some(&node) = self.reached.get(place) {
            self.excluded.union_with(&node.conflicts);
            let labels = if place < known { &self.fresh } else { &self.passed };
            for label in node.labels.intersection(labels) {
                let child = node.child(label);
                self.set.union_with(&child.closure);
                self.excluded.union_with(&child.conflicts);
                if child.labels.intersects(allowed) {
                    self.reached.push(child);
                }
            }
            if !self.set.is_subset(allowed) {
                return false;
            }
            place += 1;
        }
        true
    }
}
