//! Rules that were saved or typed, and how their names are matched to an input.

mod clauses;
mod csv;
pub(crate) mod heading;
mod json;
mod literals;
mod parse;
mod sentences;

pub use clauses::ClauseFile;
pub use heading::Heading;
pub use sentences::{Sentence, quoted_length};

use std::collections::BTreeMap;

use hornpac_core::Rule;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::recognize::other_language;
use crate::{Error, Result, Source, TableReader, Vocabulary, limits, printable};

/// A file of rules in any of the formats that hornpac writes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleFile {
    /// The file's own variables: those that it declares, or else those that its rules mention. It
    /// has their negations too if the rules are clauses.
    pub vocabulary: Vocabulary,
    /// The rules, over that vocabulary.
    pub rules: Vec<Rule>,
    /// The line on which each rule starts.
    pub lines: Vec<usize>,
    /// The confidence that the file gives for a rule, by the rule's place.
    pub confidences: BTreeMap<usize, f64>,
    /// What was read although it looks wrong.
    pub warnings: Vec<String>,
    /// What the file says about its rules.
    pub heading: Heading,
    /// Whether it lists its variables. If not, it may have further ones, of which no rule speaks.
    pub declares_vocabulary: bool,
    file: String,
    /// Whether the file gives its variables numbers, as DIMACS does.
    is_numbered: bool,
}

impl RuleFile {
    /// Reads text, JSON, DIMACS or CSV, whichever it finds.
    pub fn read(source: &Source) -> Result<Self> {
        Self::read_for(source, &|_| false)
    }

    /// [`read`](Self::read) for an input. A name that `is_known` there is not taken for notation,
    /// such as `⊥` or `{a`.
    pub fn read_for(source: &Source, is_known: &dyn Fn(&str) -> bool) -> Result<Self> {
        source
            .read(|| parse::any(source, is_known))
            .map_err(|error| other_language(source).unwrap_or(error))
    }

    /// Fails if the rules, as a Horn clause for each head, are past [`limits::LITERALS`].
    pub fn check_size_as_clauses(&self) -> Result<()> {
        let mut literals = 0usize;
        for (rule, &line) in self.rules.iter().zip(&self.lines) {
            literals += rule.heads().count().saturating_mul(rule.literals() + 1);
            if literals > limits::LITERALS {
                let limit = limits::LITERALS;
                let cause =
                    format!("as clauses, the rules have more than the limit of {limit} literals");
                return Err(Error::at(line, cause).in_file(&self.file));
            }
        }
        Ok(())
    }

    /// The variables of `input` that the file says its rules were learned over, if it says so.
    pub fn declared_in(&self, input: &Vocabulary) -> Option<Vocabulary> {
        let all = input.whole();
        let found = self.matches(&all).into_iter().flatten().map(|variable| variable + 1);
        self.declares_vocabulary.then(|| all.choose(found))
    }

    /// The rules over an input's vocabulary. Variables are matched by name, and by number only if
    /// one side has no names.
    pub fn over(&self, input: &Vocabulary) -> Result<Vec<Rule>> {
        let all = input.whole();
        let matches = self.matches(&all);
        let places = matches.iter().map(|&found| input.get(all.name(found?))).collect_vec();
        let translate = |(rule, &line): (&Rule, &usize)| {
            let Some(missing) = rule.variables().find(|&v| places[v].is_none()) else {
                return Ok(rule.rename(|v| places[v].unwrap_or_default()));
            };
            let name = self
                .vocabulary
                .name_of_number(self.vocabulary.literal(missing).unsigned_abs() as usize);
            let name = if all.has_negations() { name } else { self.vocabulary.name(missing) };
            let error = if matches[missing].is_some() {
                Vocabulary::outside(name)
            } else {
                all.unknown(name)
            };
            Err(error.on_line(line).in_file(&self.file))
        };
        self.rules.iter().zip(&self.lines).map(translate).collect()
    }

    /// For each of the file's variables, its place in the whole vocabulary `all`.
    fn matches(&self, all: &Vocabulary) -> Vec<Option<usize>> {
        if !(self.vocabulary.has_negations() && all.has_negations()) {
            return matches(&self.vocabulary, self.is_numbered, all);
        }
        let variables = all.without_negations();
        let found = matches(&self.vocabulary.without_negations(), self.is_numbered, &variables);
        let negations = found.iter().map(|place| place.map(|place| variables.len() + place));
        found.iter().copied().chain(negations).collect()
    }
}

impl TableReader {
    /// Reads a new table with the attributes of `rules`: by their scaling, or else by what their
    /// names say. An option that is set already stays.
    #[must_use]
    pub fn for_rules(mut self, rules: &RuleFile) -> Self {
        let mentioned =
            rules.rules.iter().flat_map(|rule| rule.variables()).sorted_unstable().dedup();
        self.needed = mentioned.map(|variable| rules.vocabulary.name(variable).into()).collect();
        self.known = rules.vocabulary.names().map(str::to_owned).collect();
        self.is_for_result = rules.heading.is_result;
        self.literal_columns.clone_from(&rules.heading.literal_columns);
        if let Some(saved) = &rules.heading.scaling {
            saved.restore(&mut self);
            self.saved = Some(saved.clone());
        }
        self
    }
}

/// For each of a file's `own` variables, its place in the whole vocabulary `all`.
fn matches(own: &Vocabulary, is_numbered: bool, all: &Vocabulary) -> Vec<Option<usize>> {
    let is_named = |side: &Vocabulary| (0..side.len()).any(|v| side.is_named(v));
    let numerals: Option<Vec<usize>> = own.names().map(|name| name.parse().ok()).collect();
    let names_are_numerals = all.has_numerals_for_names();
    let numbers = match numerals {
        _ if !is_named(&own.whole()) => Some(own.numbers().to_vec()),
        Some(numerals) if !names_are_numerals => Some(numerals),
        _ if !is_named(all) && is_numbered => Some(own.numbers().to_vec()),
        _ => None,
    };
    if let Some(numbers) = numbers {
        let place = |number: usize| number.checked_sub(1).filter(|&place| place < all.len());
        return numbers.into_iter().map(place).collect();
    }
    // A DIMACS comment cannot hold every name as it is.
    let as_comment: FxHashMap<String, usize> =
        all.names().map(|name| printable(name).trim().to_owned()).zip(0..).collect();
    own.names().map(|name| all.get(name).or_else(|| as_comment.get(name).copied())).collect()
}
