//! Which of a run's rules to show, and in what form.

use std::cmp::Reverse;

use derive_setters::Setters;
use hornpac_core::{Form, Rule};
use hornpac_formats::{Document, Vocabulary};
use itertools::Itertools;
use strum::{Display, EnumString, VariantNames};

use super::tidy::{add_supports, filter};
use crate::domain::Statements;
use crate::engine::Method;
use crate::input::{Input, matching};
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Arguments, Context, Result, ResultExt, count, impl_new, require};

/// A note names no more variables than this.
const MOST_NAMED: usize = 5;

/// Which rules come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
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
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Output"))]
#[must_use]
pub struct View {
    /// `minimal` has nothing redundant; `canonical` has the fewest rules.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::choice::<Form>()))]
    #[cfg_attr(feature = "cli", arg(default_value_t))]
    pub(crate) form: Form,
    /// With --max-literals 2: list every pair, not just those from which the rest follow.
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "form"))]
    pub(crate) all_pairs: bool,
    /// In text, show variables that all exclude each other, or are all equivalent, as one line.
    #[cfg_attr(feature = "cli", arg(long))]
    groups: bool,
    /// Show only what does not follow from the formula's own Horn clauses.
    #[cfg_attr(feature = "cli", arg(long))]
    hidden: bool,
    /// Show only rules that mention one of these names or patterns.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    about: Vec<String>,
    /// Which rules come first: those with short premises, or those that most rows of a table
    /// support.
    #[cfg_attr(feature = "cli", arg(long, value_name = "ORDER"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<Order>(), default_value_t))]
    by: Order,
    /// Show only the first N rules.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    top: Option<usize>,
}

impl_new!(View);

impl View {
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

    pub(super) fn apply(
        &self,
        document: &mut Document,
        input: Option<&Input>,
        context: &Context,
    ) -> Result<()> {
        let vocabulary = document.vocabulary.clone();
        document.groups = self.groups;
        if let Some(statements) = statements(input).filter(|_| self.hidden)
            && let Some(rules) = context.step("apply --hidden", |cancel| {
                statements.beyond(&document.rules, &vocabulary, cancel)
            })?
        {
            filter(document, rules, |kept| {
                format!("the {kept} that go beyond the input's own Horn clauses")
            });
        }
        if !self.about.is_empty() {
            let subjects = matching(&self.about, &vocabulary)?;
            let name = match subjects.len() {
                1 => vocabulary.show_list(subjects.iter()),
                ..=MOST_NAMED => format!("one of {}", vocabulary.show_list(subjects.iter())),
                many => format!("one of {}", count(many, "variable")),
            };
            let is_about = |rule: &&Rule| rule.variables().any(|own| subjects.contains(own));
            let rules = document.rules.iter().filter(is_about).cloned().collect();
            filter(document, rules, |kept| format!("the {kept} that mention {name}"));
        }
        if let Some(input) = input.filter(|_| self.by == Order::Support) {
            add_supports(document, input, context)?;
            if let Some(supports) = document.supports.take() {
                let counted = supports.into_iter().zip(std::mem::take(&mut document.rules));
                let ranked = counted.sorted_by_key(|&(support, _)| Reverse(support));
                document.rules = ranked.map(|(_, rule)| rule).collect();
            }
        }
        if let Some(top) = self.top.filter(|&top| top < document.rules.len()) {
            filter(document, document.rules[..top].to_vec(), |kept| format!("the first {kept}"));
        }
        Ok(())
    }
}

fn statements(input: Option<&Input>) -> Option<&Statements> {
    input?.domain.statements()
}
