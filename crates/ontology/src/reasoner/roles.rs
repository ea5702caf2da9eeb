//! What an ontology says about its roles, in the form that the calculus needs.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Id, Reasoner, Shape, TOP};
use crate::concept::{Concept, Name};
use crate::ontology::Ontology;

/// The roles may have this many ranges in all, with those that they inherit.
const MOST_RANGES: usize = 1_000_000;

/// A list for each role.
#[derive(Clone, Debug)]
pub(super) struct ByRole<T>(FxHashMap<Name, Vec<T>>);

impl<T> Default for ByRole<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> ByRole<T> {
    pub(super) fn of(&self, role: Name) -> &[T] {
        self.0.get(&role).map_or(&[], Vec::as_slice)
    }

    pub(super) fn push(&mut self, role: Name, item: T) {
        self.0.entry(role).or_default().push(item);
    }

    pub(super) fn lists(&self) -> impl Iterator<Item = (Name, &[T])> {
        self.0.iter().map(|(&role, list)| (role, list.as_slice()))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Roles {
    /// The direct super-roles.
    pub(super) wider: ByRole<Name>,
    /// For the first role of a chain of two, the second and the whole.
    pub(super) continued: ByRole<[Name; 2]>,
    /// For the second, the first and the whole.
    pub(super) preceded: ByRole<[Name; 2]>,
    pub(super) transitive: FxHashSet<Name>,
    /// With all that follow from the stated ones.
    pub(super) reflexive: FxHashSet<Name>,
    pub(super) functional: FxHashSet<Name>,
    pub(super) inverses: ByRole<Name>,
    /// With those of the super-roles. That of a reflexive role is no range, but holds of everything.
    pub(super) ranges: ByRole<Id>,
    stated_ranges: ByRole<Concept>,
    /// If so, some are missing, and no question may be answered.
    pub(super) has_too_many_ranges: bool,
}

impl Roles {
    /// The conjunction of the ranges of `role` and of its super-roles.
    pub(super) fn stated_ranges(&self, role: Name) -> Concept {
        Concept::and(self.stated_ranges.of(role).iter().cloned())
    }

    fn add_chains(&mut self, chains: &[(Vec<Name>, Name)]) {
        // A long chain is cut into pairs, with roles that no signature has.
        let mut fresh = Name::MAX;
        for (chain, wider) in chains {
            match chain[..] {
                [narrower] => self.wider.push(narrower, *wider),
                [first, second] if [first, second] == [*wider; 2] => {
                    _ = self.transitive.insert(first);
                }
                [mut start, ref middle @ .., last] => {
                    for &next in middle {
                        fresh -= 1;
                        self.add_pair(start, next, fresh);
                        start = fresh;
                    }
                    self.add_pair(start, last, *wider);
                }
                [] => {}
            }
        }
    }

    fn add_pair(&mut self, first: Name, second: Name, whole: Name) {
        self.continued.push(first, [second, whole]);
        self.preceded.push(second, [first, whole]);
    }

    /// What `chain ⊑ wider` says about the inverses, if all have one.
    fn inverted(&self, (chain, wider): &(Vec<Name>, Name)) -> Option<(Vec<Name>, Name)> {
        let inverse = |&role: &Name| self.inverses.of(role).iter().min().copied();
        Some((chain.iter().rev().map(inverse).collect::<Option<_>>()?, inverse(wider)?))
    }

    fn add_reflexive(&mut self, stated: &[Name]) {
        let mut pending = stated.to_vec();
        while let Some(role) = pending.pop() {
            if self.reflexive.insert(role) {
                let pairs = self.continued.of(role).iter().chain(self.preceded.of(role));
                let loops = pairs.filter(|[other, _]| self.reflexive.contains(other));
                pending.extend(loops.map(|[_, whole]| whole));
                pending.extend(self.wider.of(role).iter().chain(self.inverses.of(role)));
            }
        }
    }

    fn add_ranges(&mut self, ranges: &[(Name, Concept)]) {
        let mut narrower = ByRole::default();
        for (role, wider) in self.wider.lists() {
            wider.iter().for_each(|&wider| narrower.push(wider, role));
        }
        let mut seen = FxHashSet::default();
        for (role, range) in ranges {
            let mut pending = vec![*role];
            self.has_too_many_ranges = seen.len() > MOST_RANGES;
            while let Some(role) = pending.pop().filter(|_| !self.has_too_many_ranges) {
                if seen.insert((role, range)) {
                    self.stated_ranges.push(role, range.clone());
                    pending.extend(narrower.of(role));
                }
            }
        }
    }
}

impl Reasoner {
    pub(super) fn add_roles(&mut self, ontology: &Ontology) {
        let mut roles = Roles::default();
        for [role, inverse] in
            ontology.inverses.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).unique()
        {
            roles.inverses.push(role, inverse);
        }
        let inverted = ontology.chains.iter().filter_map(|chain| roles.inverted(chain));
        let chains = inverted.chain(ontology.chains.iter().cloned()).unique().collect_vec();
        roles.add_chains(&chains);
        roles.add_reflexive(&ontology.reflexive);
        roles.functional.extend(&ontology.functional);
        roles.add_ranges(&ontology.ranges);
        for (role, ranges) in roles.stated_ranges.lists() {
            for range in ranges.iter().map(|range| self.id(range)).collect_vec() {
                if roles.reflexive.contains(&role) {
                    self.tell(TOP, range);
                } else {
                    roles.ranges.push(role, range);
                }
                // It is a domain of the inverse.
                for &inverse in roles.inverses.of(role) {
                    let has_successor = self.intern(Shape::Exists(inverse, TOP));
                    self.tell(has_successor, range);
                }
            }
        }
        self.roles = roles;
    }
}
