//! Variables that are class expressions, and rules that are inclusions of the description logic EL⊥.

mod completion;
mod syntax;

use std::cmp::Reverse;
use std::io::{self, Write};
use std::sync::Arc;

use hornpac_core::{Cancel, Form, Rule, Status};
use hornpac_expert::{Background, Expert, Journal, Knowledge, Meaning, Objection, Reply};
use hornpac_formats::{Dialect, Document, Format, LeftOut, Source, Vocabulary};
use hornpac_ontology::{Axiom, Concept, Interpretation, Ontology, Reasoner, Signature, prune};
use hornpac_table::Table;
use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::{Breach, Logic, MOST_CASES, Stated};
use crate::runtime::{Context, Result, count, require, thousands};

/// What tells whether an inclusion holds.
#[derive(Clone, Debug, Default)]
pub(crate) enum Evidence {
    /// A person, who has yet to be asked.
    #[default]
    Person,
    /// Individuals, of which all is known.
    Data(Arc<Interpretation>),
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
    /// Whether text lists the axioms that end in ⊥.
    pub(crate) disjointness: bool,
    /// What its ontologies have outside EL.
    pub(crate) left_out: LeftOut,
    /// The variables after the attributes. A pruned axiom can have other parts than those.
    pub(crate) further: Vec<Concept>,
    /// The axioms that a person has accepted, and the individuals that they have named.
    pub(crate) answers: Option<Arc<Ontology>>,
    /// The sizes of the canonical basis, and of what it adds to subsumption between the attributes.
    pub(crate) basis: Option<[usize; 2]>,
}

impl El {
    pub(crate) fn names(&self) -> Vocabulary {
        let concepts = self.attributes.iter().chain(&self.further);
        Vocabulary::of(concepts.map(|concept| self.signature.show(concept)))
    }

    /// The contradiction in words, if there is one.
    pub(crate) fn contradiction(
        &self,
        reasoner: &mut Reasoner,
    ) -> hornpac_core::Result<Option<String>> {
        Ok(reasoner.contradiction()?.map(|culprit| match culprit {
            Concept::Class(name) => {
                format!("what is said about {} cannot all be true", self.signature.short(name))
            }
            _ => "nothing can exist".into(),
        }))
    }

    /// The limits of the search.
    fn scope(&self) -> String {
        let attributes = count(self.attributes.len(), "attribute");
        let beyond = if self.start.size() > 0 { ", beyond what --ontology entails" } else { "" };
        format!("EL axioms over {attributes}, {}{beyond}", self.choice)
    }

    fn axiom(&self, rule: &Rule) -> Axiom {
        let concept = |&variable: &usize| {
            let further = || &self.further[variable - self.attributes.len()];
            self.attributes.get(variable).unwrap_or_else(further).clone()
        };
        let side = |side: &[usize]| Concept::and(side.iter().map(concept));
        (side(rule.premise()), rule.conclusion().map_or(Concept::Nothing, side))
    }

    /// The rule that stands for an axiom. A part that no variable has becomes a further one.
    fn rule(&mut self, (left, right): &Axiom) -> Rule {
        let premise = self.variables(left);
        Rule::with_conclusion(premise, (*right != Concept::Nothing).then(|| self.variables(right)))
    }

    fn variables(&mut self, concept: &Concept) -> Vec<usize> {
        let variable = |part: &Concept| {
            let known = self.attributes.iter().chain(&self.further).position(|own| own == part);
            known.unwrap_or_else(|| {
                self.further.push(part.clone());
                self.attributes.len() + self.further.len() - 1
            })
        };
        concept.conjuncts().iter().map(variable).collect()
    }

    /// Leaves out what holds between the attributes without any axiom.
    fn beyond_subsumption(&mut self, document: &mut Document, context: &Context) -> Result<()> {
        let concepts = &self.attributes;
        let mut subsumptions = Background::new(concepts.len());
        for (a, b) in iproduct!(0..concepts.len(), 0..concepts.len()) {
            if a != b && concepts[a].is_within(&concepts[b]) {
                subsumptions.push_rule(&Rule::new([a], [b]));
            }
        }
        let reduce =
            |cancel: &Cancel| subsumptions.reduce(&document.rules, Form::Canonical, cancel);
        if let Some(beyond) = context.step("apply subsumption", reduce)? {
            let sizes = [document.rules.len(), beyond.len()];
            self.basis = (document.status == Status::Exact).then_some(sizes);
            document.rules = beyond;
        }
        Ok(())
    }

    /// Few and short axioms that, with the start, say what `all` do.
    fn prune(&self, all: &[Axiom], cancel: &Cancel) -> hornpac_core::Result<Vec<Axiom>> {
        let start = Reasoner::new(&self.start, cancel);
        match &self.evidence {
            Evidence::Data(data) => {
                let mut data = Interpretation::clone(data);
                prune(all, start, |left, right| {
                    cancel.check().map(|()| data.extent(left).is_subset(&data.extent(right)))
                })
            }
            Evidence::Entailment(ontology) => {
                let mut reasoner = Reasoner::new(ontology, cancel);
                prune(all, start, |left, right| reasoner.entails(left, right))
            }
            Evidence::Person => Ok(all.into()),
        }
    }

    /// Prunes what was `found`. A `resumed` axiom may say more than the attributes can, and then stays.
    fn prune_keeping(
        &self,
        found: &[Axiom],
        resumed: &[Axiom],
        cancel: &Cancel,
    ) -> hornpac_core::Result<Vec<Axiom>> {
        let pruned = self.prune(found, cancel)?;
        if resumed.is_empty() {
            return Ok(pruned);
        }
        let mut reasoner = Reasoner::new(&self.start, cancel);
        for axiom in &pruned {
            reasoner.add(axiom);
        }
        for (left, right) in resumed {
            if !reasoner.entails(left, right)? {
                return self.prune(&[&pruned, resumed].concat(), cancel);
            }
        }
        Ok(pruned)
    }

    fn warn_if_inconsistent(&self, axioms: &[Axiom], context: &Context) -> Result<()> {
        let contradiction = context.step("compare the axioms with --ontology", |cancel| {
            let mut together = Reasoner::new(&self.start, cancel);
            axioms.iter().for_each(|axiom| _ = together.add(axiom));
            self.contradiction(&mut together)
        })?;
        if let Some(reason) = contradiction.flatten() {
            context.warn(format!("these axioms would make --ontology inconsistent, so it disagrees with their source: {reason}"));
        }
        Ok(())
    }

    fn breach(&self, data: &mut Interpretation, (left, right): &Axiom) -> Option<Breach> {
        let (members, others) = (data.extent(left), data.extent(right));
        let name = |place: usize| self.signature.short(data.individuals()[place]).to_owned();
        let individuals = members.difference(&others).map(name).collect_vec();
        let cases = individuals.iter().take(MOST_CASES).cloned().collect_vec();
        (!cases.is_empty()).then_some(Breach {
            has_more: individuals.len() > MOST_CASES,
            cases,
            individuals,
        })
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
        self.show_axiom(rule)
    }

    fn json(&self, rule: &Rule, _: &Vocabulary) -> Value {
        self.json_axiom(rule)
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
        let (mut logic, mut rules, mut lines) = (self.clone(), Vec::new(), Vec::new());
        for (line, sentence) in sentences {
            let axiom = self
                .read_axiom(&sentence)
                .map_err(|error| error.on_line(line).in_file(source.name()))?;
            rules.push(logic.rule(&axiom));
            lines.push(line);
        }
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
            Evidence::Data(data) => {
                let mut data = Interpretation::clone(data);
                axioms
                    .map(|axiom| cancel.check().map(|()| self.breach(&mut data, &axiom)))
                    .try_collect()
            }
            Evidence::Entailment(ontology) => {
                let mut reasoner = Reasoner::new(ontology, cancel);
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
        format: Format,
        cancel: &Cancel,
    ) -> Result<Option<usize>> {
        let mut start = Reasoner::new(&self.start, cancel);
        let lists_disjointness = self.disjointness || format != Format::Text;
        for (rule, &line) in file.rules.iter().zip(&file.lines) {
            let (left, right) = self.axiom(rule);
            let is_listed = lists_disjointness
                || (right != Concept::Nothing && !file.logic.is_vacuous(rule, cancel)?);
            if !is_listed || (self.start.size() > 0 && start.entails(&left, &right)?) {
                return Ok(Some(line));
            }
        }
        Ok(file.heading.facts.first().map(|&(line, _)| line))
    }

    fn form(&self, wanted: Form) -> Form {
        if matches!(self.evidence, Evidence::Data(_)) { Form::Canonical } else { wanted }
    }

    fn reduce(
        &self,
        document: &mut Document,
        resumed: &[Rule],
        _: Form,
        _: Option<&Table>,
        context: &Context,
    ) -> Result<Option<Arc<dyn Logic>>> {
        context.stage("removing what the other axioms entail");
        let mut result = self.clone();
        if matches!(self.evidence, Evidence::Data(_)) {
            result.beyond_subsumption(document, context)?;
        }
        let all = match &self.answers {
            Some(answers) => answers.axioms.clone(),
            None => document.rules.iter().map(|rule| self.axiom(rule)).collect(),
        };
        let resumed = resumed.iter().map(|rule| self.axiom(rule)).collect_vec();
        let pruned = context.step("remove the redundant axioms", |cancel| {
            self.prune_keeping(&all, &resumed, cancel)
        })?;
        let mut axioms =
            pruned.unwrap_or_else(|| all.into_iter().chain(resumed).unique().collect());
        self.warn_if_inconsistent(&axioms, context)?;
        if let Evidence::Data(data) = &self.evidence {
            let mut data = Interpretation::clone(data);
            let mut support = |(left, _): &Axiom| data.extent(left).len();
            axioms.sort_by_cached_key(|axiom| Reverse(support(axiom)));
            document.supports = Some(axioms.iter().map(support).collect());
        }
        document.rules = axioms.iter().map(|axiom| result.rule(axiom)).collect();
        (document.vocabulary, document.form) = (result.names().unquoted(), None);
        document.left_out = self.left_out.clone();
        document.scope = Some(self.scope());
        Ok(Some(Arc::new(result)))
    }

    fn summary(&self) -> Option<String> {
        let [all, beyond] = self.basis?;
        let (all, beyond) = (count(all, "implication"), thousands(beyond));
        Some(format!(
            "The canonical basis has {all}, {beyond} beyond subsumption between the attributes."
        ))
    }

    /// The journal has the attributes in its own order.
    fn enter(self: Arc<Self>, journal: &mut Journal) -> Result<Arc<dyn Logic>> {
        journal.set_meaning(Meaning::Ontology, None);
        let listed = self.names();
        let places = journal.vocabulary().names().filter_map(|name| listed.get(name));
        let attributes = places.map(|place| self.attributes[place].clone()).collect();
        Ok(Arc::new(Self { attributes, ..Self::clone(&self) }))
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
