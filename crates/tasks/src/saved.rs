//! Rules from a file, matched to an input.

use std::path::Path;

use hornpac_core::{Rule, Theory};
use hornpac_formats::RuleFile;
use itertools::Itertools;

use crate::context::Context;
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
    /// What looks wrong in the file.
    pub(crate) warnings: Vec<String>,
}

impl Saved {
    pub(crate) fn read(path: &Path, role: Role, input: &Input, context: &Context) -> Result<Self> {
        let (input, observed) = (input.clone(), context.clone());
        let saved = context.read(path, role, move |source| {
            let (name, file) = (source.name().to_owned(), RuleFile::read(&source)?);
            let declared = file.declared_in(input.vocabulary()).filter(|_| !input.is_chosen);
            let input = match declared.filter(|it| it.numbers() != input.vocabulary().numbers()) {
                Some(declared) => {
                    let variables = count(declared.len(), "variable");
                    let verb = if role == Role::Resumed { "going on" } else { "measuring" };
                    observed.note(format!("{verb} over the {variables} that {name} lists"));
                    input.project(declared)?
                }
                None => input,
            };
            let rules = file.over(input.vocabulary())?;
            let warnings = file.warnings.iter().map(|text| format!("{name}: {text}")).collect();
            Ok(Self { name, input, rules, lines: file.lines, warnings })
        })?;
        for warning in &saved.warnings {
            context.warn(warning);
        }
        Ok(saved)
    }

    /// The valid parts of the rules. It warns of the others.
    pub(crate) fn validated(&self, input: &Input, context: &Context) -> Result<Vec<Rule>> {
        let cancel = context.grace();
        // What the input says itself needs no query, however hard those are.
        let own = Theory::of(input.vocabulary().len(), input.domain.oracle()?.known_rules());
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

fn without<'a>(rules: &'a [Rule], places: &'a [usize]) -> impl Iterator<Item = Rule> + 'a {
    let kept = rules.iter().enumerate().filter(|(place, _)| places.binary_search(place).is_err());
    kept.map(|(_, rule)| rule.clone())
}
