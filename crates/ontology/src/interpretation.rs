//! Data in a closed world, once it has all that its ontology entails.

use std::collections::BTreeMap;

use hornpac_core::{Result, VarSet};
use hornpac_formats::{Term, Triples};
use rustc_hash::FxHashMap;

use crate::concept::{Concept, Name};
use crate::reasoner::{Model, Reasoner};
use crate::signature::{Kind, Signature};

/// The extents that are kept have at most this many bits.
const MOST_KEPT_BITS: usize = 1 << 31;

/// A model of an ontology and its data. Its elements are the named individuals, and after them the
/// anonymous ones that those need.
#[derive(Clone, Debug)]
pub struct Interpretation {
    individuals: Vec<Name>,
    size: usize,
    classes: BTreeMap<Name, Vec<usize>>,
    roles: BTreeMap<Name, Vec<[usize; 2]>>,
    /// Those of the conjuncts that have been asked for.
    extents: FxHashMap<Concept, VarSet>,
}

impl Interpretation {
    /// The least model of what `reasoner` knows, which must be consistent.
    pub fn new(reasoner: &mut Reasoner, signature: &Signature) -> Result<Self> {
        let Model { individuals, size, mut classes, mut roles } = reasoner.model()?;
        classes.retain(|&class, _| signature.kind(class) == Kind::Class);
        roles.retain(|&role, _| signature.kind(role) == Kind::Role);
        Ok(Self { individuals, size, classes, roles, extents: FxHashMap::default() })
    }

    /// The named individuals, in the order of the rows. Of several names for one, it has the first.
    pub fn individuals(&self) -> &[Name] {
        &self.individuals
    }

    /// The number of anonymous individuals.
    pub fn anonymous(&self) -> usize {
        self.size - self.individuals.len()
    }

    /// The classes that have an instance, in order.
    pub fn classes(&self) -> Vec<Name> {
        self.classes.keys().copied().collect()
    }

    /// The roles that have an edge, in order.
    pub fn roles(&self) -> Vec<Name> {
        self.roles.keys().copied().collect()
    }

    /// The places of the elements that are a `concept`.
    pub fn extent(&mut self, concept: &Concept) -> VarSet {
        let mut extent = VarSet::full(self.size);
        for part in concept.conjuncts() {
            if let Some(members) = self.extents.get(part) {
                extent.intersect_with(members);
                continue;
            }
            let members = self.extent_of_conjunct(part);
            extent.intersect_with(&members);
            if self.extents.len() * self.size > MOST_KEPT_BITS {
                self.extents.clear();
            }
            self.extents.insert(part.clone(), members);
        }
        extent
    }

    fn extent_of_conjunct(&mut self, conjunct: &Concept) -> VarSet {
        match conjunct {
            Concept::Nothing => VarSet::empty(self.size),
            Concept::Class(name) => {
                VarSet::of(self.size, self.classes.get(name).into_iter().flatten().copied())
            }
            Concept::Individual(name) => {
                VarSet::of(self.size, self.individuals.binary_search(name))
            }
            Concept::Exists(role, filler) => {
                let fillers = self.extent(filler);
                let edges = self.roles.get(role).into_iter().flatten();
                let fitting = edges.filter(|&&[_, object]| fillers.contains(object));
                VarSet::of(self.size, fitting.map(|&[subject, _]| subject))
            }
            Concept::And(_) => self.extent(conjunct),
        }
    }

    /// How many named individuals are a `concept`.
    pub fn support(&mut self, concept: &Concept) -> usize {
        let extent = self.extent(concept);
        extent.iter().take_while(|&place| place < self.individuals.len()).count()
    }

    /// Whether every `left` is a `right`.
    pub fn holds(&mut self, left: &Concept, right: &Concept) -> bool {
        self.extent(left).is_subset(&self.extent(right))
    }

    /// The named individuals that are a `left` and no `right`.
    pub fn exceptions(&mut self, left: &Concept, right: &Concept) -> Vec<Name> {
        let (members, others) = (self.extent(left), self.extent(right));
        members
            .difference(&others)
            .filter_map(|place| self.individuals.get(place).copied())
            .collect()
    }

    /// For each element, the attributes that it has.
    pub fn rows(&mut self, attributes: &[Concept]) -> Vec<VarSet> {
        let mut rows = vec![VarSet::empty(attributes.len()); self.size];
        for (attribute, concept) in attributes.iter().enumerate() {
            for member in self.extent(concept).iter() {
                rows[member].insert(attribute);
            }
        }
        rows
    }

    /// All facts about the named individuals.
    pub fn to_triples(&self, signature: &Signature) -> Triples {
        let mut terms = signature.terms();
        let rdf_type = terms.len();
        terms.push(Term::Iri(Triples::TYPE.into()));
        let named = |place: usize| self.individuals.get(place).copied();
        let mut triples = Vec::new();
        for (&class, members) in &self.classes {
            triples
                .extend(members.iter().filter_map(|&place| Some([named(place)?, rdf_type, class])));
        }
        for (&role, edges) in &self.roles {
            let triple =
                |&[subject, object]: &[usize; 2]| Some([named(subject)?, role, named(object)?]);
            triples.extend(edges.iter().filter_map(triple));
        }
        Triples { terms, triples, ..Triples::default() }
    }
}
