//! From the entries of a journal to what they establish.

use hornpac_core::Cancel;
use hornpac_formats::{Error, Result};
use hornpac_relations::Atoms;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Journal;
use super::entry::{self, Entry};
use crate::{Background, Knowledge, Symmetries};

impl Journal {
    /// The atoms, if it is a first-order exploration.
    pub fn relations(&self) -> Result<Option<Atoms>> {
        let atoms = self.entries.iter().find_map(|(line, entry)| {
            let Entry::Relations { relations, variables, distinct } = entry else { return None };
            let atoms = Atoms::parse(relations, *variables, *distinct)
                .ok()
                .filter(|it| it.names().eq(self.vocabulary.names()));
            Some(atoms.ok_or_else(|| {
                Error::new("these relations do not fit the variables")
                    .on_line(*line)
                    .in_file(&self.name)
            }))
        });
        atoms.transpose()
    }

    /// Stages that its variables are `atoms`.
    pub fn set_relations(&mut self, atoms: &Atoms) {
        let relations =
            atoms.predicates().iter().map(|it| format!("{}/{}", it.name, it.arity())).join(",");
        let entry = Entry::Relations {
            relations,
            variables: atoms.variables(),
            distinct: atoms.is_distinct(),
        };
        self.replace(|it| matches!(it, Entry::Relations { .. }), vec![entry]);
        self.vocabulary = self.vocabulary.clone().unquoted();
    }

    /// Whether it completes an ontology.
    pub fn is_about_ontology(&self) -> bool {
        self.entries.iter().any(|(_, entry)| *entry == Entry::Ontology)
    }

    /// Stages that it completes an ontology.
    pub fn set_about_ontology(&mut self) {
        self.replace(|it| *it == Entry::Ontology, vec![Entry::Ontology]);
        self.vocabulary = self.vocabulary.clone().unquoted();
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
                    let cycles = cycles.iter().map(|it| entry::variables(it, all)).try_collect()?;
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
        if let Some(atoms) = self.relations()? {
            knowledge = Knowledge::of_relations(atoms);
            knowledge.set_cancel(&self.cancel);
        }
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
