//! Data in a closed world, and the attributes that describe it (Baader and Distel 2008).

use std::collections::{BTreeMap, BTreeSet};

use hornpac_core::VarSet;
use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::concept::{Concept, Name};
use crate::ontology::Ontology;
use crate::signature::Signature;

/// It stops counting most specific concepts here.
const MOST_COUNTED: usize = 20_000;

/// The assertions of an ontology, taken as all that is true.
#[derive(Clone, Debug)]
pub struct Interpretation {
    individuals: Vec<Name>,
    classes: BTreeMap<Name, Vec<usize>>,
    roles: BTreeMap<Name, Vec<[usize; 2]>>,
    /// Those of the conjuncts that have been asked for.
    extents: FxHashMap<Concept, VarSet>,
}

impl Interpretation {
    /// Each individual has its asserted classes, and those above them in the class hierarchy.
    pub fn new(data: &Ontology) -> Self {
        let linked = data.edges.iter().flat_map(|&[subject, _, object]| [subject, object]);
        let individuals = data
            .members
            .iter()
            .map(|&(individual, _)| individual)
            .chain(linked)
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let place = |name: Name| individuals.partition_point(|&other| other < name);
        let names = |concept: &Concept| {
            concept
                .conjuncts()
                .iter()
                .filter_map(|part| if let Concept::Class(name) = part { Some(*name) } else { None })
                .collect_vec()
        };
        let parents = data.axioms.iter().filter_map(|(left, right)| {
            if let Concept::Class(name) = left { Some((*name, names(right))) } else { None }
        });
        let parents = parents.into_group_map();
        let mut pending = data
            .members
            .iter()
            .flat_map(|(member, concept)| iproduct!(names(concept), [place(*member)]))
            .collect_vec();
        let (mut seen, mut classes, mut roles) =
            (FxHashSet::default(), BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        while let Some((class, member)) = pending.pop() {
            if seen.insert((class, member)) {
                classes.entry(class).or_default().push(member);
                pending.extend(
                    parents
                        .get(&class)
                        .into_iter()
                        .flatten()
                        .flatten()
                        .map(|&parent| (parent, member)),
                );
            }
        }
        for &[subject, role, object] in &data.edges {
            roles.entry(role).or_default().push([subject, object].map(place));
        }
        Self { individuals, classes, roles, extents: FxHashMap::default() }
    }

    /// The individuals, in the order of the rows.
    pub fn individuals(&self) -> &[Name] {
        &self.individuals
    }

    /// The places of the individuals that are a `concept`.
    pub fn extent(&mut self, concept: &Concept) -> VarSet {
        let size = self.individuals.len();
        let mut extent = VarSet::full(size);
        for part in concept.conjuncts() {
            if !self.extents.contains_key(part) {
                let members = match part {
                    Concept::Class(name) => {
                        VarSet::of(size, self.classes.get(name).into_iter().flatten().copied())
                    }
                    Concept::Exists(role, filler) => {
                        let fillers = self.extent(filler);
                        VarSet::of(
                            size,
                            self.roles
                                .get(role)
                                .into_iter()
                                .flatten()
                                .filter(|pair| fillers.contains(pair[1]))
                                .map(|pair| pair[0]),
                        )
                    }
                    Concept::And(_) => self.extent(part),
                    Concept::Nothing => VarSet::empty(size),
                };
                self.extents.insert(part.clone(), members);
            }
            extent.intersect_with(&self.extents[part]);
        }
        extent
    }

    /// For each individual, the attributes that it has.
    pub fn rows(&mut self, attributes: &[Concept]) -> Vec<VarSet> {
        let mut rows = vec![VarSet::empty(attributes.len()); self.individuals.len()];
        for (attribute, concept) in attributes.iter().enumerate() {
            for member in self.extent(concept).iter() {
                rows[member].insert(attribute);
            }
        }
        rows
    }

    /// [`Signature::simple_attributes`] for the classes and roles that it uses.
    pub fn simple_attributes(&self, depth: usize, most: usize) -> Result<Vec<Concept>, usize> {
        let [classes, roles] =
            [self.classes.keys().copied().collect_vec(), self.roles.keys().copied().collect_vec()];
        Signature::simple_attributes(&classes, &roles, depth, most)
    }

    /// The classes, and `r some C` for each most specific concept `C`, one level less deep, of some
    /// individuals. Their implications give every valid inclusion of that depth. If there are more than
    /// `most`, it fails with a number that they reach.
    pub fn complete_attributes(
        &mut self,
        depth: usize,
        most: usize,
    ) -> Result<Vec<Concept>, usize> {
        let mut attributes = self.simple_attributes(0, most)?;
        if depth == 0 || self.roles.is_empty() {
            return Ok(attributes);
        }
        let below = self.complete_attributes(depth - 1, most)?;
        let mut intents = FxHashSet::<VarSet>::default();
        for row in self.rows(&below) {
            if intents.len() <= MOST_COUNTED && intents.insert(row.clone()) {
                let meets = intents
                    .iter()
                    .cloned()
                    .update(|intent| intent.intersect_with(&row))
                    .collect_vec();
                intents.extend(meets);
            }
        }
        let size = attributes.len() + self.roles.len() * intents.len();
        if size > most || intents.len() > MOST_COUNTED {
            return Err(size);
        }
        let most_specific = |intent: &VarSet| {
            let is_implied = |wider: usize| {
                intent.iter().any(|other| other != wider && below[other].is_within(&below[wider]))
            };
            Concept::and(
                intent.iter().filter(|&part| !is_implied(part)).map(|part| below[part].clone()),
            )
        };
        let fillers: BTreeSet<_> =
            intents.iter().map(most_specific).map(|concept| (concept.size(), concept)).collect();
        attributes.extend(
            iproduct!(self.roles.keys(), &fillers)
                .map(|(&role, filler)| Concept::exists(role, filler.1.clone())),
        );
        Ok(attributes)
    }
}
