//! Rules from a file, matched to an input.

use std::path::Path;

use hornpac_core::{Rule, Theory};
use hornpac_formats::{ClauseFile, RuleFile, Source, Vocabulary};
use itertools::Itertools;

use crate::context::Context;
use crate::domain::propagation;
use crate::error::Result;
use crate::files::Role;
use crate::input::Input;
use crate::words::{count, part_of};

pub(crate) struct Saved {
    name: String,
    /// The input, over the variables that the file lists unless the user has chosen others.
    pub(crate) input: Input,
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
        let mut theory = empty_theory(vocabulary);
        theory.extend(self.rules.iter().cloned());
        theory
    }

    /// The valid parts of the rules. It warns of the others.
    pub(crate) fn validated(&self, input: &Input, context: &Context) -> Result<Vec<Rule>> {
        let cancel = context.grace();
        // What the input says itself needs no query, however hard those are.
        let mut own = empty_theory(input.vocabulary());
        own.extend(input.domain.oracle()?.known_rules());
        let (mut is_known, mut places) = (own.entailment(), Vec::new());
        for (place, rule) in self.rules.iter().enumerate() {
            cancel.check()?;
            places.extend((!is_known(rule)).then_some(place));
        }
        let doubtful = places.iter().map(|&place| self.rules[place].clone()).collect_vec();
        let invalid =
            input.refute(&doubtful, &cancel)?.into_iter().map(|(at, _)| places[at]).collect_vec();
        self.warn_of(&invalid, context);
        let parts = invalid.iter().flat_map(|&place| self.rules[place].clauses()).collect_vec();
        let refuted = input.refute(&parts, &cancel)?.into_iter().map(|(place, _)| place);
        let valid = without(&self.rules, &invalid)
            .chain(without(&parts, &refuted.collect_vec()).collect_vec());
        Ok(valid.collect())
    }

    /// Warns that the rules at these places are left out.
    pub(crate) fn warn_of(&self, invalid: &[usize], context: &Context) {
        if let Some(&first) = invalid.first() {
            context.warn(format!(
                "{}:{}: {} is invalid; left out what does not hold in {}",
                self.name,
                self.lines[first],
                self.input.vocabulary().show(&self.rules[first]),
                part_of(invalid.len(), self.rules.len(), "rule")
            ));
        }
    }
}

struct Reader {
    source: Source,
    context: Context,
}

impl Reader {
    fn read(&self, mut input: Input) -> Result<Saved> {
        let name = self.source.name().to_owned();
        if input.vocabulary().has_negations()
            && let Some(file) = ClauseFile::read(&self.source, input.vocabulary())?
        {
            let input = self.adopt(
                input,
                file.declared.as_ref().map(Vocabulary::with_negations),
                &file.warnings,
            )?;
            let (lines, rules) = rules_within(&file, input.vocabulary());
            return Ok(Saved {
                name,
                cnf: (rules.len() < file.lines.len()).then_some(file),
                input,
                rules,
                lines,
            });
        }
        let all = input.vocabulary().whole();
        let file = RuleFile::read_for(&self.source, &|name| all.get(name).is_some())?;
        let is_negation = |name: &str| {
            all.get(name).is_none()
                && name.strip_prefix("not ").and_then(|it| all.get(it)).is_some()
        };
        if file.vocabulary.names().any(is_negation)
            && let Some(negated) = input.negated()
        {
            self.context.note(format!("{name} has negations, so it is read as with --negated"));
            input = negated;
        }

        let declared = file.declared_in(input.vocabulary());
        let declared = declared.map(|it| if it.has_negations() { it.with_negations() } else { it });
        let input = self.adopt(input, declared, &file.warnings)?;
        Ok(Saved {
            name,
            rules: file.over(input.vocabulary())?,
            input,
            lines: file.lines,
            cnf: None,
        })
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
        match declared.filter(|it| !input.is_chosen && it.numbers() != input.vocabulary().numbers())
        {
            Some(declared) => {
                let variables = count(declared.without_negations().len(), "variable");
                self.context.note(format!("working over the {variables} that {name} lists"));
                input.project(declared)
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

fn without<'a>(rules: &'a [Rule], places: &'a [usize]) -> impl Iterator<Item = Rule> + 'a {
    let kept = rules.iter().enumerate().filter(|(place, _)| places.binary_search(place).is_err());
    kept.map(|(_, rule)| rule.clone())
}

fn empty_theory(vocabulary: &Vocabulary) -> Theory {
    match vocabulary.has_negations() {
        true => Theory::of_literals(vocabulary.len() / 2),
        false => Theory::new(vocabulary.len()),
    }
}
