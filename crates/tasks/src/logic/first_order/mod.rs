//! Variables that are atoms such as `parent(x,y)`, and rules that are Datalog.

mod syntax;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use hornpac_core::{Cancel, Form, Rule, Status, Theory, VarSet};
use hornpac_expert::{Example, Journal, Meaning, Substitution};
use hornpac_formats::{Dialect, Document, Format, Source, Vocabulary};
use hornpac_relations::{Atoms, Graph, Structure, irredundant};
use hornpac_table::Table;
use itertools::Itertools;
use serde_json::Value;

use super::{Breach, Logic, MOST_CASES, MOST_UNREDUCED, Stated, mark_incomplete, shorten};
use crate::runtime::{Context, Result, require};

#[derive(Clone, Debug)]
pub(crate) struct FirstOrder {
    pub(crate) atoms: Atoms,
    /// The data, unless an expert is asked.
    pub(crate) graph: Option<Arc<Graph>>,
    /// Whether the rules that end in false are wanted.
    pub(crate) constraints: bool,
    /// Whether text has the graph's facts too.
    pub(crate) facts: bool,
    /// Whether each rule of a result has one head and a safe body.
    pub(crate) is_datalog: bool,
    /// For each rule of a result, the pairs that it predicts and the graph lacks, if they were sought.
    pub(crate) missing: Vec<Vec<[usize; 2]>>,
    /// The rules in which just the two variables of the head stand for different individuals.
    pub(crate) loopless: HashSet<Rule>,
}

impl FirstOrder {
    pub(crate) fn new(atoms: Atoms) -> Self {
        Self {
            atoms,
            graph: None,
            constraints: true,
            facts: false,
            is_datalog: true,
            missing: Vec::new(),
            loopless: HashSet::new(),
        }
    }

    /// The limits of a search among such `rules`, which may have only binary predicates.
    pub(crate) fn scope(&self, rules: &str, are_binary: bool) -> String {
        let distinct = if self.atoms.is_distinct() { " distinct" } else { "" };
        let used = self.atoms.predicates().iter().filter(|own| !(are_binary && own.is_unary));
        let names = used.map(|predicate| &predicate.name).join(", ");
        format!("{rules} with up to {}{distinct} variables over {names}", self.atoms.variables())
    }

    /// Whether an engine takes it: its body is connected, and has all variables of its head.
    fn is_safe(&self, rule: &Rule) -> bool {
        let Some(heads) = self.atoms.heads_for(rule.premise().iter().copied()) else {
            return false;
        };
        rule.conclusion().map_or(self.constraints, |conclusion| heads.contains_all(conclusion))
    }

    /// Gives `document` the first safe clauses of `rules`, and all of the `resumed` ones.
    fn list_unreduced(&self, rules: &[Rule], resumed: &[Rule], document: &mut Document) {
        let is_safe = |rule: &Rule| self.is_safe(rule);
        let mut clauses = rules.iter().flat_map(Rule::clauses);
        document.rules = clauses.by_ref().take(MOST_UNREDUCED).filter(is_safe).collect();
        if clauses.next().is_some() {
            mark_incomplete(document);
        }
        shorten(document);
        let resumed = resumed.iter().flat_map(Rule::clauses).filter(is_safe);
        document.rules = document.rules.drain(..).chain(resumed).unique().collect();
    }

    /// Puts the best supported rules first.
    fn count_supports(
        &self,
        graph: &Graph,
        document: &mut Document,
        context: &Context,
    ) -> Result<()> {
        context.stage("counting the supports");
        let supports = context.step("count the supports", |cancel| {
            let support = |rule| graph.support(&self.atoms, rule, cancel);
            document.rules.iter().map(support).try_collect::<_, Vec<_>, _>()
        })?;
        if let Some(supports) = supports {
            let counted = supports.into_iter().zip(std::mem::take(&mut document.rules));
            let (supports, rules) = counted.sorted_by_key(|&(support, _)| Reverse(support)).unzip();
            (document.supports, document.rules) = (Some(supports), rules);
        }
        Ok(())
    }

    fn breach(&self, graph: &Graph, rule: &Rule, cancel: &Cancel) -> Result<Option<Breach>> {
        let skips_loops = self.loopless.contains(rule);
        let bindings =
            graph.counterexamples(&self.atoms, rule, skips_loops, MOST_CASES + 1, cancel)?;
        let mut breach = Breach { has_more: bindings.len() > MOST_CASES, ..Breach::default() };
        for binding in bindings.iter().take(MOST_CASES) {
            let named = syntax::VARIABLES.iter().zip(binding);
            let named =
                named.filter_map(|(name, value)| Some((name, &graph.individuals()[(*value)?])));
            breach.individuals.extend(named.clone().map(|(_, individual)| individual.clone()));
            breach
                .cases
                .push(named.map(|(name, individual)| format!("{name} = {individual}")).join(", "));
        }
        Ok((!bindings.is_empty()).then_some(breach))
    }
}

impl Logic for FirstOrder {
    fn vocabulary(&self) -> Option<Vocabulary> {
        Some(Vocabulary::of(self.atoms.names()).unquoted())
    }

    fn formats(&self) -> &'static [Format] {
        Format::LISTS
    }

    fn show(&self, rule: &Rule, vocabulary: &Vocabulary) -> String {
        let is_clause = rule.heads().count() == 1 && !rule.premise().is_empty();
        if is_clause { self.clause(rule, &self.identifiers()) } else { vocabulary.show(rule) }
    }

    fn json(&self, rule: &Rule, _: &Vocabulary) -> Value {
        self.json_rule(rule, rule.heads().count() == 1 && !rule.premise().is_empty())
    }

    fn write(&self, document: &Document, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => self.write_json(document, out),
            Format::Csv => self.write_csv(document, out),
            _ => self.write_text(document, out),
        }
    }

    /// An expert may have been asked any renaming of it.
    fn parse(&self, text: &str, _: &Vocabulary) -> Result<Vec<Rule>> {
        let (rule, _) = self.reader(&[]).rule(&Dialect::Datalog.sentence(text, &|_| false)?)?;
        let size = |rule: &Rule| self.atoms.variables_in(rule).len();
        Ok(self
            .atoms
            .instances(&rule)
            .into_iter()
            .filter(|image| size(image) == size(&rule))
            .collect())
    }

    fn read(&self, source: &Source) -> Result<Option<Stated>> {
        let (mut heading, sentences) = Dialect::Datalog.read(source, &|_| false)?;
        let (rules, loopless) = self
            .reader(&heading.full_names)
            .rules(&sentences)
            .map_err(|error| error.in_file(source.name()))?;
        heading.is_distinct |= Self::are_distinct(&sentences);
        require!(
            self.atoms.is_distinct() || !heading.is_distinct,
            "{}: its variables stand for different individuals; add --distinct",
            source.name()
        );
        let lines = sentences.iter().map(|&(line, _)| line).collect();
        Ok(Some(Stated {
            logic: Arc::new(Self { loopless, ..self.clone() }),
            heading,
            rules,
            lines,
        }))
    }

    fn instances(&self, rule: &Rule) -> Vec<Rule> {
        self.atoms.instances(rule)
    }

    fn refute(&self, rules: &[Rule], cancel: &Cancel) -> Result<Option<Vec<Option<Breach>>>> {
        let all = |graph| rules.iter().map(|rule| self.breach(graph, rule, cancel)).collect();
        self.graph.as_deref().map(all).transpose()
    }

    fn first_loss(
        &self,
        file: &Stated,
        wanted: Form,
        format: Format,
        cancel: &Cancel,
    ) -> Result<Option<usize>> {
        let is_weakened = self.atoms.is_distinct() && !file.heading.is_distinct;
        for (rule, &line) in file.rules.iter().zip(&file.lines) {
            let is_listed = wanted == Form::Canonical
                || (rule.clauses().all(|clause| self.is_safe(&clause))
                    && (self.constraints || !file.logic.is_vacuous(rule, cancel)?));
            if !is_listed
                || self.loopless.contains(rule)
                || (is_weakened && self.atoms.variables_in(rule).len() > 1)
            {
                return Ok(Some(line));
            }
        }
        let written: HashSet<String> =
            self.listed_facts().filter(|_| format == Format::Text).collect();
        let lost = file.heading.facts.iter().find(|(_, fact)| !written.contains(fact));
        Ok(lost.map(|&(line, _)| line))
    }

    fn form(&self, wanted: Form) -> Form {
        if self.graph.is_some() { Form::Canonical } else { wanted }
    }

    fn reduce(
        &self,
        document: &mut Document,
        resumed: &[Rule],
        wanted: Form,
        rows: Option<&Table>,
        context: &Context,
    ) -> Result<Option<Arc<dyn Logic>>> {
        // A finished run has started from their instances, and implies those.
        let resumed =
            resumed.iter().filter(|rule| !self.loopless.contains(rule)).cloned().collect_vec();
        if document.status == Status::Stopped {
            document.rules = document.rules.iter().chain(&resumed).unique().cloned().collect();
        }
        let logic = Self { loopless: HashSet::new(), ..self.clone() };
        if wanted == Form::Canonical && self.graph.is_some() {
            document.scope = Some(self.scope("the basis of the atoms", false));
            return Ok(Some(Arc::new(Self { is_datalog: false, ..logic })));
        }
        let kind = if self.constraints { "" } else { " whose body is ever true," };
        document.scope = Some(self.scope(&format!("connected rules{kind}"), false));
        context.stage("removing what follows by substitution");
        let rules = std::mem::take(&mut document.rules);
        let kept = context.step("remove the redundant rules", |cancel| match rows {
            Some(rows) => {
                let holds = |rule: &Rule| rows.refuting_row(rule).is_none();
                irredundant(&self.atoms, &rules, holds, self.constraints, cancel)
            }
            None => {
                let accepted = Theory::of(self.atoms.len(), rules.iter().cloned());
                irredundant(&self.atoms, &rules, accepted.entailment(), self.constraints, cancel)
            }
        })?;
        document.form = None;
        match kept {
            Some(kept) => document.rules = kept,
            None => self.list_unreduced(&rules, &resumed, document),
        }
        if let Some(graph) = &self.graph {
            self.count_supports(graph, document, context)?;
        }
        Ok(Some(Arc::new(logic)))
    }

    fn enter(self: Arc<Self>, journal: &mut Journal) -> Result<Arc<dyn Logic>> {
        let meaning = Meaning::Relations {
            relations: self.atoms.signatures().join(","),
            variables: self.atoms.variables(),
            distinct: self.atoms.is_distinct(),
        };
        require!(
            self.atoms.names().eq(journal.vocabulary().names()),
            "these relations do not fit its variables"
        );
        journal.set_meaning(meaning, Some(self.clone()));
        Ok(self)
    }
}

impl Substitution for FirstOrder {
    fn instances(&self, rule: &Rule) -> Vec<Rule> {
        self.atoms.instances(rule)
    }

    fn heads_for(&self, premise: &VarSet) -> Option<VarSet> {
        self.atoms.heads_for(premise.iter())
    }

    fn examples(&self, facts: &str) -> hornpac_core::Result<Vec<Example>> {
        let rows = Structure::parse(facts, &self.atoms)?.rows(&self.atoms).into_iter();
        Ok(rows.map(|(present, unknown)| Example::new(present).with_unknown(unknown)).collect())
    }

    fn words(&self, variable: usize) -> Vec<&str> {
        self.atoms.words(variable)
    }
}
