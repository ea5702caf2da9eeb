//! Adopting axioms one by one, and refusing those that would break the ontology.

use hornpac_core::{Cancel, Result};

use crate::concept::{Axiom, Concept, Name};
use crate::ontology::Ontology;
use crate::reasoner::Reasoner;

/// A class and a role that no signature has. The class has a successor in each guarded one, so it is
/// unsatisfiable as soon as any of those is.
const PROBE: Name = Name::MAX;

/// What an axiom would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// This class could have no instance.
    Unsatisfiable(Name),
    /// What is said about this individual could not all be true.
    Contradictory(Name),
}

/// An ontology, with the axioms that it has adopted.
#[derive(Debug)]
pub struct Guard {
    reasoner: Reasoner,
    classes: Vec<Name>,
    guards_individuals: bool,
}

impl Guard {
    /// Guards those of `classes` that are satisfiable in the consistent `ontology`, and with
    /// `guards_individuals` its consistency too.
    pub fn new(
        ontology: &Ontology,
        classes: &[Name],
        guards_individuals: bool,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut reasoner = Reasoner::new(ontology, cancel);
        if ontology.has_values() {
            reasoner.contradiction()?;
        }
        let classes = reasoner.satisfiable(classes)?;
        for &class in &classes {
            reasoner.add(&(Concept::Class(PROBE), Concept::exists(PROBE, Concept::Class(class))));
        }
        Ok(Self { reasoner, classes, guards_individuals })
    }

    /// Adopts `axiom`, unless it does harm.
    pub fn adopt(&mut self, axiom: &Axiom) -> Result<Option<Harm>> {
        let number = self.reasoner.add(axiom);
        let harm = self.harm()?;
        if harm.is_some() {
            self.reasoner.set_active(number, false);
        }
        Ok(harm)
    }

    fn harm(&mut self) -> Result<Option<Harm>> {
        if self.guards_individuals
            && let Some(Concept::Individual(culprit)) = self.reasoner.contradiction()?
        {
            return Ok(Some(Harm::Contradictory(culprit)));
        }
        if !self.reasoner.entails(&Concept::Class(PROBE), &Concept::Nothing)? {
            return Ok(None);
        }
        Ok(self.reasoner.widest_unsatisfiable(&self.classes)?.map(Harm::Unsatisfiable))
    }
}
