//! Objects of the domain, of which some variables may be unknown.

use hornpac_core::{Rule, VarSet};
use hornpac_formats::{Row, Vocabulary};

/// An object in which each variable is present, absent or unknown.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Example {
    pub(crate) name: Option<String>,
    pub(crate) present: VarSet,
    /// What is present or unknown.
    pub(crate) possible: VarSet,
    /// The structure that it stands for, or is one assignment into.
    pub(crate) facts: Option<std::sync::Arc<str>>,
}

impl Example {
    /// The object that has `present` and nothing else.
    pub fn new(present: VarSet) -> Self {
        Self { name: None, possible: present.clone(), present, facts: None }
    }

    /// For an exploration of so many `atoms`: a text such as `parent(ann,bob), not male(ann)`.
    /// It stands for every [substitution](crate::Substitution) of its individuals.
    pub fn of_facts(facts: &str, atoms: usize) -> Self {
        Self { facts: Some(facts.into()), ..Self::new(VarSet::empty(atoms)).with_unknown(0..atoms) }
    }

    /// Names it.
    #[must_use]
    pub fn named(self, name: impl Into<Option<String>>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Makes these variables unknown, unless they are present. Panics if one is out of range.
    #[must_use]
    pub fn with_unknown(mut self, unknown: impl IntoIterator<Item = usize>) -> Self {
        self.possible.extend(unknown);
        self
    }

    /// What it is called.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What it is known to have.
    pub fn present(&self) -> &VarSet {
        &self.present
    }

    /// What it may or may not have.
    pub fn unknown(&self) -> impl Iterator<Item = usize> + '_ {
        self.possible.difference(&self.present)
    }

    /// Whether it is certain to have the premise and to lack a part of the conclusion.
    pub fn refutes(&self, rule: &Rule) -> bool {
        self.present.contains_all(rule.premise())
            && !rule.conclusion().is_some_and(|heads| self.possible.contains_all(heads))
    }

    /// The example as `name {a, b, c?}`.
    pub fn show(&self, vocabulary: &Vocabulary) -> String {
        let present = self.present.iter().map(|v| vocabulary.show_list([v]));
        let unknown = self.unknown().map(|v| vocabulary.show_list([v]) + "?");
        let list = self
            .facts
            .as_deref()
            .map_or_else(|| present.chain(unknown).collect::<Vec<_>>().join(", "), str::to_owned);
        format!("{}{{{list}}}", self.name().map(|name| format!("{name} ")).unwrap_or_default())
    }

    /// The same example over `variables` others. Those that no variable becomes are unknown.
    #[must_use]
    pub fn rename(&self, variables: usize, new: impl Fn(usize) -> Option<usize>) -> Self {
        let image = |set: &VarSet| VarSet::of(variables, set.iter().filter_map(&new));
        Self {
            name: self.name.clone(),
            facts: self.facts.clone(),
            present: image(&self.present),
            possible: image(&self.possible.complement()).complement(),
        }
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.present == self.possible
    }

    /// Its name or, failing that, its variables.
    pub(crate) fn label(&self, vocabulary: &Vocabulary) -> String {
        self.name.clone().unwrap_or_else(|| self.show(vocabulary))
    }
}

impl From<&Row> for Example {
    fn from(row: &Row) -> Self {
        Self::new(row.present.clone()).named(row.name.clone()).with_unknown(row.unknown.clone())
    }
}

impl From<&Example> for Row {
    fn from(example: &Example) -> Self {
        Self::new(example.name.clone(), example.present.clone(), example.unknown().collect())
    }
}
