//! Sorting candidates into the axioms to adopt and those to withhold.

use std::cmp::Reverse;

use hornpac_core::{Cancel, Result};
use itertools::Itertools;

use crate::concept::{Axiom, Concept};
use crate::guard::{Guard, Harm};
use crate::ontology::Ontology;
use crate::reasoner::Reasoner;

/// Each harmful candidate takes long to undo. After so many that follow from withheld axioms, no more of those are tried.
const MOST_FAILURES: usize = 100;

/// The verdicts so far. They stay if the signal fires.
#[derive(Debug)]
pub struct Review<'a> {
    /// The axioms that are harmless together.
    pub adopted: Vec<Axiom>,
    /// Each axiom that would do harm beside those adopted before it.
    pub withheld: Vec<(Axiom, Harm)>,
    start: &'a Ontology,
    guard: Option<Guard>,
    cancel: Cancel,
}

impl<'a> Review<'a> {
    /// A review of what is to be added to `start`. Without a `guard`, all is harmless.
    pub fn new(start: &'a Ontology, guard: Option<Guard>, cancel: &Cancel) -> Self {
        Self { adopted: Vec::new(), withheld: Vec::new(), start, guard, cancel: cancel.clone() }
    }

    /// Adopts or withholds each of `axioms`.
    pub fn judge(&mut self, axioms: Vec<Axiom>) -> Result<()> {
        for axiom in axioms {
            match self.harm(&axiom)? {
                Some(harm) => self.withheld.push((axiom, harm)),
                None => self.adopted.push(axiom),
            }
        }
        Ok(())
    }

    /// The same for those of `candidates` that do not follow from the adopted ones. A harmful one is
    /// not listed if it follows with the help of the withheld ones.
    pub fn offer(&mut self, candidates: impl IntoIterator<Item = Axiom>) -> Result<()> {
        let (mut known, mut offered, mut failures) = (self.known(), self.offered(), 0);
        for axiom in candidates {
            let (left, right) = &axiom;
            let is_new = !offered.entails(left, right)?;
            if known.entails(left, right)? || (!is_new && failures >= MOST_FAILURES) {
                continue;
            }
            offered.add(&axiom);
            match self.harm(&axiom)? {
                Some(harm) if is_new => self.withheld.push((axiom, harm)),
                Some(_) => failures += 1,
                None => {
                    known.add(&axiom);
                    self.adopted.push(axiom);
                }
            }
        }
        Ok(())
    }

    /// The inclusions between two `attributes` that follow only with the withheld axioms, the strongest
    /// first. All birds may not be said to fly, and yet all sparrows.
    pub fn lost(&self, attributes: &[Concept]) -> Result<Vec<Axiom>> {
        let above = self.offered().above(attributes)?;
        let known = self.known().above(attributes)?;
        let mut pairs = Vec::new();
        for (left, (all, kept)) in above.iter().zip(&known).enumerate() {
            if let (Some(all), Some(kept)) = (all, kept) {
                pairs.extend(all.difference(kept).map(|right| (left, right)));
            }
        }
        let depths = above.iter().map(|set| set.as_ref().map_or(0, |set| set.len())).collect_vec();
        pairs.sort_by_key(|&(left, right)| (depths[left], left, Reverse(depths[right])));
        Ok(pairs
            .into_iter()
            .map(|(left, right)| (attributes[left].clone(), attributes[right].clone()))
            .collect())
    }

    /// A reasoner for the start and the adopted axioms.
    pub fn known(&self) -> Reasoner {
        Reasoner::new(self.start, &self.cancel).with(&self.adopted)
    }

    fn offered(&self) -> Reasoner {
        self.known().with(self.withheld.iter().map(|(axiom, _)| axiom))
    }

    fn harm(&mut self, axiom: &Axiom) -> Result<Option<Harm>> {
        self.guard.as_mut().map_or(Ok(None), |guard| guard.adopt(axiom))
    }
}
