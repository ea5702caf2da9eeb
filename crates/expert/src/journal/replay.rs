//! From the entries of a journal to what they establish.

use std::sync::Arc;

use hornpac_core::Cancel;
use hornpac_formats::{Error, Result};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Journal;
use super::entry::{self, Entry};
use crate::{Background, Knowledge, Substitution, Symmetries};

/// What a journal says that its variables stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// Atoms.
    Relations {
        /// A list such as `parent/2,male/1`.
        relations: String,
        /// How many variables a rule may have.
        variables: usize,
        /// Whether they stand for different individuals.
        distinct: bool,
    },
    /// Class expressions.
    Ontology,
}

impl Journal {
    /// What its variables stand for, unless they are mere names.
    pub fn meaning(&self) -> Option<Meaning> {
        self.entries.iter().find_map(|(_, entry)| match *entry {
            Entry::Relations { ref relations, variables, distinct } => {
                Some(Meaning::Relations { relations: relations.clone(), variables, distinct })
            }
            Entry::Ontology => Some(Meaning::Ontology),
            _ => None,
        })
    }

    /// Stages its meaning. A journal about relations needs their `substitution` to be replayed.
    pub fn set_meaning(&mut self, meaning: Meaning, substitution: Option<Arc<dyn Substitution>>) {
        let entry = match meaning {
            Meaning::Relations { relations, variables, distinct } => {
                Entry::Relations { relations, variables, distinct }
            }
            Meaning::Ontology => Entry::Ontology,
        };
        self.replace(|old| matches!(old, Entry::Relations { .. } | Entry::Ontology), vec![entry]);
        self.vocabulary = self.vocabulary.clone().unquoted();
        self.substitution = substitution;
    }

    /// Sets what a person sees in place of the variables' names. The file keeps the names.
    pub fn set_labels(&mut self, labels: Vec<String>) {
        self.vocabulary = self.vocabulary.labelled(labels);
    }

    /// What the journal establishes.
    pub fn knowledge(&self) -> Result<Knowledge> {
        let all = &self.vocabulary;
        let (mut background, mut symmetries) = (Background::new(all.len()), Symmetries::default());
        let (mut exceptional, mut risk) = (FxHashSet::default(), 0.0);
        self.visit_entries(|entry| {
            self.cancel.check().map_err(Error::new)?;
            match entry {
                Entry::Background { premise, one_of } => {
                    let negative = premise.iter().map(|atom| atom.read(all).map(|number| -number));
                    let literals = negative.chain(one_of.iter().map(|atom| atom.read(all)));
                    background.push_clause(&literals.collect::<Result<Vec<i32>>>()?);
                }
                Entry::Symmetry { cycles } => {
                    let cycles =
                        cycles.iter().map(|cycle| entry::variables(cycle, all)).try_collect()?;
                    symmetries.push(cycles).map_err(Error::new)?;
                }
                Entry::Except { name } => drop(exceptional.insert(name.as_str())),
                Entry::Voting { risk: more } => risk = more.max(risk),
                _ => {}
            }
            Ok(())
        })?;
        let given = Knowledge::given(all.clone(), background, symmetries, &self.cancel);
        let mut knowledge = given.map_err(|cause| Error::new(cause).in_file(&self.name))?;
        knowledge.substitution.clone_from(&self.substitution);
        knowledge.risk = risk;
        let mut superseded = self.superseded().into_iter();
        self.visit_entries(|entry| {
            self.cancel.check().map_err(Error::new)?;
            let is_exception = entry.example_name().is_some_and(|name| exceptional.contains(name));
            let is_superseded = superseded.next() == Some(true);
            match (entry, entry.as_answer(all)?) {
                _ if is_superseded => Ok(()),
                (
                    Entry::Example { object, .. }
                    | Entry::No { counterexample: object, .. }
                    | Entry::Correction { example: Some(object), .. },
                    _,
                ) if is_exception => knowledge.add_exception(object.read(all)?).map_err(Error::new),
                (Entry::Exception(object), _) => {
                    knowledge.add_exception(object.read(all)?).map_err(Error::new)
                }
                (Entry::Example { object, from }, _) => knowledge
                    .add_example(&object.read(all)?)
                    .map_err(|objection| Error::new(format!("from {from}, {objection}"))),
                (Entry::Correction { example: Some(object), .. }, _) => {
                    knowledge.add_example(&object.read(all)?).map_err(Error::new)
                }
                (_, Some((question, reply))) => {
                    knowledge.replay(&question, &reply).map_err(Error::new)
                }
                (_, None) => Ok(()),
            }
        })?;
        knowledge.set_cancel(&Cancel::new());
        Ok(knowledge)
    }
}
