//! The EL part of an OWL ontology.

use crate::concept::{Axiom, Concept, Name};

/// Axioms and assertions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ontology {
    /// The inclusions between class expressions. Equivalence, disjointness and domains are among them.
    pub axioms: Vec<Axiom>,
    /// Each chain of one or more roles, with a role that includes it.
    pub chains: Vec<(Vec<Name>, Name)>,
    /// Roles with their ranges.
    pub ranges: Vec<(Name, Concept)>,
    /// Individuals with what they are. One that is only declared is a ⊤.
    pub members: Vec<(Name, Concept)>,
    /// Individuals with what they are not.
    pub non_members: Vec<(Name, Concept)>,
    /// Subject, role and object.
    pub edges: Vec<[Name; 3]>,
    /// How many axioms lie outside EL, and were left out.
    pub ignored: usize,
    /// The ontologies that it imports. They are never fetched.
    pub imports: Vec<String>,
}

impl Ontology {
    /// How many axioms about classes and roles it has.
    pub fn size(&self) -> usize {
        self.axioms.len() + self.chains.len() + self.ranges.len()
    }

    pub(crate) fn add_equivalence(&mut self, concepts: &[Concept]) {
        for pair in concepts.windows(2) {
            self.axioms
                .extend([(pair[0].clone(), pair[1].clone()), (pair[1].clone(), pair[0].clone())]);
        }
    }

    /// It gives up on more classes than have a million pairs.
    pub(crate) fn add_disjointness(&mut self, concepts: &[Concept]) -> Option<()> {
        let pairs = itertools::Itertools::tuple_combinations(concepts.iter().cloned());
        (concepts.len() <= 1_400).then(|| {
            self.axioms.extend(pairs.map(|(a, b)| (Concept::and([a, b]), Concept::Nothing)));
        })
    }
}
