//! Horn clauses by the variables on each side, to see what one more variable adds to a closed set.

use hornpac_core::Rule;

use super::engine::Engine;
use crate::literal::Lit;

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    head: Option<u32>,
}

/// A set of variables that is emptied at the cost of its size.
pub(super) struct Marks {
    has: Vec<bool>,
    pub(super) members: Vec<usize>,
}

impl Marks {
    pub(super) fn new(variables: usize) -> Self {
        Self { has: vec![false; variables], members: Vec::new() }
    }

    #[inline]
    pub(super) fn contains(&self, variable: usize) -> bool {
        self.has[variable]
    }

    #[inline]
    pub(super) fn insert(&mut self, variable: usize) -> bool {
        let is_new = !std::mem::replace(&mut self.has[variable], true);
        if is_new {
            self.members.push(variable);
        }
        is_new
    }

    pub(super) fn clear(&mut self) {
        self.truncate(0);
    }

    pub(super) fn truncate(&mut self, length: usize) {
        for variable in self.members.drain(length..) {
            self.has[variable] = false;
        }
    }
}

pub(super) struct Horn {
    entries: Vec<Entry>,
    premises: Vec<u32>,
    /// For each variable: the clauses that have it in their premise.
    pub(super) triggered: Vec<Vec<u32>>,
    /// For each variable: the clauses that have it as their head.
    pub(super) concluding: Vec<Vec<u32>>,
}

impl Horn {
    pub(super) fn new(variables: usize) -> Self {
        let lists = vec![Vec::new(); variables];
        Self {
            entries: Vec::new(),
            premises: Vec::new(),
            triggered: lists.clone(),
            concluding: lists,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn push(&mut self, premise: &[usize], head: Option<usize>) {
        let (id, start) = (self.entries.len() as u32, self.premises.len() as u32);
        for &variable in premise {
            self.premises.push(variable as u32);
            self.triggered[variable].push(id);
        }
        if let Some(head) = head {
            self.concluding[head].push(id);
        }
        let head = head.map(|head| head as u32);
        self.entries.push(Entry { start, end: self.premises.len() as u32, head });
    }

    #[inline]
    pub(super) fn premise(&self, id: u32) -> impl Iterator<Item = usize> + Clone + '_ {
        let Entry { start, end, .. } = self.entries[id as usize];
        self.premises[start as usize..end as usize].iter().map(|&variable| variable as usize)
    }

    #[inline]
    pub(super) fn head(&self, id: u32) -> Option<usize> {
        self.entries[id as usize].head.map(|head| head as usize)
    }

    pub(super) fn rules(&self) -> impl Iterator<Item = Rule> + '_ {
        (0..self.len() as u32).map(|id| Rule::clause(self.premise(id), self.head(id)))
    }

    pub(super) fn clause(&self, id: u32) -> Vec<Lit> {
        self.premise(id).map(Lit::negative).chain(self.head(id).map(Lit::positive)).collect()
    }

    /// Makes `added` what `variable` adds to the engine's set, and tells whether that is consistent.
    pub(super) fn extend(&self, engine: &mut Engine, variable: usize, added: &mut Marks) -> bool {
        added.clear();
        self.extend_further(engine, variable, added)
    }

    /// The same for a set that has been extended by `added`. If it fails, `added` is not closed.
    pub(super) fn extend_further(
        &self,
        engine: &mut Engine,
        variable: usize,
        added: &mut Marks,
    ) -> bool {
        let mut done = added.members.len();
        added.insert(variable);
        while let Some(&variable) = added.members.get(done) {
            done += 1;
            engine.ticks += self.triggered[variable].len() as u64;
            for &id in &self.triggered[variable] {
                let has = |v: usize| added.contains(v) || engine.holds(Lit::positive(v));
                if !self.head(id).is_some_and(has) && self.premise(id).all(has) {
                    let Some(head) = self.head(id) else { return false };
                    added.insert(head);
                }
            }
        }
        true
    }
}
