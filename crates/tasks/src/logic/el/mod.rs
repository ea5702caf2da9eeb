//! Variables that are class expressions, and rules that are inclusions of the description logic EL⊥.

mod completion;
mod suggestions;
mod syntax;

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use hornpac_core::{Cancel, Form, Rule, Status};
use hornpac_expert::{Expert, Journal, Knowledge, Meaning, Objection, Reply};
use hornpac_formats::{Dialect, Document, Format, LeftOut, Source, Vocabulary, printable};
use hornpac_ontology::{
    Attributes, Axiom, Concept, Interpretation, Naming, Ontology, Reasoner, Signature,
};
use hornpac_table::Table;
use itertools::Itertools;
use serde_json::Value;
use suggestions::{Tally, Withheld};

use super::{Breach, Logic, MOST_CASES, Stated};
use crate::runtime::{Context, Result, count, percent, require, thousands};

/// What tells whether an inclusion holds.
#[derive(Clone, Debug, Default)]
pub(crate) enum Evidence {
    /// A person, who has yet to be asked.
    #[default]
    Person,
    /// Individuals, of which all is known. They are a model of the `whole` input.
    Data { data: Arc<Interpretation>, whole: Arc<Ontology> },
    /// An ontology that must entail it.
    Entailment(Arc<Ontology>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct El {
    pub(crate) signature: Signature,
    /// What is known beforehand.
    pub(crate) start: Arc<Ontology>,
    pub(crate) evidence: Evidence,
    /// The variables of the input.
    pub(crate) attributes: Vec<Concept>,
    /// How those were chosen, in words.
    pub(crate) choice: String,
    /// What they are made of, if every valid inclusion over that is to follow.
    pub(crate) complete: Option<Attributes>,
    /// Whether axioms that no individual meets are wanted.
    pub(crate) disjointness: bool,
    /// The least confidence of an axiom with exceptions, if those are wanted.
    pub(crate) min_confidence: Option<f64>,
    /// What the reasoner does not understand of its ontologies.
    pub(crate) left_out: LeftOut,
    /// The variables after the attributes. A pruned axiom can have other parts than those.
    pub(crate) further: Vec<Concept>,
    /// The axioms that a person has accepted, and the individuals that they have named.
    pub(crate) answers: Option<Arc<Ontology>>,
    /// The sizes of the canonical basis, and of what it adds to subsumption between the attributes.
    pub(crate) basis: Option<[usize; 2]>,
    /// For each rule of a result from data, what that says about it.
    pub(crate) tallies: Vec<Tally>,
    pub(crate) withheld: Vec<Withheld>,
}

/// Why an ontology is inconsistent, if `culprit` is impossible.
pub(crate) fn contradiction_in_words(culprit: &Concept, signature: &Signature) -> String {
    match culprit {
        Concept::Individual(name) => {
            format!("what is said about {} cannot all be true", printable(signature.short(*name)))
        }
        _ => "nothing can exist".into(),
    }
}

impl El {
    /// Its variables, by the names that files store.
    pub(crate) fn names(&self) -> Vocabulary {
        Vocabulary::of(self.shown(Naming::Stored))
    }

    fn shown(&self, naming: Naming) -> Vec<String> {
        let concepts = self.attributes.iter().chain(&self.further);
        concepts.map(|concept| self.signature.show(concept, naming)).collect()
    }

    /// A copy of its individuals, if they are its evidence.
    pub(crate) fn data(&self) -> Option<Interpretation> {
        match &self.evidence {
            Evidence::Data { data, .. } => Some(Interpretation::clone(data)),
            _ => None,
        }
    }

    /// The contradiction in words, if there is one.
    fn contradiction(&self, reasoner: &mut Reasoner) -> hornpac_core::Result<Option<String>> {
        let culprit = reasoner.contradiction()?;
        Ok(culprit.map(|culprit| contradiction_in_words(&culprit, &self.signature)))
    }

    /// The limits of the search.
    fn scope(&self, document: &Document) -> String {
        let attributes = count(self.attributes.len(), "attribute");
        let mut parts = vec![format!("EL axioms over {attributes}"), self.choice.clone()];
        if !self.disjointness && document.status != Status::Exact {
            parts.push("whose left side has an individual".into());
        }
        if self.start.size() > 0 {
            parts.push("beyond what --ontology entails".into());
        }
        if !self.withheld.is_empty() {
            parts.push("but for what needs a withheld axiom".into());
        }
        if let Some(share) = self.min_confidence {
            parts.push(format!("and near misses of confidence {} or more", percent(share)));
        }
        parts.join(", ")
    }

    fn axiom(&self, rule: &Rule) -> Axiom {
        (
            self.side(rule.premise()),
            rule.conclusion().map_or(Concept::Nothing, |heads| self.side(heads)),
        )
    }

    fn side(&self, variables: &[usize]) -> Concept {
        let concept = |&variable: &usize| {
            let further = || &self.further[variable - self.attributes.len()];
            self.attributes.get(variable).unwrap_or_else(further).clone()
        };
        Concept::and(variables.iter().map(concept))
    }

    /// The rules that stand for `axioms`. A part that no variable has becomes a further one.
    fn rules(&mut self, axioms: Vec<Axiom>) -> Vec<Rule> {
        let known = self.attributes.iter().chain(&self.further).cloned();
        let mut variables: HashMap<Concept, usize> = known.zip(0..).collect();
        let mut variable = |part: &Concept| {
            *variables.entry(part.clone()).or_insert_with(|| {
                self.further.push(part.clone());
                self.attributes.len() + self.further.len() - 1
            })
        };
        let mut side = |side: &Concept| side.conjuncts().iter().map(&mut variable).collect_vec();
        let rule = |(left, right): Axiom| {
            Rule::with_conclusion(side(&left), (right != Concept::Nothing).then(|| side(&right)))
        };
        axioms.into_iter().map(rule).collect()
    }

    fn breach(&self, data: &mut Interpretation, (left, right): &Axiom) -> Option<Breach> {
        if data.holds(left, right) {
            return None;
        }
        let name = |individual| self.signature.short(individual).to_owned();
        let individuals = data.exceptions(left, right).into_iter().map(name).collect_vec();
        let mut cases = individuals.iter().take(MOST_CASES).cloned().collect_vec();
        if cases.is_empty() {
            cases.push("an individual without a name, which the ontology demands".into());
        }
        Some(Breach { has_more: individuals.len() > MOST_CASES, cases, individuals })
    }
}

impl Logic for El {
    fn vocabulary(&self) -> Option<Vocabulary> {
        Some(self.names().unquoted())
    }

    fn formats(&self) -> &'static [Format] {
        Format::AXIOMS
    }

    fn noun(&self) -> &'static str {
        "axiom"
    }

    fn show(&self, rule: &Rule, _: &Vocabulary) -> String {
        self.show_axiom(&self.axiom(rule))
    }

    fn json(&self, rule: &Rule, _: &Vocabulary) -> Value {
        self.json_axiom(&self.axiom(rule))
    }

    fn write(&self, document: &Document, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(document, out),
            Format::Json => self.write_json(document, out),
            _ => self.write_owl(document, format, out),
        }
    }

    fn parse(&self, text: &str, _: &Vocabulary) -> Result<Vec<Rule>> {
        let sentence =
            Dialect::Manchester.sentence(text, &|name| self.signature.has_class(name))?;
        let (left, right) = self.read_axiom(&sentence)?;
        let attributes = |side: &Concept| {
            let is_part =
                |own: &Concept| own.conjuncts().iter().all(|part| side.conjuncts().contains(part));
            self.attributes.iter().positions(is_part).collect_vec()
        };
        let conclusion = (right != Concept::Nothing).then(|| attributes(&right));
        let rule = Rule::with_conclusion(attributes(&left), conclusion);
        let (premise, _) = self.axiom(&rule);
        require!(premise == left, "its left side is not made of attributes");
        Ok(vec![rule])
    }

    fn read(&self, source: &Source) -> Result<Option<Stated>> {
        let (heading, sentences) =
            Dialect::Manchester.read(source, &|name| self.signature.has_class(name))?;
        let (mut logic, mut axioms, mut lines) = (self.clone(), Vec::new(), Vec::new());
        for (line, sentence) in sentences {
            let axiom = self.read_axiom(&sentence);
            axioms.push(axiom.map_err(|error| error.on_line(line).in_file(source.name()))?);
            lines.push(line);
        }
        let rules = logic.rules(axioms);
        Ok(Some(Stated { logic: Arc::new(logic), heading, rules, lines }))
    }

    /// The attributes above its left side imply those above its right side, if they say all of the left.
    fn instances(&self, rule: &Rule) -> Vec<Rule> {
        let (left, right) = self.axiom(rule);
        let above = |side: &Concept| {
            self.attributes.iter().positions(|own| side.is_within(own)).collect_vec()
        };
        let image = Rule::with_conclusion(above(&left), rule.conclusion().map(|_| above(&right)));
        let (premise, _) = self.axiom(&image);
        if premise.is_within(&left) { vec![image] } else { Vec::new() }
    }

    fn refute(&self, rules: &[Rule], cancel: &Cancel) -> Result<Option<Vec<Option<Breach>>>> {
        let axioms = rules.iter().map(|rule| self.axiom(rule));
        let breaches = match &self.evidence {
            Evidence::Data { data, .. } => {
                let mut data = Interpretation::clone(data);
                axioms
                    .map(|axiom| cancel.check().map(|()| self.breach(&mut data, &axiom)))
                    .try_collect()
            }
            Evidence::Entailment(ontology) => {
                let mut reasoner = Reasoner::new(ontology, cancel);
                reasoner.contradiction()?;
                let cases = vec!["none is named, but the ontology does not entail it".into()];
                let breach = Breach { cases, ..Breach::default() };
                let verdicts = axioms.map(|(left, right)| reasoner.entails(&left, &right));
                verdicts.map_ok(|holds| (!holds).then(|| breach.clone())).try_collect()
            }
            Evidence::Person => return Ok(None),
        };
        Ok(Some(breaches?))
    }

    fn first_loss(
        &self,
        file: &Stated,
        _: Form,
        _: Format,
        cancel: &Cancel,
    ) -> Result<Option<usize>> {
        let (mut start, mut data) = (Reasoner::new(&self.start, cancel), self.data());
        for (rule, &line) in file.rules.iter().zip(&file.lines) {
            let (left, right) = self.axiom(rule);
            let is_unmet = data.as_mut().is_some_and(|data| data.support(&left) == 0);
            if (is_unmet && !self.disjointness)
                || (self.start.size() > 0 && start.entails(&left, &right)?)
            {
                return Ok(Some(line));
            }
        }
        Ok(file.heading.facts.first().map(|&(line, _)| line))
    }

    fn form(&self, wanted: Form) -> Form {
        if matches!(self.evidence, Evidence::Data { .. }) { Form::Canonical } else { wanted }
    }

    fn reduce(
        &self,
        document: &mut Document,
        resumed: &[Rule],
        _: Form,
        _: Option<&Table>,
        context: &Context,
    ) -> Result<Option<Arc<dyn Logic>>> {
        let result = self.suggest(document, resumed, context)?;
        (document.vocabulary, document.form) = (result.names().unquoted(), None);
        document.left_out = self.left_out.clone();
        document.scope = Some(result.scope(document));
        Ok(Some(Arc::new(result)))
    }

    fn summary(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some([all, beyond]) = self.basis {
            let (all, beyond) = (count(all, "implication"), thousands(beyond));
            lines.push(format!(
                "They come from {all}, {beyond} beyond subsumption between the attributes."
            ));
        }
        let near = self.tallies.iter().filter(|tally| !tally.exceptions.is_empty()).count();
        if near > 0 {
            lines.push(format!(
                "With exceptions, which the list names: {}. The others have none.",
                count(near, "axiom")
            ));
        }
        if !self.withheld.is_empty() {
            let withheld = count(self.withheld.len(), "axiom");
            lines.push(format!(
                "Withheld, since the ontology would break: {withheld}. The header says why. What follows from those may be missing too."
            ));
        }
        lines
    }

    /// The journal has the attributes in its own order.
    fn enter(self: Arc<Self>, journal: &mut Journal) -> Result<Arc<dyn Logic>> {
        journal.set_meaning(Meaning::Ontology, None);
        let listed = self.names();
        let places = journal.vocabulary().names().filter_map(|name| listed.get(name));
        let attributes = places.map(|place| self.attributes[place].clone()).collect();
        let logic = Self { attributes, ..Self::clone(&self) };
        journal.set_labels(logic.shown(Naming::Label));
        Ok(Arc::new(logic))
    }

    fn is_open_world(&self) -> bool {
        true
    }

    fn assistant<'a>(&'a self, expert: &'a mut dyn Expert) -> Option<Box<dyn Expert + 'a>> {
        Some(Box::new(completion::Completion::new(self, expert)))
    }

    fn vet(
        &self,
        known: &Knowledge,
        question: &Rule,
        reply: &Reply,
        cancel: &Cancel,
    ) -> Result<(), Objection> {
        let example = if let Reply::No(example) = reply { Some(example) } else { None };
        let (logic, mut reasoner) = self.reasoner_knowing(known, example, cancel);
        if *reply == Reply::Yes {
            reasoner.add(&self.axiom(question));
        }
        match logic.contradiction(&mut reasoner)? {
            Some(reason) => Err(Objection::Unfounded(format!("then, with the ontology, {reason}"))),
            None => Ok(()),
        }
    }

    fn after(&self, journal: &Journal) -> Result<Option<Arc<dyn Logic>>> {
        Ok(Some(Arc::new(self.knowing(&journal.knowledge()?, None))))
    }
}
