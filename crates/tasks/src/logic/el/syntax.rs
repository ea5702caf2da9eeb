//! Axioms in Manchester syntax, as JSON, and as OWL. Each format has the same ones, in the same order.

use std::io::{self, Write};

use hornpac_core::Rule;
use hornpac_formats::{Document, Format, Result, Sentence, printable};
use hornpac_ontology::{Axiom, Concept, Harm, Kind, Name, Naming, Ontology};
use itertools::Itertools;
use serde_json::{Value, json};

use super::El;
use super::suggestions::{Tally, Withheld};
use crate::logic::MOST_CASES;
use crate::runtime::{count, part_of, thousands};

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

    pub(super) fn show_axiom(&self, (left, right): &Axiom) -> String {
        let [left, right] = [left, right].map(|side| self.signature.show(side, Naming::Label));
        printable(&format!("{left} SubClassOf {right}")).into_owned()
    }

    pub(super) fn json_axiom(&self, (left, right): &Axiom) -> Value {
        let side = |side: &Concept| {
            side.conjuncts()
                .iter()
                .map(|part| self.signature.show(part, Naming::Short))
                .collect_vec()
        };
        json!({"premise": side(left), "conclusion": (*right != Concept::Nothing).then(|| side(right))})
    }

    fn show_tally(&self, Tally { support, exceptions }: &Tally) -> String {
        if exceptions.is_empty() {
            return count(*support, "individual");
        }
        let mut names = exceptions
            .iter()
            .take(MOST_CASES)
            .map(|&name| self.signature.show_name(name, Naming::Label));
        let share = part_of(*support, support + exceptions.len(), "individual");
        let mut text = format!("{share}, except {}", names.join(", "));
        if exceptions.len() > MOST_CASES {
            text += &format!(" and {} more", thousands(exceptions.len() - MOST_CASES));
        }
        printable(&text).into_owned()
    }

    /// The line for the rule at `place` of a result.
    fn line(&self, rule: &Rule, place: usize) -> String {
        let axiom = self.show_axiom(&self.axiom(rule));
        match self.tallies.get(place) {
            Some(tally) => format!("{axiom}  # {}", self.show_tally(tally)),
            None => axiom,
        }
    }

    fn write_heading(&self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        let note = |Withheld { axiom, harm, tally }: &Withheld| {
            let (name, state) = match *harm {
                Harm::Unsatisfiable(class) => (class, "unsatisfiable"),
                Harm::Contradictory(individual) => (individual, "contradictory"),
            };
            let (axiom, name) =
                (self.show_axiom(axiom), self.signature.show_name(name, Naming::Label));
            let tally = tally.iter().map(|tally| format!(" ({})", self.show_tally(tally))).join("");
            format!("withheld: {axiom}{tally} would make {name} {state}")
        };
        document.write_comments("#", self.withheld.iter().map(note), out)
    }

    pub(super) fn write_text(&self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        self.write_heading(document, out)?;
        for (place, rule) in document.rules.iter().enumerate() {
            writeln!(out, "{}", self.line(rule, place))?;
        }
        for Described { name, is, is_not } in self.individuals(Naming::Label) {
            let denied = is_not.iter().map(|concept| format!("not ({concept})"));
            let (name, types) = (
                self.signature.show_name(name, Naming::Label),
                is.into_iter().chain(denied).join(", "),
            );
            writeln!(out, "{}", printable(&format!("{name} Types: {types}")))?;
        }
        Ok(())
    }

    pub(super) fn write_json(&self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        let signature = &self.signature;
        let short = |name| signature.show_name(name, Naming::Short);
        let names = || signature.all(Kind::Class).chain(signature.all(Kind::Role));
        let labels = names().filter_map(|name| Some((short(name), signature.label(name)?)));
        let individual = |Described { name, is, is_not }| json!({"iri": signature.iri(name), "is": is, "is_not": is_not});
        let withheld = |Withheld { axiom, harm, tally }: &Withheld| {
            let mut object = self.json_tallied(axiom, tally.as_ref());
            match *harm {
                Harm::Unsatisfiable(class) => object["class"] = short(class).into(),
                Harm::Contradictory(individual) => {
                    object["individual"] = signature.short(individual).into();
                }
            }
            object
        };
        let fields = [
            (
                "attributes",
                self.attributes.iter().map(|own| signature.show(own, Naming::Short)).collect(),
            ),
            ("canonical_basis", json!(self.basis.map(|[all, _]| all))),
            ("beyond_background", json!(self.basis.map(|[_, beyond]| beyond))),
            ("iris", names().map(|name| (short(name), signature.iri(name))).collect()),
            ("labels", labels.collect()),
            ("individuals", self.individuals(Naming::Short).into_iter().map(individual).collect()),
            ("withheld", self.withheld.iter().map(withheld).collect()),
        ];
        let rule = |place: usize| {
            self.json_tallied(&self.axiom(&document.rules[place]), self.tallies.get(place))
        };
        document.write_json(fields, rule, out)
    }

    fn json_tallied(&self, axiom: &Axiom, tally: Option<&Tally>) -> Value {
        let mut object = self.json_axiom(axiom);
        object["support"] = json!(tally.map(|tally| tally.support));
        if let Some(tally) = tally.filter(|_| self.min_confidence.is_some()) {
            object["confidence"] = tally.confidence().into();
            object["exceptions"] =
                tally.exceptions.iter().map(|&name| self.signature.short(name)).collect();
        }
        object
    }

    /// Each axiom follows its line of text, as a comment.
    pub(super) fn write_owl(
        &self,
        document: &Document,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut ontology = self.answers.as_deref().cloned().unwrap_or_default();
        ontology.axioms = document.rules.iter().map(|rule| self.axiom(rule)).collect();
        let comment = |place: usize| self.line(&document.rules[place], place);
        self.write_heading(document, out)?;
        if format == Format::Turtle {
            self.signature.write_turtle(&ontology, &comment, out)
        } else {
            self.signature.write_functional(&ontology, &comment, out)
        }
    }

    fn individuals(&self, naming: Naming) -> Vec<Described> {
        let Some(Ontology { members, non_members, .. }) = self.answers.as_deref() else {
            return Vec::new();
        };
        let about = |list: &[(Name, Concept)], name: Name| {
            let own = list.iter().filter(|(individual, _)| *individual == name);
            own.map(|(_, concept)| self.signature.show(concept, naming)).collect()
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
