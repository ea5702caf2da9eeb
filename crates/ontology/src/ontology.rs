//! What is understood of an OWL ontology, and what is not.

use hornpac_formats::LeftOut;
use itertools::chain;
use rustc_hash::FxHashSet;

use crate::concept::{Axiom, Concept, Name};

/// Axioms and assertions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ontology {
    /// The inclusions between class expressions. Equivalences and domains are among them.
    pub axioms: Vec<Axiom>,
    /// Groups of which no two have an instance in common. Different individuals are among them.
    pub disjoint: Vec<Vec<Concept>>,
    /// Each chain of one or more roles, with a role that includes it.
    pub chains: Vec<(Vec<Name>, Name)>,
    /// Roles with their ranges.
    pub ranges: Vec<(Name, Concept)>,
    /// The roles that link everything to itself.
    pub reflexive: Vec<Name>,
    /// The roles with at most one successor.
    pub functional: Vec<Name>,
    /// Pairs of inverse roles. A symmetric role is its own inverse.
    pub inverses: Vec<[Name; 2]>,
    /// Individuals with what they are. One that is only declared is a ⊤.
    pub members: Vec<(Name, Concept)>,
    /// Individuals with what they are not.
    pub non_members: Vec<(Name, Concept)>,
    /// Subject, role and object.
    pub edges: Vec<[Name; 3]>,
    /// Pairs of names for one individual.
    pub same: Vec<[Name; 2]>,
    /// How many annotations of its file link two names, and so might be taken for edges.
    pub annotation_links: usize,
    pub(crate) omissions: FxHashSet<Omission>,
}

/// An axiom of which the reasoner may miss some consequences.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Omission {
    /// What it has that EL lacks, in the plural.
    pub(crate) kind: &'static str,
    /// The same axiom has the same digest in every file.
    pub(crate) digest: u64,
    /// How far it is understood all the same.
    pub(crate) holds_for: Option<Reach>,
}

/// What some conclusions are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// Named individuals and the edges between them.
    NamedIndividuals,
    /// Also what has no name, such as any instance of a class.
    Everything,
}

impl Ontology {
    /// How many axioms about classes and roles it has.
    pub fn size(&self) -> usize {
        let about_roles =
            self.chains.len() + self.ranges.len() + self.reflexive.len() + self.inverses.len();
        self.axioms.len() + self.disjoint.len() + about_roles
    }

    /// Whether it says anything about an individual.
    pub fn has_individuals(&self) -> bool {
        !(self.members.is_empty() && self.edges.is_empty() && self.same.is_empty())
    }

    /// Whether a class can demand an edge to a named individual.
    pub fn has_values(&self) -> bool {
        self.values().next().is_some()
    }

    /// Adds all that `other` says.
    pub fn extend(&mut self, other: &Self) {
        self.axioms.extend_from_slice(&other.axioms);
        self.disjoint.extend_from_slice(&other.disjoint);
        self.chains.extend_from_slice(&other.chains);
        self.ranges.extend_from_slice(&other.ranges);
        self.reflexive.extend_from_slice(&other.reflexive);
        self.functional.extend_from_slice(&other.functional);
        self.inverses.extend_from_slice(&other.inverses);
        self.omissions.extend(other.omissions.iter().cloned());
        self.extend_assertions(other);
    }

    /// Adds what `other` says about individuals.
    pub fn extend_assertions(&mut self, other: &Self) {
        self.members.extend_from_slice(&other.members);
        self.non_members.extend_from_slice(&other.non_members);
        self.edges.extend_from_slice(&other.edges);
        self.same.extend_from_slice(&other.same);
    }

    /// The axioms of which consequences within `reach` may be missed, each once and by kind.
    pub fn left_out(&self, reach: Reach) -> LeftOut {
        let mut left_out = LeftOut::default();
        for omission in self.omissions.iter().filter(|omission| omission.holds_for != Some(reach)) {
            left_out.add(omission.kind, 1);
        }
        left_out
    }

    /// Each `role value individual` that an axiom or a range can demand.
    pub(crate) fn values(&self) -> impl Iterator<Item = (Name, Name)> {
        let right_sides = self.axioms.iter().map(|(_, right)| right);
        chain(right_sides, self.ranges.iter().map(|(_, range)| range)).flat_map(Concept::values)
    }

    /// Makes each name the `new` one at its place.
    pub(crate) fn rename(&mut self, new: &[Name]) {
        for (name, concept) in chain!(&mut self.ranges, &mut self.members, &mut self.non_members) {
            (*name, *concept) = (new[*name], concept.renamed(new));
        }
        let sides = self.axioms.iter_mut().flat_map(|(left, right)| [left, right]);
        for concept in sides.chain(self.disjoint.iter_mut().flatten()) {
            *concept = concept.renamed(new);
        }
        let chained =
            self.chains.iter_mut().flat_map(|(chain, wider)| chain.iter_mut().chain([wider]));
        let paired = chain(&mut self.inverses, &mut self.same).flatten();
        let single = chain(&mut self.reflexive, &mut self.functional);
        for name in chain!(chained, paired, single, self.edges.iter_mut().flatten()) {
            *name = new[*name];
        }
    }
}
