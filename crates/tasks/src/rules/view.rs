//! Which of a run's rules to show, and in what form.

use std::cmp::Reverse;

use derive_setters::Setters;
use hornpac_core::{Form, VarSet};
use hornpac_formats::{Document, Vocabulary};
use itertools::Itertools;

use super::tidy::Draft;
use crate::arguments::Arguments;
use crate::domain::Statements;
use crate::error::{Result, ResultExt, require};
use crate::input::Input;
use crate::strategy::Method;
use crate::words::count;

/// A note names no more variables than this.
const MOST_NAMED: usize = 5;

/// Which rules come first.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// Those with short premises.
    #[default]
    Premise,
    /// Those whose premise most rows of a table have.
    Support,
}

/// Which rules to show, and in what form. The status is about the rules before any filter.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[must_use]
pub struct View {
    /// Sets the form.
    pub(crate) form: Form,
    /// Sets whether [`Method::Bounded`] with 2 lists every pair, and not just those from which the
    /// rest follow.
    pub(crate) all_pairs: bool,
    /// Sets whether text shows variables that all exclude each other, or all imply each other, as one line.
    groups: bool,
    /// Sets whether to show only what does not follow from the input's own Horn clauses.
    hidden: bool,
    /// Sets lists of names or patterns. A rule must mention one of their variables.
    about: Vec<String>,
    /// Sets which rules come first.
    by: Order,
    /// Sets how many rules to show at most.
    top: Option<usize>,
}

impl View {
    /// All rules, in minimal form.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it leaves rules out.
    pub(crate) fn filters(&self) -> bool {
        self.hidden || !self.about.is_empty() || self.top.is_some()
    }

    pub(crate) fn arguments(&self) -> Arguments {
        Arguments::default()
            .value("--form", self.form, Form::default())
            .flag("--all-pairs", self.all_pairs)
            .flag("--groups", self.groups)
            .flag("--hidden", self.hidden)
            .each("--about", &self.about)
            .value("--by", self.by, Order::default())
            .each("--top", self.top)
    }

    /// Fails unless it fits the run.
    pub(crate) fn validate(
        &self,
        vocabulary: &Vocabulary,
        method: Method,
        input: Option<&Input>,
    ) -> Result<()> {
        require!(
            !self.all_pairs || method == Method::Bounded(2),
            "--all-pairs needs --max-literals 2"
        );
        require!(!self.hidden || statements(input).is_some(), "--hidden needs a formula");
        require!(
            self.by != Order::Support || input.and_then(Input::data).is_some(),
            "--by support needs a table"
        );
        matching(&self.about, vocabulary).map(drop).about("--about")
    }

    pub(crate) fn apply(&self, draft: &mut Draft, input: Option<&Input>) -> Result<()> {
        let vocabulary = draft.document.vocabulary.clone();
        draft.document.groups = self.groups;
        if let Some(statements) = statements(input).filter(|_| self.hidden)
            && let Some(rules) = draft.step("apply --hidden", |document, cancel| {
                Ok(statements.beyond(&document.rules, &vocabulary, cancel)?)
            })?
        {
            draft.filter(rules, |kept| {
                format!("the {kept} that go beyond the input's own Horn clauses")
            });
        }
        if !self.about.is_empty() {
            let subjects = matching(&self.about, &vocabulary)?;
            let rules = draft
                .document
                .rules
                .iter()
                .filter(|rule| rule.variables().any(|v| subjects.contains(v)));
            let name = match subjects.len() {
                1 => vocabulary.show_list(subjects.iter()),
                ..=MOST_NAMED => format!("one of {}", vocabulary.show_list(subjects.iter())),
                many => format!("one of {}", count(many, "variable")),
            };
            draft
                .filter(rules.cloned().collect(), |kept| format!("the {kept} that mention {name}"));
        }
        if let Some(input) = input.filter(|_| self.by == Order::Support) {
            draft.add_supports(input)?;
            let Document { rules, supports, .. } = &mut draft.document;
            if let Some(supports) = supports.take() {
                let ranked = supports
                    .into_iter()
                    .zip(std::mem::take(rules))
                    .sorted_by_key(|&(support, _)| Reverse(support));
                *rules = ranked.map(|(_, rule)| rule).collect();
            }
        }
        if let Some(top) = self.top.filter(|&top| top < draft.document.rules.len()) {
            draft.filter(draft.document.rules[..top].to_vec(), |kept| format!("the first {kept}"));
        }
        Ok(())
    }
}

/// The variables in lists of names and patterns.
pub(crate) fn matching(lists: &[String], vocabulary: &Vocabulary) -> Result<VarSet> {
    let variables: Vec<usize> =
        lists.iter().map(|list| vocabulary.matching(list)).flatten_ok().try_collect()?;
    Ok(VarSet::of(vocabulary.len(), variables))
}

fn statements(input: Option<&Input>) -> Option<&Statements> {
    input?.domain.statements()
}
