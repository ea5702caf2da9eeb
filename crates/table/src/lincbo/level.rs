//! A node on the walk's path, and what it inherits from its parent.

use super::trie::Growth;
use crate::bits::{Bits, Words};
use crate::context::Context;
use crate::extent::Extent;

/// It pays to ask whether a subtree holds a rule if it may have 2 to this power closed sets for each
/// of its candidates.
const WORTH_ASKING: usize = 3;

pub(super) struct Level<W> {
    pub(super) set: Bits<W>,
    pub(super) extent: Extent,
    /// The attributes that children may add, latest first.
    pub(super) candidates: Vec<usize>,
    /// The same as a set.
    pub(super) open: Bits<W>,
    /// The set, and the candidates so far that are not ruled out. A child must stay within it.
    pub(super) allowed: Bits<W>,
    /// For each candidate, what the rules are known to bring in with it. The rest is spare memory.
    brings: Vec<Bits<W>>,
    /// For each attribute that is a candidate, its place among them.
    places: Vec<u32>,
}

impl<W: Words> Level<W> {
    pub(super) fn new(context: &Context<W>) -> Self {
        let [set, open, allowed] = [(); 3].map(|()| context.empty_set());
        let (extent, candidates, brings) = Default::default();
        Self {
            set,
            extent,
            candidates,
            open,
            allowed,
            brings,
            places: vec![0; context.attributes()],
        }
    }

    /// Becomes the node of `set`, as yet without candidates.
    #[inline]
    pub(super) fn start(&mut self, set: &Bits<W>) {
        self.set.clone_from(set);
        self.allowed.clone_from(set);
        self.open.clear();
        self.candidates.clear();
    }

    #[inline]
    pub(super) fn add_candidate(&mut self, attribute: usize, brings: &Bits<W>) {
        let place = self.candidates.len();
        match self.brings.get_mut(place) {
            Some(spare) => spare.clone_from(brings),
            None => self.brings.push(brings.clone()),
        }
        self.brings[place].insert(attribute);
        self.places[attribute] = place as u32;
        self.candidates.push(attribute);
        self.open.insert(attribute);
    }

    /// Takes over those of the first `tried` candidates of `parent` that may still succeed.
    #[inline]
    pub(super) fn inherit(&mut self, parent: &Self, tried: usize, growth: &Growth<'_, W>) {
        for (&attribute, brings) in parent.candidates[..tried].iter().zip(&parent.brings) {
            if brings.is_subset(&parent.allowed)
                && !self.set.contains(attribute)
                && !brings.intersects(&growth.excluded)
            {
                self.add_candidate(attribute, brings);
            }
        }
    }

    /// Whether the child with `set` may inherit a candidate.
    #[inline]
    pub(super) fn has_heirs(&self, set: &Bits<W>) -> bool {
        self.allowed
            .difference(set)
            .any(|attribute| self.brings(attribute).is_subset(&self.allowed))
    }

    #[inline]
    pub(super) fn brings(&self, candidate: usize) -> &Bits<W> {
        &self.brings[self.places[candidate] as usize]
    }

    #[inline]
    pub(super) fn brings_mut(&mut self, candidate: usize) -> &mut Bits<W> {
        &mut self.brings[self.places[candidate] as usize]
    }

    /// Whether the subtree looks large, and is shown to hold no rule. It counts its `steps`.
    ///
    /// A set below that the rules leave closed, and that lacks some attribute, has no candidate which
    /// brings that attribute in. If a row has all the other candidates and lacks the attribute, no such
    /// set implies it.
    #[inline]
    pub(super) fn is_settled(
        &self,
        context: &Context<W>,
        rows: &mut Extent,
        steps: &mut u64,
    ) -> bool {
        let enough = WORTH_ASKING + self.candidates.len().next_power_of_two().ilog2() as usize;
        if self.candidates.len() < enough || !self.has_independent(enough, context) {
            return false;
        }
        let mut select = |rows: &mut Extent, lacking: Option<usize>| {
            let all = self.candidates.iter().zip(&self.brings).rev();
            let others =
                all.filter(|(_, brings)| lacking.is_none_or(|lacking| !brings.contains(lacking)));
            let mut columns = others.map(|(&candidate, _)| &context.columns[candidate]);
            match columns.next() {
                Some(column) => rows.meet(&self.extent, column),
                None => rows.clone_from(&self.extent),
            }
            while !rows.is_empty()
                && let Some(column) = columns.next()
            {
                *steps += rows.words() as u64;
                rows.restrict(column);
            }
        };
        select(rows, None);
        if rows.is_empty() {
            return false;
        }
        let mut common = context.empty_set();
        context.close(rows, &self.set, &mut common);
        common.difference(&self.set).all(|attribute| {
            select(rows, Some(attribute));
            rows.first_outside(&context.columns[attribute]).is_some()
        })
    }

    /// Whether `count` candidates are easily found of which none brings in a later one.
    fn has_independent(&self, count: usize, context: &Context<W>) -> bool {
        let mut picked = context.empty_set();
        let mut independent =
            self.candidates.iter().zip(&self.brings).filter(|&(&candidate, brings)| {
                let is_new = !brings.intersects(&picked);
                if is_new {
                    picked.insert(candidate);
                }
                is_new
            });
        independent.nth(count - 1).is_some()
    }
}
