//! First-order rules as Datalog and as JSON.

use std::collections::HashSet;
use std::io::{self, Write};

use hornpac_core::Rule;
use hornpac_formats::{Format, Origin, Remark, printable};
use hornpac_relations::Predicate;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Datalog, DatalogRule};
use crate::domain::Tuples;
use crate::findings::{Ending, Findings, lacks, run_as_json, write_json};
use crate::words::floor;

const VARIABLES: [&str; 3] = ["X", "Y", "Z"];

impl Findings for Datalog {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => write_json(out, &self.json()?),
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

impl Datalog {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (predicates, vocabulary) =
            (self.atoms.predicates(), Tuples::vocabulary_of(&self.atoms).unquoted());
        let names = identifiers(predicates);
        let renamed = predicates
            .iter()
            .zip(&names)
            .filter(|(it, name)| it.iri.is_some() || it.name != **name);
        let open = self.open_questions().map(|rule| format!("open: {}", vocabulary.show(rule)));
        let comments = [format!("status: {}", self.status)]
            .into_iter()
            .chain(self.origin.as_ref().and_then(Origin::note))
            .chain(self.warnings.iter().map(|it| format!("warning: {it}")))
            .chain(
                renamed
                    .map(|(it, name)| format!("{name} is {}", it.iri.as_ref().unwrap_or(&it.name))),
            )
            .chain(open);
        for comment in comments {
            writeln!(out, "% {}", printable(&comment))?;
        }
        let fact = |predicate: usize, arguments: [&String; 2]| {
            let constants = arguments[..predicates[predicate].arity()]
                .iter()
                .map(|it| Value::from(&*printable(it)));
            format!("{}({}).", names[predicate], constants.format(","))
        };
        for DatalogRule { rule, support, confidence, missing_facts } in &self.rules {
            let text = if self.is_canonical {
                printable(&vocabulary.show(rule)).into()
            } else {
                self.clause(rule, &names)
            };
            match support.filter(|_| rule.conclusion().is_some()) {
                Some(support) if *confidence < 1.0 => {
                    writeln!(
                        out,
                        "{text}  % support {support}, confidence {}",
                        floor(*confidence)
                    )?;
                }
                Some(support) => writeln!(out, "{text}  % support {support}")?,
                None => writeln!(out, "{text}")?,
            }
            for pair in missing_facts.iter().flatten() {
                writeln!(out, "%   missing: {}", fact(self.head_predicate(rule), pair.each_ref()))?;
            }
        }
        let Some(graph) = &self.facts else { return Ok(()) };
        graph.facts().try_for_each(|(predicate, pair)| {
            writeln!(out, "{}", fact(predicate, pair.map(|it| &graph.individuals()[it])))
        })
    }

    fn clause(&self, rule: &Rule, names: &[String]) -> String {
        let atom = |number: usize| {
            let (predicate, arguments) = self.atoms.atom(number);
            let arguments = arguments[..self.atoms.predicates()[predicate].arity()]
                .iter()
                .map(|&it| VARIABLES[it]);
            format!("{}({})", names[predicate], arguments.format(","))
        };
        let pairs = self
            .atoms
            .variables_in(rule)
            .into_iter()
            .tuple_combinations()
            .filter(|_| self.atoms.is_distinct());
        let body = self.body(rule).map(atom).chain(
            pairs.map(|(a, b): (usize, usize)| format!("{} != {}", VARIABLES[a], VARIABLES[b])),
        );
        let head = rule.heads().flatten().map(|it| atom(it) + " ").join("");
        format!("{head}:- {}.", body.format(", "))
    }

    /// Those atoms first that have x, so that a path reads from x to y.
    fn body(&self, rule: &Rule) -> impl Iterator<Item = usize> {
        rule.premise()
            .iter()
            .copied()
            .sorted_by_key(|&it| self.atoms.atom(it).1.into_iter().sorted().collect_vec())
    }

    fn head_predicate(&self, rule: &Rule) -> usize {
        rule.heads().flatten().next().map_or(0, |head| self.atoms.atom(head).0)
    }

    fn open_questions(&self) -> impl Iterator<Item = &Rule> {
        self.run
            .iter()
            .flat_map(|it| &it.remarks)
            .filter_map(|it| if let Remark::Open(rule) = it { Some(rule) } else { None })
    }

    fn json(&self) -> io::Result<Value> {
        let predicates = self.atoms.predicates();
        let rule = |it: &DatalogRule| {
            let heads = it
                .rule
                .conclusion()
                .map(|heads| heads.iter().map(|&it| self.atoms.words(it)).collect_vec());
            let conclusion =
                if self.is_canonical { json!(heads) } else { json!(heads.map(|it| it.concat())) };
            let premise = self.body(&it.rule).map(|it| self.atoms.words(it)).collect_vec();
            let mut object = json!({"premise": premise, "conclusion": conclusion, "support": it.support, "confidence": it.confidence});
            if let Some(missing) = &it.missing_facts {
                let name = &predicates[self.head_predicate(&it.rule)].name;
                object["missing_facts"] = missing
                    .iter()
                    .map(|[subject, object]| json!([subject, name, object]))
                    .collect();
            }
            object
        };
        let mut object = run_as_json(self.run.as_ref(), &self.warnings)?;
        object["status"] = json!(self.status);
        if let Some(origin) = &self.origin {
            object["origin"] = origin.json();
        }
        object["distinct"] = json!(self.atoms.is_distinct());
        object["predicates"] = predicates
            .iter()
            .map(|it| json!({"name": it.name, "arity": it.arity(), "iri": it.iri}))
            .collect();
        object["rules"] = self.rules.iter().map(rule).collect();
        Ok(object)
    }
}

/// Different names that a Datalog engine takes: a small letter after any underscores, and then a word.
fn identifiers(predicates: &[Predicate]) -> Vec<String> {
    let plain = |name: &str| {
        let mut word: String =
            name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        match word.find(|c| c != '_').filter(|&it| word.as_bytes()[it].is_ascii_alphabetic()) {
            Some(first) => word[first..=first].make_ascii_lowercase(),
            None => word.insert_str(0, "p_"),
        }
        word
    };
    let is_fit = |name: &str| name != "not" && plain(name) == name;
    let mut taken: HashSet<String> = predicates
        .iter()
        .map(|it| it.name.clone())
        .filter(|it| is_fit(it))
        .chain(["not".into()])
        .collect();
    let identifier = |Predicate { name, .. }: &Predicate| {
        let mut choices = [plain(name)]
            .into_iter()
            .chain((2..).map(|number| format!("{}_{number}", plain(name))));
        if is_fit(name) {
            name.clone()
        } else {
            choices.find(|it| taken.insert(it.clone())).unwrap_or_default()
        }
    };
    predicates.iter().map(identifier).collect()
}
