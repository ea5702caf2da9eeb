//! Writing inclusions and class assertions in the functional syntax and in Turtle.

use std::collections::BTreeSet;
use std::io::{self, Write};

use hornpac_formats::namespace::{OWL, RDFS};
use itertools::Itertools;

use crate::{Concept, Name, Ontology, Signature};

type Comments<'a> = &'a dyn Fn(usize) -> String;

impl Signature {
    /// Writes the inclusions and class assertions of `ontology` in the functional syntax, one on each line.
    /// Each inclusion follows the comment that is at its place in `comments`.
    pub fn write_functional(
        &self,
        ontology: &Ontology,
        comments: Comments<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(out, "Prefix(owl:=<{OWL}>)\nOntology(")?;
        for (kind, name) in declarations(ontology) {
            writeln!(out, "Declaration({kind}(<{}>))", self.iri(name))?;
        }
        for (place, (left, right)) in ontology.axioms.iter().enumerate() {
            writeln!(out, "# {}", comments(place))?;
            writeln!(out, "SubClassOf({} {})", self.functional(left), self.functional(right))?;
        }
        for (individual, concept) in &ontology.members {
            writeln!(
                out,
                "ClassAssertion({} <{}>)",
                self.functional(concept),
                self.iri(*individual)
            )?;
        }
        for (individual, concept) in &ontology.non_members {
            writeln!(
                out,
                "ClassAssertion(ObjectComplementOf({}) <{}>)",
                self.functional(concept),
                self.iri(*individual)
            )?;
        }
        writeln!(out, ")")
    }

    /// Writes the same in Turtle.
    pub fn write_turtle(
        &self,
        ontology: &Ontology,
        comments: Comments<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(out, "@prefix owl: <{OWL}> .\n@prefix rdfs: <{RDFS}> .\n[] a owl:Ontology .")?;
        for (kind, name) in declarations(ontology) {
            writeln!(out, "<{}> a owl:{kind} .", self.iri(name))?;
        }
        for (place, (left, right)) in ontology.axioms.iter().enumerate() {
            writeln!(out, "# {}", comments(place))?;
            writeln!(out, "{} rdfs:subClassOf {} .", self.turtle(left), self.turtle(right))?;
        }
        for (individual, concept) in &ontology.members {
            writeln!(out, "<{}> a {} .", self.iri(*individual), self.turtle(concept))?;
        }
        for (individual, concept) in &ontology.non_members {
            writeln!(
                out,
                "<{}> a [ a owl:Class ; owl:complementOf {} ] .",
                self.iri(*individual),
                self.turtle(concept)
            )?;
        }
        Ok(())
    }

    fn functional(&self, concept: &Concept) -> String {
        match concept {
            Concept::Nothing => "owl:Nothing".into(),
            Concept::Class(name) => format!("<{}>", self.iri(*name)),
            Concept::Individual(name) => format!("ObjectOneOf(<{}>)", self.iri(*name)),
            Concept::Exists(role, filler) => {
                format!("ObjectSomeValuesFrom(<{}> {})", self.iri(*role), self.functional(filler))
            }
            Concept::And(parts) if parts.is_empty() => "owl:Thing".into(),
            Concept::And(parts) => format!(
                "ObjectIntersectionOf({})",
                parts.iter().map(|part| self.functional(part)).format(" ")
            ),
        }
    }

    fn turtle(&self, concept: &Concept) -> String {
        match concept {
            Concept::Exists(role, filler) => format!(
                "[ a owl:Restriction ; owl:onProperty <{}> ; owl:someValuesFrom {} ]",
                self.iri(*role),
                self.turtle(filler)
            ),
            Concept::And(parts) if !parts.is_empty() => format!(
                "[ a owl:Class ; owl:intersectionOf ( {} ) ]",
                parts.iter().map(|part| self.turtle(part)).format(" ")
            ),
            Concept::Individual(name) => {
                format!("[ a owl:Class ; owl:oneOf ( <{}> ) ]", self.iri(*name))
            }
            name => self.functional(name),
        }
    }
}

fn declarations(ontology: &Ontology) -> BTreeSet<(&'static str, Name)> {
    let assertions = || ontology.members.iter().chain(&ontology.non_members);
    let mut found: BTreeSet<_> =
        assertions().map(|&(individual, _)| ("NamedIndividual", individual)).collect();
    let mut pending = ontology
        .axioms
        .iter()
        .flat_map(|(left, right)| [left, right])
        .chain(assertions().map(|(_, concept)| concept))
        .collect_vec();
    while let Some(concept) = pending.pop() {
        match concept {
            Concept::Nothing => {}
            Concept::Class(name) => drop(found.insert(("Class", *name))),
            Concept::Individual(name) => drop(found.insert(("NamedIndividual", *name))),
            Concept::Exists(role, filler) => {
                found.insert(("ObjectProperty", *role));
                pending.push(filler);
            }
            Concept::And(parts) => pending.extend(parts),
        }
    }
    found
}
