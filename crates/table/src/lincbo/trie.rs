//! The rules so far, kept in the shape of the walk's own tree.
//!
//! The attributes that were added on the way to a node imply all of its set. So a rule applies to a set
//! that has this path, and rules with a common path are passed over together. Nodes with no rule at
//! or below them are left out.

use crate::bits::{Bits, Words};

/// What follows from a path that ends in one more attribute.
pub(super) struct Edge<'t, W> {
    pub(super) closure: Bits<W>,
    pub(super) below: Option<&'t Fork<'t, W>>,
}

/// The ways in which a path goes on.
pub(super) struct Fork<'t, W> {
    /// The attributes that make it false.
    pub(super) conflicts: Bits<W>,
    /// The attributes of the edges.
    pub(super) labels: Bits<W>,
    /// Latest attribute first.
    pub(super) edges: Box<[Edge<'t, W>]>,
}

impl<'t, W: Words> Fork<'t, W> {
    #[inline]
    pub(super) fn edge(&self, label: usize) -> &Edge<'t, W> {
        &self.edges[self.labels.count_after(label)]
    }
}

/// A set that is being closed under the rules.
pub(super) struct Growth<'t, W> {
    pub(super) set: Bits<W>,
    /// The part of the set whose edges have been followed.
    pub(super) passed: Bits<W>,
    /// What was passed in the last round.
    pub(super) fresh: Bits<W>,
    /// The forks whose path is in the set and was not in its parent.
    pub(super) reached: Vec<&'t Fork<'t, W>>,
    /// The conflicts of those forks.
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

    /// Follows the edges of the reached forks that have a passed attribute. The first `known` forks
    /// are from earlier rounds. It ends early, with false, once the set is not within `allowed`.
    #[inline]
    pub(super) fn follow(&mut self, known: usize, allowed: &Bits<W>) -> bool {
        let mut place = 0;
        while let Some(&fork) = self.reached.get(place) {
            self.excluded.union_with(&fork.conflicts);
            let labels = if place < known { &self.fresh } else { &self.passed };
            for label in fork.labels.intersection(labels) {
                let edge = fork.edge(label);
                self.set.union_with(&edge.closure);
                self.reached.extend(edge.below);
                if !self.set.is_subset(allowed) {
                    return false;
                }
            }
            place += 1;
        }
        true
    }
}
