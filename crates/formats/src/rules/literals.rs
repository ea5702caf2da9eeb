//! Rules whose names stand for literals: `not a` in text and JSON, and `¬a` in CSV.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::RuleFile;
use crate::Vocabulary;

const NOT: &str = "not ";

/// A variable by its name, or its negation.
pub(super) struct Literal {
    pub(super) name: String,
    pub(super) is_negated: bool,
}

impl RuleFile {
    /// The same file, where `not a` is the negation of `a`.
    #[must_use]
    pub fn with_negations(self) -> Self {
        self.with_negations_for(&|_| false)
    }

    /// Whether it has both `a` and `not a`, as two variables.
    pub fn has_apparent_negations(&self) -> bool {
        self.has_apparent_negations_for(&|_| false)
    }

    pub(super) fn has_apparent_negations_for(&self, is_known: &dyn Fn(&str) -> bool) -> bool {
        let negates =
            |name: &str| name.strip_prefix(NOT).and_then(|rest| self.vocabulary.get(rest));
        !self.vocabulary.has_negations()
            && self.vocabulary.names().any(|name| negates(name).is_some() && !is_known(name))
    }

    /// A name that `is_known` or that the file declares is a variable, whatever it starts with.
    pub(super) fn with_negations_for(self, is_known: &dyn Fn(&str) -> bool) -> Self {
        if self.vocabulary.has_negations() || self.is_numbered {
            return self;
        }
        let variables: FxHashSet<&str> = match &self.heading.variables {
            Some(declared) => declared.iter().map(String::as_str).collect(),
            None => self.vocabulary.names().filter_map(|name| name.strip_prefix(NOT)).collect(),
        };
        let is_variable = |name: &str| variables.contains(name) || is_known(name);
        let literal = |name: &str| {
            let Some(rest) = name.strip_prefix(NOT).filter(|_| !is_variable(name)) else {
                return Literal { name: name.into(), is_negated: false };
            };
            // Where a variable is called `not a`, the negation of `a` is `not a@number`.
            let clashing = without_number(name).filter(|plain| is_variable(plain));
            let name = clashing.and_then(|plain| plain.strip_prefix(NOT)).unwrap_or(rest);
            Literal { name: name.into(), is_negated: true }
        };
        let literals = self.vocabulary.names().map(literal).collect_vec();
        self.over_literals(&literals)
    }

    /// The same file, where each of its variables stands for the literal in its place.
    pub(super) fn over_literals(mut self, literals: &[Literal]) -> Self {
        let names = literals.iter().map(|literal| &literal.name).unique();
        let variables = Vocabulary::new(names.cloned().map(Some));
        let place = |Literal { name, is_negated }: &Literal| {
            let variable = variables.get(name).expect("it has been listed");
            if *is_negated { variables.len() + variable } else { variable }
        };
        let places = literals.iter().map(place).collect_vec();
        for rule in &mut self.rules {
            *rule = rule.rename(|variable| places[variable]);
        }
        self.heading.has_negations = true;
        Self { vocabulary: variables.with_negations(), ..self }
    }
}

fn without_number(name: &str) -> Option<&str> {
    let (start, number) = name.rsplit_once('@')?;
    number.parse::<usize>().is_ok().then_some(start)
}
