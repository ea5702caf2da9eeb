//! Datalog as text and as JSON.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use hornpac_core::Rule;
use hornpac_formats::{
    Dialect, Document, Error, Result, Sentence, Vocabulary, cell, excerpt, floor, printable,
    short_names,
};
use hornpac_relations::{Atoms, Predicate};
use itertools::Itertools;
use serde_json::{Value, json};

use super::FirstOrder;

pub(super) const VARIABLES: [&str; 3] = ["X", "Y", "Z"];

impl FirstOrder {
    pub(super) fn write_text(&self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        let (predicates, names) = (self.atoms.predicates(), self.identifiers());
        let renamed = predicates.iter().zip(&names).filter(|(own, name)| full_name(own) != *name);
        document.write_comments(
            "%",
            renamed.map(|(own, name)| format!("{name} is {}", full_name(own))),
            out,
        )?;
        let atoms = self.readable_atoms(&names);
        for (place, rule) in document.rules.iter().enumerate() {
            if self.is_datalog {
                write!(out, "{}", self.clause(rule, &names))?;
            } else {
                write!(out, "{}", atoms.show(rule))?;
            }
            if let Some(support) = document.support(place).filter(|_| rule.conclusion().is_some()) {
                write!(out, "  % support {support}")?;
            }
            if let Some(&confidence) = document.confidences.get(place).filter(|&&share| share < 1.0)
            {
                write!(out, ", confidence {}", floor(confidence))?;
            }
            writeln!(out)?;
            for &pair in self.missing.get(place).into_iter().flatten() {
                writeln!(
                    out,
                    "%   missing: {}",
                    self.fact(self.head_predicate(rule), pair, &names)
                )?;
            }
        }
        self.listed_facts().try_for_each(|fact| writeln!(out, "{fact}"))
    }

    /// The atoms as the canonical basis shows them. A name that would not read back gives way to its identifier.
    fn readable_atoms(&self, identifiers: &[String]) -> Vocabulary {
        let atom = |number: usize| {
            let (predicate, _) = self.atoms.atom(number);
            let words = self.atoms.words(number);
            let name =
                if Dialect::is_notation(words[0]) { &identifiers[predicate] } else { words[0] };
            format!("{name}({})", words[1..].join(","))
        };
        Vocabulary::of((0..self.atoms.len()).map(atom)).unquoted()
    }

    /// The facts that follow the rules in text.
    pub(super) fn listed_facts(&self) -> impl Iterator<Item = String> {
        let names = self.identifiers();
        let facts = self.graph.iter().filter(|_| self.facts).flat_map(|graph| graph.facts());
        facts.map(move |(predicate, pair)| self.fact(predicate, pair, &names))
    }

    fn fact(&self, predicate: usize, pair: [usize; 2], names: &[String]) -> String {
        let arguments = &pair[..self.atoms.predicates()[predicate].arity()];
        let quoted = arguments.iter().map(|&own| Value::from(printable(self.individual(own))));
        format!("{}({}).", names[predicate], quoted.format(","))
    }

    pub(super) fn write_json(&self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        let predicates = self.atoms.predicates();
        let described =
            |own: &Predicate| json!({"name": own.name, "arity": own.arity(), "iri": own.iri});
        let fields = [
            ("distinct", json!(self.atoms.is_distinct())),
            ("predicates", predicates.iter().map(described).collect()),
        ];
        let rule = |place: usize| {
            let mut object = self.json_rule(&document.rules[place], self.is_datalog);
            object["support"] = json!(document.support(place));
            object["confidence"] = json!(document.confidences.get(place).unwrap_or(&1.0));
            if let Some(pairs) = self.missing.get(place) {
                let name = &predicates[self.head_predicate(&document.rules[place])].name;
                let triple =
                    |&[a, b]: &[usize; 2]| json!([self.individual(a), name, self.individual(b)]);
                object["missing_facts"] = pairs.iter().map(triple).collect();
            }
            object
        };
        document.write_json(fields, rule, out)
    }

    /// The last column has each rule as text does, and is the one that is read back.
    pub(super) fn write_csv(&self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        let (names, has_missing) = (self.identifiers(), !self.missing.is_empty());
        let (atoms, mut columns) =
            (self.readable_atoms(&names), vec!["premise", "conclusion", "support", "confidence"]);
        if has_missing {
            columns.push("missing_facts");
        }
        out.write_all(&cell::row(columns.into_iter().chain([Dialect::DATALOG_COLUMN])))?;
        for (place, rule) in document.rules.iter().enumerate() {
            let heads = rule
                .conclusion()
                .map(|heads| heads.iter().map(|&head| self.show_atom(head, &names)).join(", "));
            let mut cells = vec![
                self.show_body(rule, &names),
                heads.unwrap_or_else(|| "false".into()),
                document.support(place).map(|support| support.to_string()).unwrap_or_default(),
                document.confidences.get(place).unwrap_or(&1.0).to_string(),
            ];
            if has_missing {
                let pairs = self.missing.get(place).into_iter().flatten();
                cells.push(
                    pairs.map(|&pair| self.fact(self.head_predicate(rule), pair, &names)).join(" "),
                );
            }
            cells.push(if self.is_datalog { self.clause(rule, &names) } else { atoms.show(rule) });
            out.write_all(&cell::row(cells.iter().map(|text| cell::escape(text))))?;
        }
        Ok(())
    }

    /// The conclusion of a clause is one atom, and else a list of them.
    pub(super) fn json_rule(&self, rule: &Rule, is_clause: bool) -> Value {
        let words = |atom: usize| self.atoms.words(atom);
        let heads = rule.conclusion().map(|heads| heads.iter().copied().map(words).collect_vec());
        let conclusion =
            if is_clause { json!(heads.map(|heads| heads.concat())) } else { json!(heads) };
        let mut object =
            json!({"premise": self.body(rule).map(words).collect_vec(), "conclusion": conclusion});
        if let Some(head) = self.loopless_head(rule) {
            object["unequal"] = json!(words(head)[1..]);
        }
        object
    }

    pub(super) fn clause(&self, rule: &Rule, names: &[String]) -> String {
        let head = rule.heads().flatten().map(|head| self.show_atom(head, names) + " ").join("");
        format!("{head}:- {}.", self.show_body(rule, names))
    }

    fn show_atom(&self, number: usize, names: &[String]) -> String {
        let (predicate, arguments) = self.atoms.atom(number);
        let arguments = &arguments[..self.atoms.predicates()[predicate].arity()];
        format!("{}({})", names[predicate], arguments.iter().map(|&own| VARIABLES[own]).format(","))
    }

    fn show_body(&self, rule: &Rule, names: &[String]) -> String {
        let different = match self.loopless_head(rule) {
            _ if self.atoms.is_distinct() => self.atoms.variables_in(rule),
            Some(head) => self.atoms.atom(head).1.into(),
            None => Vec::new(),
        };
        let pairs = different.into_iter().map(|own| VARIABLES[own]).tuple_combinations();
        let atoms = self.body(rule).map(|atom| self.show_atom(atom, names));
        atoms.chain(pairs.map(|(a, b)| format!("{a} != {b}"))).join(", ")
    }

    fn loopless_head(&self, rule: &Rule) -> Option<usize> {
        rule.heads().flatten().next().filter(|_| self.loopless.contains(rule))
    }

    /// Whether some rules say that all their variables stand for different individuals.
    pub(crate) fn are_distinct(sentences: &[(usize, Sentence)]) -> bool {
        let sizes = sentences.iter().map(|(_, Sentence { premise, conclusion })| {
            let all =
                premise.iter().chain(conclusion.iter().flatten()).flat_map(|text| items(text));
            let variables =
                all.clone().filter_map(name_and_arguments).flat_map(|(_, words)| words).unique();
            (
                variables.array_combinations::<2>().count(),
                all.filter(|item| is_inequality(item)).count(),
            )
        });
        let sizes = sizes.collect_vec();
        sizes.iter().any(|&(_, inequalities)| inequalities > 0)
            && sizes.iter().all(|(pairs, inequalities)| inequalities >= pairs)
    }

    /// Those atoms first that have x, so that a path reads from x to y.
    fn body(&self, rule: &Rule) -> impl Iterator<Item = usize> {
        rule.premise().iter().copied().sorted_by_key(|&atom| {
            let (_, [a, b]) = self.atoms.atom(atom);
            [a.min(b), a.max(b)]
        })
    }

    fn head_predicate(&self, rule: &Rule) -> usize {
        let (predicate, _) = self.atoms.atom(rule.heads().flatten().next().unwrap_or_default());
        predicate
    }

    fn individual(&self, place: usize) -> &str {
        self.graph.as_ref().map_or("", |graph| &graph.individuals()[place])
    }

    /// Different names that an engine takes: a small letter after any underscores, and then a word.
    pub(super) fn identifiers(&self) -> Vec<String> {
        let names = self.atoms.predicates().iter().map(|predicate| &predicate.name);
        let is_fit = |name: &String| name != "not" && plain(name) == *name;
        let mut taken: HashSet<String> =
            names.clone().filter(|name| is_fit(name)).cloned().collect();
        taken.insert("not".into());
        let mut fresh = |name: &str| {
            let numbered = (2..).map(|number| format!("{}_{number}", plain(name)));
            [plain(name)].into_iter().chain(numbered).find(|choice| taken.insert(choice.clone()))
        };
        names
            .filter_map(|name| if is_fit(name) { Some(name.clone()) } else { fresh(name) })
            .collect()
    }

    /// A reader of rules whose file may give `full_names` for its identifiers.
    pub(super) fn reader(&self, full_names: &[(String, String)]) -> Reader<'_> {
        let predicates = self.atoms.predicates();
        let mut places = HashMap::new();
        for (place, (own, identifier)) in predicates.iter().zip(self.identifiers()).enumerate() {
            places.insert((identifier, own.arity()), place);
            places.insert((own.name.clone(), own.arity()), place);
        }
        let mut defined = HashMap::new();
        for (identifier, full) in full_names {
            let short = short_names([full.as_str()])[0];
            // Any other comment with an `is` in it is prose.
            let unnumbered = identifier.rsplit_once('_').map_or("", |(stem, _)| stem);
            let is_made_from = |name: &str| {
                identifier == name || [identifier, unnumbered].contains(&&*plain(name))
            };
            if !is_made_from(full) && !is_made_from(short) {
                continue;
            }
            // This graph may have the same identifier for another predicate.
            defined.insert(identifier.clone(), full.clone());
            for arity in [1, 2] {
                let called = |name: &str, of: fn(&Predicate) -> &String| {
                    predicates.iter().position(|own| {
                        own.arity() == arity && printable(of(own)) == printable(name)
                    })
                };
                let place = called(full, full_name)
                    .or_else(|| called(short, full_name))
                    .or_else(|| called(full, |own| &own.name));
                match place {
                    Some(place) => places.insert((identifier.clone(), arity), place),
                    None => places.remove(&(identifier.clone(), arity)),
                };
            }
        }
        Reader { atoms: &self.atoms, places, full_names: defined }
    }
}

fn full_name(predicate: &Predicate) -> &String {
    predicate.iri.as_ref().unwrap_or(&predicate.name)
}

fn plain(name: &str) -> String {
    let mut word = name.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_");
    match word
        .find(|sign| sign != '_')
        .filter(|&first| word.as_bytes()[first].is_ascii_alphabetic())
    {
        Some(first) => word[first..=first].make_ascii_lowercase(),
        None => word.insert_str(0, "p_"),
    }
    word
}

pub(super) struct Reader<'a> {
    atoms: &'a Atoms,
    /// The place of each predicate, by its names and its arity.
    places: HashMap<(String, usize), usize>,
    full_names: HashMap<String, String>,
}

impl Reader<'_> {
    /// The rules, and those of them in which just the variables of the head differ.
    pub(super) fn rules(
        &self,
        sentences: &[(usize, Sentence)],
    ) -> Result<(Vec<Rule>, HashSet<Rule>)> {
        let (mut rules, mut loopless, mut others) = (Vec::new(), HashSet::new(), HashSet::new());
        let are_distinct = FirstOrder::are_distinct(sentences);
        for (line, sentence) in sentences {
            let (rule, differing) = self.rule(sentence).map_err(|error| error.on_line(*line))?;
            let pairs =
                self.atoms.variables_in(&rule).into_iter().array_combinations::<2>().count();
            let head =
                rule.heads().exactly_one().ok().flatten().map(|head| self.atoms.atom(head).1);
            let is_of_head =
                |pair: &Vec<usize>| head.is_some_and(|[a, b]| *pair == [a.min(b), a.max(b)]);
            if differing.len() == if are_distinct { pairs } else { 0 } {
                others.insert(rule.clone());
            } else if !are_distinct && differing.iter().all(is_of_head) {
                loopless.insert(rule.clone());
            } else {
                let cause = "`!=` must stand between all variables of all rules, or between those of a head";
                return Err(Error::new(cause).on_line(*line));
            }
            rules.push(rule);
        }
        Ok((rules, &loopless - &others))
    }

    /// The rule, and the pairs of its variables that are said to differ.
    pub(super) fn rule(
        &self,
        Sentence { premise, conclusion }: &Sentence,
    ) -> Result<(Rule, HashSet<Vec<usize>>)> {
        let side = |texts: &Vec<String>| -> Result<Vec<usize>> {
            let items = texts.iter().flat_map(|text| self.items(text));
            items.filter(|item| !is_inequality(item)).map(|item| self.atom(item)).collect()
        };
        let rule =
            Rule::with_conclusion(side(premise)?, conclusion.as_ref().map(side).transpose()?);
        let texts = premise.iter().chain(conclusion.iter().flatten());
        let words = texts
            .flat_map(|text| self.items(text))
            .filter_map(name_and_arguments)
            .flat_map(|(_, words)| words);
        if !words.map(|word| VARIABLES.contains(&word)).all_equal() {
            return Err(Error::new(
                "a small letter beside capitals is a constant, and rules have none",
            ));
        }
        let inequalities = |texts: &'_ [String]| {
            texts
                .iter()
                .flat_map(|text| self.items(text))
                .filter(|item| is_inequality(item))
                .map(str::to_owned)
                .collect_vec()
        };
        if !inequalities(conclusion.as_deref().unwrap_or_default()).is_empty() {
            return Err(Error::new("`!=` cannot be a conclusion"));
        }
        let pairs: HashSet<_> =
            inequalities(premise).iter().map(|item| self.differing(item, &rule)).try_collect()?;
        Ok((rule, pairs))
    }

    /// JSON has one atom in each text, whatever its name holds.
    fn items<'t>(&self, text: &'t str) -> Vec<&'t str> {
        if self.atom(text).is_ok() { vec![text] } else { items(text).collect() }
    }

    /// The two variables of an inequality.
    fn differing(&self, text: &str, rule: &Rule) -> Result<Vec<usize>> {
        let pair: Vec<usize> = text.split("!=").map(|word| self.variable(word)).try_collect()?;
        let mut known = self.atoms.variables_in(rule);
        known.retain(|variable| pair.contains(variable));
        if (pair.len(), known.len()) != (2, 2) {
            return Err(Error::new(format!(
                "expected two variables of the rule in {}",
                excerpt(text)
            )));
        }
        Ok(known)
    }

    fn variable(&self, word: &str) -> Result<usize> {
        let known = &VARIABLES[..self.atoms.variables()];
        let place = known.iter().position(|own| own.eq_ignore_ascii_case(word.trim()));
        place.ok_or_else(|| {
            Error::new(format!(
                "{} is none of the variables {}",
                excerpt(word.trim()),
                known.join(", ")
            ))
        })
    }

    fn atom(&self, text: &str) -> Result<usize> {
        let expected =
            || Error::new(format!("expected an atom such as parent(X,Y), found {}", excerpt(text)));
        let (name, words) = name_and_arguments(text).ok_or_else(expected)?;
        let arguments: Vec<usize> = words.map(|word| self.variable(word)).try_collect()?;
        let arity = arguments.len();
        let unknown = || {
            let full = self.full_names.get(name).map_or(name, String::as_str);
            Error::new(format!("no predicate is called {}", excerpt(&format!("{full}/{arity}"))))
        };
        let predicate = self.places.get(&(name.into(), arity)).ok_or_else(unknown)?;
        Ok(self.atoms.number((*predicate, [arguments[0], arguments[arity - 1]])))
    }
}

fn name_and_arguments(atom: &str) -> Option<(&str, impl Iterator<Item = &str> + Clone)> {
    let (name, list) = atom.strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim(), list.split(',').map(str::trim)))
}

fn is_inequality(item: &str) -> bool {
    item.contains("!=") && !item.ends_with(')')
}

/// Splits at each comma or `&` that follows an atom or an inequality. A predicate's name may hold others.
fn items(side: &str) -> impl Iterator<Item = &str> + Clone {
    let mut start = 0;
    let ends = side.match_indices([',', '&', '∧']).chain([(side.len(), "")]);
    ends.filter_map(move |(end, joint)| {
        let item = side[start..end].trim();
        let is_whole = end == side.len() || item.ends_with(')') || is_inequality(item);
        start = if is_whole { end + joint.len() } else { start };
        (is_whole && !item.is_empty()).then_some(item)
    })
}
