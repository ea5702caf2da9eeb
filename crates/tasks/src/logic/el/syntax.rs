//! Axioms in Manchester syntax, as JSON, and as OWL.

use std::io::{self, Write};

use hornpac_core::Rule;
use hornpac_formats::{Document, Format, Result, Sentence, printable};
use hornpac_ontology::{Axiom, Concept, Kind, Name, Ontology};
use itertools::Itertools;
use serde_json::{Value, json};

use super::El;
use crate::runtime::count;

/// What a person has said about an individual.
struct Described {
    name: Name,
    is: Vec<String>,
    is_not: Vec<String>,
}

impl El {
    /// As a question has it, a side may be a list.
    pub(super) fn read_axiom(&self, Sentence { premise, conclusion }: &Sentence) -> Result<Axiom> {
        let side = |texts: &Vec<String>| {
            let parts = texts.iter().map(|text| self.signature.parse_list(text));
            parts.process_results(|parts| Concept::and(parts))
        };
        Ok((side(premise)?, conclusion.as_ref().map_or(Ok(Concept::Nothing), side)?))
    }

    pub(super) fn show_axiom(&self, rule: &Rule) -> String {
        let (left, right) = self.axiom(rule);
        let text =
            format!("{} SubClassOf {}", self.signature.show(&left), self.signature.show(&right));
        printable(&text).into_owned()
    }

    pub(super) fn json_axiom(&self, rule: &Rule) -> Value {
        let (left, right) = self.axiom(rule);
        let side = |side: &Concept| {
            side.conjuncts().iter().map(|part| self.signature.show(part)).collect_vec()
        };
        json!({"premise": side(&left), "conclusion": rule.conclusion().map(|_| side(&right))})
    }

    pub(super) fn write_text(&self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        document.write_comments("#", None, out)?;
        let mut hidden = 0;
        for (place, rule) in document.rules.iter().enumerate() {
            match document.support(place) {
                _ if rule.conclusion().is_none() && !self.disjointness => hidden += 1,
                Some(support) => {
                    writeln!(out, "{}  # {}", self.show_axiom(rule), count(support, "individual"))?;
                }
                None => writeln!(out, "{}", self.show_axiom(rule))?,
            }
        }
        for Described { name, is, is_not } in self.individuals() {
            let denied = is_not.iter().map(|concept| format!("not ({concept})"));
            let line = format!(
                "{} Types: {}",
                self.signature.show_name(name),
                is.into_iter().chain(denied).join(", ")
            );
            writeln!(out, "{}", printable(&line))?;
        }
        if hidden > 0 {
            writeln!(
                out,
                "# --disjointness lists {} with no individual",
                count(hidden, "more axiom")
            )?;
        }
        Ok(())
    }

    pub(super) fn write_json(&self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        let signature = &self.signature;
        let names = signature.all(Kind::Class).chain(signature.all(Kind::Role));
        let individual = |Described { name, is, is_not }| json!({"iri": signature.iri(name), "is": is, "is_not": is_not});
        let fields = [
            ("attributes", document.vocabulary.names().take(self.attributes.len()).collect()),
            ("canonical_basis", json!(self.basis.map(|[all, _]| all))),
            ("beyond_background", json!(self.basis.map(|[_, beyond]| beyond))),
            ("iris", names.map(|name| (signature.show_name(name), signature.iri(name))).collect()),
            ("individuals", self.individuals().into_iter().map(individual).collect()),
        ];
        let rule = |place: usize| {
            let mut object = self.json_axiom(&document.rules[place]);
            object["support"] = json!(document.support(place));
            object
        };
        document.write_json(fields, rule, out)
    }

    pub(super) fn write_owl(
        &self,
        document: &Document,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut ontology = self.answers.as_deref().cloned().unwrap_or_default();
        ontology.axioms = document.rules.iter().map(|rule| self.axiom(rule)).collect();
        document.write_comments("#", None, out)?;
        if format == Format::Turtle {
            self.signature.write_turtle(&ontology, out)
        } else {
            self.signature.write_functional(&ontology, out)
        }
    }

    fn individuals(&self) -> Vec<Described> {
        let Some(Ontology { members, non_members, .. }) = self.answers.as_deref() else {
            return Vec::new();
        };
        let about = |list: &[(Name, Concept)], name: Name| {
            let own = list.iter().filter(|(individual, _)| *individual == name);
            own.map(|(_, concept)| self.signature.show(concept)).collect()
        };
        let names = members.iter().map(|&(name, _)| name).unique();
        names
            .map(|name| Described {
                name,
                is: about(members, name),
                is_not: about(non_members, name),
            })
            .collect()
    }
}
