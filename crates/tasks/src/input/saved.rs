//! Rules from a file, matched to an input.

use std::path::Path;
use std::sync::Arc;

use hornpac_core::{Rule, Theory};
use hornpac_formats::{ClauseFile, Heading, RuleFile, Source, Vocabulary};

use crate::domain::propagation;
use crate::input::Input;
use crate::logic::{Logic, Stated};
use crate::runtime::{Context, Result, Role, count};

#[derive(Clone)]
pub(crate) struct Saved {
    pub(crate) name: String,
    pub(crate) heading: Heading,
    /// The input, over the variables that the file lists unless the user has chosen others.
    pub(crate) input: Input,
    /// What the variables of the rules mean.
    pub(crate) logic: Arc<dyn Logic>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) lines: Vec<usize>,
    /// For a CNF over literals: all its clauses with their lines, if some reach beyond the
    /// vocabulary. Those are not among the rules.
    pub(crate) cnf: Option<ClauseFile>,
}

impl Saved {
    pub(crate) fn read(path: &Path, role: Role, input: &Input, context: &Context) -> Result<Self> {
        let (input, observed) = (input.clone(), context.clone());
        let source = context.take_rules(path, role)?;
        context.wait_for(move || Reader { source, context: observed }.read(input))
    }

    /// What follows from the file.
    pub(crate) fn theory(&self) -> Theory {
        let vocabulary = self.input.vocabulary();
        if let Some(file) = &self.cnf {
            return propagation(file.clauses.iter().map(Vec::as_slice), vocabulary);
        }
        let mut theory = match self.input.domain.statements() {
            Some(statements) if self.heading.is_addition => statements.propagation(vocabulary),
            _ => empty_theory(vocabulary),
        };
        theory.extend(self.rules.iter().cloned());
        theory
    }
}

struct Reader {
    source: Source,
    context: Context,
}

impl Reader {
    fn read(&self, mut input: Input) -> Result<Saved> {
        if let Some(Stated { logic, heading, rules, lines }) = input.logic.read(&self.source)? {
            return Ok(Saved { logic, ..self.saved(input, heading, rules, lines) });
        }
        let heading = Heading::of_dimacs(&self.source)?;
        if heading.has_negations {
            input = self.negated(input);
        }
        if input.vocabulary().has_negations()
            && let Some(file) = ClauseFile::read(&self.source, input.vocabulary())?
        {
            let declared = file.declared.as_ref().map(Vocabulary::with_negations);
            let input = self.adopt(input, declared, &file.warnings)?;
            let (lines, rules) = rules_within(&file, input.vocabulary());
            let cnf = (rules.len() < file.lines.len()).then_some(file);
            return Ok(Saved { cnf, ..self.saved(input, heading, rules, lines) });
        }
        let all = input.vocabulary().without_negations().whole();
        let file = RuleFile::read_for(&self.source, &|name| all.get(name).is_some())?;
        let is_negation = |name: &str| {
            all.get(name).is_none()
                && name.strip_prefix("not ").and_then(|rest| all.get(rest)).is_some()
        };
        if file.heading.has_negations || file.vocabulary.names().any(is_negation) {
            input = self.negated(input);
        }

        let declared = file.declared_in(input.vocabulary());
        let declared =
            declared.map(|own| if own.has_negations() { own.with_negations() } else { own });
        let input = self.adopt(input, declared, &file.warnings)?;
        let rules = file.over(input.vocabulary())?;
        Ok(self.saved(input, file.heading, rules, file.lines))
    }

    fn saved(&self, input: Input, heading: Heading, rules: Vec<Rule>, lines: Vec<usize>) -> Saved {
        let (name, logic) = (self.source.name().into(), Arc::clone(&input.logic));
        Saved { name, heading, input, logic, rules, lines, cnf: None }
    }

    /// The input over its literals, if it has such a thing.
    fn negated(&self, input: Input) -> Input {
        let Some(negated) = input.negated().filter(|_| !input.vocabulary().has_negations()) else {
            return input;
        };
        self.context
            .note(format!("{} has negations, so it is read as with --negated", self.source.name()));
        negated
    }

    /// Tells of the file's warnings, and takes the vocabulary that it has `declared`.
    fn adopt(
        &self,
        input: Input,
        declared: Option<Vocabulary>,
        warnings: &[String],
    ) -> Result<Input> {
        let name = self.source.name();
        for warning in warnings {
            self.context.warn(format!("{name}: {warning}"));
        }
        match declared
            .filter(|own| !input.is_chosen && own.numbers() != input.vocabulary().numbers())
        {
            Some(declared) => {
                let variables = count(declared.without_negations().len(), "variable");
                self.context.note(format!("working over the {variables} that {name} lists"));
                Ok(Input { is_chosen: true, ..input.project(declared)? })
            }
            None => Ok(input),
        }
    }
}

/// The clauses that lie within `vocabulary`, which has negations, as rules after their lines.
pub(crate) fn rules_within(file: &ClauseFile, vocabulary: &Vocabulary) -> (Vec<usize>, Vec<Rule>) {
    let variables = vocabulary.without_negations();
    let position = |literal: i32| {
        let place = variables.numbers().binary_search(&(literal.unsigned_abs() as usize)).ok()?;
        Some(if literal > 0 { place } else { variables.len() + place })
    };
    let rule = |clause: &[i32]| {
        let head = clause.iter().copied().filter(|&literal| literal > 0).max();
        let premise = clause
            .iter()
            .filter(|&&literal| Some(literal) != head)
            .map(|literal| position(-literal));
        let head = match head {
            Some(head) => Some(position(head)?),
            None => None,
        };
        Some(Rule::clause(premise.collect::<Option<Vec<_>>>()?, head))
    };
    file.lines
        .iter()
        .zip(&file.clauses)
        .filter_map(|(&line, clause)| Some((line, rule(clause)?)))
        .unzip()
}

pub(crate) fn empty_theory(vocabulary: &Vocabulary) -> Theory {
    let size = vocabulary.len();
    if vocabulary.has_negations() { Theory::of_literals(size / 2) } else { Theory::new(size) }
}
