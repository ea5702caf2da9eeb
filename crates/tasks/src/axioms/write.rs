//! Axioms in Manchester syntax, as JSON, and as OWL.

use std::io::{self, Write};

use hornpac_formats::{Format, Remark, printable};
use hornpac_ontology::{Concept, Kind, Name};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Axioms;
use crate::findings::{Ending, Findings, lacks, run_as_json, write_json, write_warnings};
use crate::rules::summary;
use crate::words::count;

impl Findings for Axioms {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_comments(out).and_then(|()| self.write_text(out)),
            Format::Json => write_json(out, &self.json()?),
            Format::Functional => self
                .write_comments(out)
                .and_then(|()| self.signature.write_functional(&self.ontology, out)),
            Format::Turtle => self
                .write_comments(out)
                .and_then(|()| self.signature.write_turtle(&self.ontology, out)),
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        self.ending
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn summary(&self) -> Vec<String> {
        self.summary.clone()
    }
}

impl Axioms {
    fn write_comments(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "# status: {}", summary::status(&self.run.status))?;
        if let Some(note) = self.run.origin.as_ref().and_then(hornpac_formats::Origin::note) {
            writeln!(out, "# {}", printable(&note))?;
        }
        write_warnings(out, &self.warnings)?;
        let open = self.run.remarks.iter().flat_map(|it: &Remark| it.lines(&self.run.vocabulary));
        open.into_iter().try_for_each(|line| writeln!(out, "# {}", printable(&line)))
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (show, mut hidden) = (|it| printable(&self.signature.show(it)).into_owned(), 0);
        for (place, (left, right)) in self.ontology.axioms.iter().enumerate() {
            if *right == Concept::Nothing && !self.shows_disjointness {
                hidden += 1;
                continue;
            }
            let support =
                self.supports.as_ref().map(|it| format!("  # {}", count(it[place], "individual")));
            writeln!(
                out,
                "{} SubClassOf {}{}",
                show(left),
                show(right),
                support.unwrap_or_default()
            )?;
        }
        for (individual, is, is_not) in self.individuals() {
            let types =
                is.into_iter().chain(is_not.into_iter().map(|it| format!("not ({it})"))).join(", ");
            writeln!(
                out,
                "{}",
                printable(&format!("{} Types: {types}", self.signature.show_name(individual)))
            )?;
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

    /// Each individual, with what it is and what it is not.
    fn individuals(&self) -> impl Iterator<Item = (Name, Vec<String>, Vec<String>)> {
        let about = |list: &[(Name, Concept)], name| {
            list.iter().filter(|it| it.0 == name).map(|it| self.signature.show(&it.1)).collect()
        };
        let names = self.ontology.members.iter().map(|it| it.0).unique();
        names.map(move |name| {
            (name, about(&self.ontology.members, name), about(&self.ontology.non_members, name))
        })
    }

    fn json(&self) -> io::Result<Value> {
        let side = |concept: &Concept| {
            concept.conjuncts().iter().map(|it| self.signature.show(it)).collect_vec()
        };
        let rule = |(place, (left, right)): (usize, &(Concept, Concept))| {
            let conclusion = (*right != Concept::Nothing).then(|| side(right));
            json!({"premise": side(left), "conclusion": conclusion, "support": self.supports.as_ref().map(|it| it[place])})
        };
        let mut object = run_as_json(Some(&self.run), &self.warnings)?;
        if let Some(origin) = &self.run.origin {
            object["origin"] = origin.json();
        }
        object["attributes"] = self.run.vocabulary.names().collect();
        object["canonical_basis"] = json!(self.basis.map(|it| it[0]));
        object["beyond_background"] = json!(self.basis.map(|it| it[1]));
        let names = self.signature.all(Kind::Class).chain(self.signature.all(Kind::Role));
        object["iris"] =
            names.map(|it| (self.signature.show_name(it), self.signature.iri(it))).collect();
        object["rules"] = self.ontology.axioms.iter().enumerate().map(rule).collect();
        object["individuals"] = self.individuals().map(|(name, is, is_not)| json!({"iri": self.signature.iri(name), "is": is, "is_not": is_not})).collect();
        Ok(object)
    }
}
