//! Rules from a file, matched to an input.

use std::collections::HashSet;
use std::path::Path;

use hornpac_core::{History, Rule, Theory};
use hornpac_formats::{ClauseFile, Format, Heading, RuleFile, Source, Vocabulary};
use itertools::Itertools;

use crate::context::Context;
use crate::domain::propagation;
use crate::error::{Result, invalid, require};
use crate::files::Role;
use crate::input::Input;
use crate::strategy::Method;
use crate::words::{count, part_of};

#[derive(Clone)]
pub(crate) struct Saved {
    name: String,
    /// Whether the result of the run will take the place of the file.
    is_replaced: bool,
    pub(crate) heading: Heading,
    context: Context,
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
        let is_replaced = context.files.replaces(path);
        context.wait_for(move || Reader { source, is_replaced, context: observed }.read(input))
    }

    /// Reads the rules for a run by `method` to go on from. It fails if that run would lose some of
    /// them, or could not say in its `format` what a further run must know.
    pub(crate) fn resume(
        path: &Path,
        role: Role,
        input: &Input,
        (method, format): (Method, Option<Format>),
        context: &Context,
    ) -> Result<Self> {
        let saved = Self::read(path, role, input, context)?;
        if let Some(format) = format.filter(|format| format.loses_heading()) {
            require!(
                method != Method::Approximate && saved.heading.tests == 0,
                "--resume must count the tests of all runs, and {format} has no place for that; write text, JSON or DIMACS"
            );
        }
        if let Some(format) = format.filter(|format| saved.is_replaced && !format.is_read_back()) {
            return Err(saved.loss(1, &format!("{format} cannot be read back")));
        }
        if saved.is_replaced
            && let Some(line) = saved.first_beyond(method)
        {
            return Err(saved.loss(line, "this run would leave out this rule"));
        }
        Ok(saved)
    }

    /// The line of a rule that is too long or too rare for `method`, or a clause that only the file has and that
    /// reaches beyond the vocabulary.
    fn first_beyond(&self, method: Method) -> Option<usize> {
        if let Method::Bounded(literals) = method
            && let Some(place) = self.rules.iter().position(|rule| rule.literals() > literals)
        {
            return Some(self.lines[place]);
        }
        if let (Method::Supported(share), Some(objects)) = (method, self.input.data()) {
            let least = objects.table.rows_in_share(share);
            let is_rare = |rule: &Rule| objects.table.support(rule.premise()) < least;
            return self.rules.iter().position(is_rare).map(|place| self.lines[place]);
        }
        let (file, statements) = self.cnf.as_ref().zip(self.input.domain.statements())?;
        let stated: HashSet<&[i32]> = statements.cnf.clauses().collect();
        let is_lost = |clause: &Vec<i32>| {
            !stated.contains(&clause[..]) && !is_within(clause, self.input.vocabulary())
        };
        file.clauses.iter().position(is_lost).map(|place| file.lines[place])
    }

    fn loss(&self, line: usize, cause: &str) -> crate::Error {
        invalid!(
            "{}:{line}: {cause}, so the result must not replace the file; give -o another",
            self.name
        )
    }

    /// What a run that goes on from `rules`, which are this file's, must take into account.
    pub(crate) fn history(&self, rules: &[Rule]) -> History {
        History::new(rules, self.heading.tests)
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

    /// The valid parts of the rules. The others are [left out](Self::leave_out).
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
        self.leave_out(&invalid)?;
        let parts = invalid.iter().flat_map(|&place| self.rules[place].clauses()).collect_vec();
        let refuted = input.refute(&parts, &cancel)?.into_iter().map(|(place, _)| place);
        let valid = without(&self.rules, &invalid)
            .chain(without(&parts, &refuted.collect_vec()).collect_vec());
        Ok(valid.collect())
    }

    /// Warns that the rules at these places are left out. It fails if they would be lost for good.
    pub(crate) fn leave_out(&self, invalid: &[usize]) -> Result<()> {
        let Some(&first) = invalid.first() else { return Ok(()) };
        let (line, rule) = (self.lines[first], self.input.vocabulary().show(&self.rules[first]));
        if self.is_replaced {
            return Err(self.loss(line, &format!("{rule} is invalid for this input")));
        }
        let share = part_of(invalid.len(), self.rules.len(), "rule");
        self.context.warn(format!(
            "{}:{line}: {rule} is invalid; left out what does not hold in {share}",
            self.name
        ));
        Ok(())
    }
}

struct Reader {
    source: Source,
    is_replaced: bool,
    context: Context,
}

impl Reader {
    fn read(&self, mut input: Input) -> Result<Saved> {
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
        let (name, context) = (self.source.name().into(), self.context.clone());
        Saved {
            name,
            is_replaced: self.is_replaced,
            heading,
            context,
            input,
            rules,
            lines,
            cnf: None,
        }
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
        match declared.filter(|it| !input.is_chosen && it.numbers() != input.vocabulary().numbers())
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

fn is_within(clause: &[i32], vocabulary: &Vocabulary) -> bool {
    let (literals, variables) = (vocabulary.numbers(), vocabulary.len() / 2);
    clause.iter().all(|literal| {
        literals[..variables].binary_search(&(literal.unsigned_abs() as usize)).is_ok()
    })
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
