//! Going on from the rules of an earlier run, so that none is lost and no set is tested twice.

use std::collections::HashSet;
use std::path::Path;

use hornpac_core::{Cancel, Form, History, Rule};
use hornpac_formats::Format;
use itertools::Itertools;

use super::{Method, Plan};
use crate::input::{Input, Saved, empty_theory};
use crate::logic::Stated;
use crate::runtime::{Context, Error, Result, Role, invalid, part_of, require};

#[derive(Clone)]
pub(crate) struct Resumed {
    pub(crate) saved: Saved,
    /// Whether the result of the run will take the place of the file.
    is_replaced: bool,
    context: Context,
}

impl Resumed {
    /// Reads the rules for a run by `method` to go on from. It fails if that run would lose some of
    /// them, or could not say in its `format` what a further run must know.
    pub(crate) fn read(
        path: &Path,
        role: Role,
        input: &Input,
        (method, form): (Method, Form),
        format: Option<Format>,
        context: &Context,
    ) -> Result<Self> {
        let saved = Saved::read(path, role, input, context)?;
        let resumed =
            Self { saved, is_replaced: context.files.replaces(path), context: context.clone() };
        let format = format.unwrap_or(Format::Json);
        require!(
            !format.loses_heading()
                || (method != Method::Approximate && resumed.saved.heading.tests == 0),
            "--resume must count the tests of all runs, and {format} has no place for that; write text, JSON or DIMACS"
        );
        if resumed.is_replaced {
            if !format.is_read_back() {
                return Err(resumed.loss(1, &format!("{format} cannot be read back")));
            }
            let beyond =
                resumed.first_rule_beyond(method).or_else(|| resumed.first_clause_beyond());
            if let Some(line) = beyond {
                return Err(resumed.loss(line, "this run would leave out this rule"));
            }
            let Saved { logic, heading, rules, lines, .. } = resumed.saved.clone();
            let file = Stated { logic, heading, rules, lines };
            if let Some(line) = file.logic.first_loss(&file, form, format, &context.grace())? {
                return Err(resumed.loss(line, "this run would leave out what this line says"));
            }
        }
        Ok(resumed)
    }

    /// Makes `plan` go on from the valid parts of the rules, and returns those. The others are
    /// [left out](Self::leave_out). `input` is that of the rules, less any exceptions.
    pub(crate) fn validate(&mut self, input: &Input, plan: &mut Plan) -> Result<Vec<Rule>> {
        self.context.stage("validating the rules so far");
        let (Saved { logic, rules, .. }, cancel) = (&self.saved, self.context.grace());
        let invalid = match logic.refute(rules, &cancel)? {
            Some(breaches) => breaches.iter().positions(Option::is_some).collect(),
            None => refuted(input, rules, &cancel)?,
        };
        self.leave_out(&invalid)?;
        let whole = without(rules, &invalid);
        // A rule that holds in its logic may have instances that the domain is not about.
        let (mut valid, doubtful) = if logic.is_plain() {
            (whole.clone(), invalid.iter().flat_map(|&place| rules[place].clauses()).collect_vec())
        } else {
            (Vec::new(), whole.iter().flat_map(|rule| logic.instances(rule)).collect())
        };
        valid.extend(without(&doubtful, &refuted(input, &doubtful, &cancel)?));
        plan.history = Some(History::new(&valid, self.saved.heading.tests));
        self.saved.rules = whole;
        Ok(valid)
    }

    /// Warns that the rules at these places are left out. It fails if they would be lost for good.
    pub(crate) fn leave_out(&self, invalid: &[usize]) -> Result<()> {
        let Saved { name, input, logic, rules, lines, .. } = &self.saved;
        let Some(&first) = invalid.first() else { return Ok(()) };
        let (line, rule) = (lines[first], logic.show(&rules[first], input.vocabulary()));
        if self.is_replaced {
            return Err(self.loss(line, &format!("{rule} is invalid for this input")));
        }
        let share = part_of(invalid.len(), rules.len(), "rule");
        self.context.warn(format!(
            "{name}:{line}: {rule} is invalid; left out what does not hold in {share}"
        ));
        Ok(())
    }

    /// The line of a rule that is too long or too rare for `method`.
    fn first_rule_beyond(&self, method: Method) -> Option<usize> {
        let Saved { input, logic, rules, lines, .. } = &self.saved;
        let is_beyond = |rule: &Rule| match (method, input.domain.objects()) {
            (Method::Bounded(literals), _) => rule.literals() > literals,
            (Method::Supported(share), Some(objects)) => {
                let (table, instances) = (&objects.table, logic.instances(rule));
                instances
                    .iter()
                    .any(|own| table.support(own.premise()) < table.rows_in_share(share))
            }
            _ => false,
        };
        rules.iter().position(is_beyond).map(|place| lines[place])
    }

    /// The line of a clause that only the file has, and that reaches beyond the vocabulary.
    fn first_clause_beyond(&self) -> Option<usize> {
        let input = &self.saved.input;
        let (file, statements) = self.saved.cnf.as_ref().zip(input.domain.statements())?;
        let stated: HashSet<&[i32]> = statements.cnf.clauses().collect();
        let variables = input.vocabulary().without_negations();
        let is_chosen = |literal: &i32| {
            variables.numbers().binary_search(&(literal.unsigned_abs() as usize)).is_ok()
        };
        let is_lost =
            |clause: &Vec<i32>| !stated.contains(&clause[..]) && !clause.iter().all(is_chosen);
        file.clauses.iter().position(is_lost).map(|place| file.lines[place])
    }

    fn loss(&self, line: usize, cause: &str) -> Error {
        let name = &self.saved.name;
        invalid!("{name}:{line}: {cause}, so the result must not replace the file; give -o another")
    }
}

/// The places of the invalid ones among `rules`. What the input says itself needs no query, however
/// hard those are.
fn refuted(input: &Input, rules: &[Rule], cancel: &Cancel) -> Result<Vec<usize>> {
    let mut own = empty_theory(input.vocabulary());
    own.extend(input.domain.oracle()?.known_rules());
    let (mut is_known, mut places) = (own.entailment(), Vec::new());
    for (place, rule) in rules.iter().enumerate() {
        cancel.check()?;
        if !is_known(rule) {
            places.push(place);
        }
    }
    let doubtful = places.iter().map(|&place| rules[place].clone()).collect_vec();
    Ok(input.refute(&doubtful, cancel)?.into_iter().map(|(at, _)| places[at]).collect())
}

fn without(rules: &[Rule], places: &[usize]) -> Vec<Rule> {
    let kept = rules.iter().enumerate().filter(|(place, _)| places.binary_search(place).is_err());
    kept.map(|(_, rule)| rule.clone()).collect()
}
