//! The options of an exploration, and the logic that they choose.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use derive_setters::Setters;
use hornpac_expert::{Journal, Meaning};
use hornpac_formats::Format;
use hornpac_relations::Atoms;
use itertools::Itertools;

use crate::engine::{Method, Prior, PromiseOptions};
use crate::input::ReadOptions;
use crate::logic::{FirstOrder, Logic, Propositional};
use crate::rules::View;
use crate::runtime::{Context, Result, ResultExt, impl_new, require};

/// The options of [`explore`](crate::explore).
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct ExploreOptions {
    /// The variables of a new journal: names joined by commas, or @FILE with one a line.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES", conflicts_with = "oracle_cmd"))]
    #[setters(into)]
    pub(super) variables: Option<String>,
    /// Explore first-order rules about these relations, such as 'parent/2,male/1'.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    #[setters(into)]
    pub(super) relations: Option<String>,
    /// With --relations: the most variables in a rule, 2 or 3. The default is 2.
    #[cfg_attr(feature = "cli", arg(short = 'k', long, value_name = "K"))]
    #[setters(into)]
    pub(super) max_variables: Option<usize>,
    /// With --relations: different variables stand for different individuals.
    #[cfg_attr(feature = "cli", arg(long))]
    pub(super) distinct: bool,
    /// A table of examples to start from, in which `?` is an unknown cell; with --relations, a
    /// graph.
    #[cfg_attr(feature = "cli", arg(long, value_name = "TABLE"))]
    #[setters(into)]
    pub(super) examples: Option<PathBuf>,
    /// Add variables to the journal; earlier examples have them unknown.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    #[setters(into)]
    pub(super) add_variables: Vec<String>,
    /// Withdraw an example, or all of a table, by its name.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[setters(into)]
    pub(super) forget: Vec<String>,
    /// Take back the last answer before going on.
    #[cfg_attr(feature = "cli", arg(long))]
    pub(super) undo: bool,
    /// Take back a rule such as 'a, b -> c', as it was asked or printed.
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULE"))]
    #[setters(into)]
    pub(super) take_back: Vec<String>,
    /// Ask again the questions that were answered with "don't know".
    #[cfg_attr(feature = "cli", arg(long))]
    pub(super) reopen: bool,
    /// A promise. With an ε or a δ, the questions are about random sets.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(super) promise: PromiseOptions,
    /// The seed of all random samples.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0, help_heading = "Running"))]
    pub(super) seed: u64,
    /// How often a program errs at most. Each question is then repeated and voted on.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(into)]
    pub(super) error_rate: Option<f64>,
    /// What is known beforehand.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(super) prior: Prior,
    /// How to read the examples and choose among the variables.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub reading: ReadOptions,
    /// Which rules to show.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(super) view: View,
    /// Write the examples, without the exceptions, as a .csv or .cxt table.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    #[setters(into)]
    pub(super) save_examples: Option<PathBuf>,
}

impl_new!(ExploreOptions);

impl ExploreOptions {
    /// The formats that the result can be written in.
    pub fn formats(&self) -> &'static [Format] {
        match (&self.reading.ontology[..], &self.relations) {
            ([_, ..], _) => Format::AXIOMS,
            (_, Some(_)) => Format::BASIC,
            _ => Format::RULES,
        }
    }

    pub(super) fn method(&self) -> Method {
        // With voting, δ alone is about the votes.
        let samples = self.promise.epsilon.is_some()
            || (self.promise.delta.is_some() && self.error_rate.is_none());
        if samples { Method::Approximate } else { Method::Exact }
    }

    /// The logic that the options choose, or else the journal at `path`.
    pub(super) fn logic(&self, path: &Path, context: &Context) -> Result<Arc<dyn Logic>> {
        let (ReadOptions { ontology, attributes, .. }, atoms) = (&self.reading, self.atoms(path)?);
        let has_ontology = !ontology.is_empty();
        require!(has_ontology == attributes.is_some(), "--ontology and --attributes go together");
        require!(
            (atoms.is_none() && !has_ontology) || (self.is_plain() && !self.promise.samples()),
            "an exploration of relations or of an ontology is exact, and goes with none of --epsilon, --delta, --variables, --add-variables, --save-examples, --error-rate, filters and prior knowledge"
        );
        if has_ontology {
            require!(
                atoms.is_none() && self.examples.is_none(),
                "--ontology goes with neither --relations nor --examples"
            );
            return Ok(Arc::new(self.reading.for_ontology().for_person(context)?));
        }
        let Some(atoms) = atoms else { return Ok(Arc::new(Propositional)) };
        atoms.check_size("--relations")?;
        Ok(Arc::new(FirstOrder::new(atoms)))
    }

    /// The atoms of the relations that are given, or else of those in the journal.
    fn atoms(&self, path: &Path) -> Result<Option<Atoms>> {
        let parse =
            |list: &String| Atoms::parse(list, self.max_variables.unwrap_or(2), self.distinct);
        let given = self.relations.as_ref().map(parse).transpose().about("--relations")?;
        require!(
            given.is_some() || (self.max_variables.is_none() && !self.distinct),
            "-k and --distinct need --relations"
        );
        if !Journal::is_at(path) {
            return Ok(given);
        }
        let saved = match Journal::read(path)?.meaning() {
            Some(Meaning::Relations { relations, variables, distinct }) => {
                Some(Atoms::parse(&relations, variables, distinct).about(path.display())?)
            }
            _ => None,
        };
        require!(
            given.is_none() || given == saved,
            "{}: it was begun with other --relations, -k or --distinct; leave them out to go on",
            path.display()
        );
        Ok(saved)
    }

    /// Whether it has none of the options that need variables which are mere names.
    fn is_plain(&self) -> bool {
        self.variables.is_none()
            && self.add_variables.is_empty()
            && self.prior.is_empty()
            && self.save_examples.is_none()
            && self.error_rate.is_none()
            && !self.view.filters()
    }

    pub(super) fn how_to_go_on(&self, journal: &Path) -> String {
        let once = [
            (self.undo, "--undo"),
            (!self.take_back.is_empty(), "--take-back"),
            (!self.forget.is_empty(), "--forget"),
        ];
        let change = once
            .iter()
            .filter(|(is_given, _)| *is_given)
            .map(|(_, option)| format!(" without {option}"))
            .join(" and");
        format!("The answers are in {}; the same command{change} goes on.", journal.display())
    }
}
