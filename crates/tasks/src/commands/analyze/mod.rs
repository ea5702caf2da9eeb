//! `analyze`: the standard analyses of a feature model, each with its reason.

mod features;
mod page;
mod reasons;
mod text;

use std::io::{self, Write};

use derive_setters::Setters;
use hornpac_core::{Rule, Status};
use hornpac_features::{FeatureModel, Group, GroupKind, Relation, Switches};
use hornpac_formats::{Format, InputFormat, Vocabulary};
use itertools::Itertools;
use strum::{Display, EnumString, VariantNames};

use crate::commands::learn::{LearnOptions, learn};
use crate::commands::reason::{Reason, Wording};
use crate::domain::Statements;
use crate::engine::Method;
use crate::input::Input;
use crate::rules::View;
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{
    Context, Ending, Event, Findings, Result, ResultExt, impl_new, lacks, require, write_json,
};

/// Hidden dependencies are not counted if more pairs of features than this are alternatives.
const MOST_ALTERNATIVE_PAIRS: usize = 1_000_000;

/// What [`analyze`] looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// The model has no product.
    Void,
    /// A feature is in every product.
    Core,
    /// A feature is in none.
    Dead,
    /// A feature is neither mandatory nor dead, yet in every product that has its parent.
    FalseOptional,
    /// Several features, neither core nor dead, are in the same products.
    AtomicSet,
    /// A constraint, or a formula's clause, follows from those that are not redundant.
    Redundant,
}

/// The options of [`analyze`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct AnalyzeOptions {
    /// Give the reason for each finding; a page always has them.
    #[cfg_attr(feature = "cli", arg(long))]
    explain: bool,
    /// Exit with 1 on these findings, joined by commas. A void model fails on each.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FINDINGS", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<FindingKind>()))]
    #[setters(into)]
    fail_on: Vec<FindingKind>,
}

impl_new!(AnalyzeOptions);

#[derive(Clone, Debug)]
struct Finding {
    kind: FindingKind,
    /// By their numbers, less one.
    features: Vec<usize>,
    /// The redundant one.
    statement: Option<usize>,
    /// Each with what it proves.
    reasons: Vec<(String, Reason)>,
}

impl Finding {
    fn new(kind: FindingKind, features: Vec<usize>) -> Self {
        Self { kind, features, statement: None, reasons: Vec::new() }
    }
}

/// What is remarkable about a model.
#[derive(Clone, Debug)]
pub struct Analysis {
    input: Input,
    /// All of its variables.
    all: Vocabulary,
    /// The kinds that apply to this input.
    wanted: Vec<FindingKind>,
    /// The kinds of which all findings are known.
    settled: Vec<FindingKind>,
    findings: Vec<Finding>,
    /// The rules of one and two literals that go beyond the input's own Horn clauses.
    hidden: Option<Vec<Rule>>,
    options: AnalyzeOptions,
    is_stopped: bool,
}

/// Analyses the features in the vocabulary of `input`, and all its constraints.
pub fn analyze(input: &Input, options: &AnalyzeOptions, context: &Context) -> Result<Analysis> {
    use FindingKind::{AtomicSet, Core, Dead, FalseOptional, Redundant, Void};
    let is_ontology =
        input.file.as_ref().is_some_and(|(format, _)| InputFormat::ONTOLOGIES.contains(format));
    require!(
        !is_ontology || input.arguments.has("--attributes"),
        "{}: `analyze` is for feature models, and this is a graph or an ontology; use `hornpac axioms` or `hornpac datalog`",
        input.name
    );
    let input = input.project(input.vocabulary().without_negations())?;
    if !options.fail_on.is_empty() {
        input.refuse_empty()?;
    }
    let statements = input.domain.statements();
    let applies = |kind: &FindingKind| match kind {
        FalseOptional => statements.and_then(Statements::model).is_some(),
        Redundant => statements.is_some(),
        _ => true,
    };
    let wanted = [Void, Core, Dead, FalseOptional, AtomicSet, Redundant]
        .into_iter()
        .filter(applies)
        .collect_vec();
    for kind in options.fail_on.iter().filter(|kind| !applies(kind)) {
        require!(
            options.fail_on.iter().any(applies),
            "--fail-on {kind} cannot apply to {}",
            input.name
        );
        context.warn(format!("--fail-on {kind} does not apply to this input"));
    }
    require!(!options.explain || statements.is_some(), "reasons need a feature model or a formula");
    let (all, options) = (input.vocabulary().whole(), options.clone());
    let (settled, findings) = Default::default();
    let mut analysis = Analysis {
        input,
        all,
        wanted,
        settled,
        findings,
        hidden: None,
        options,
        is_stopped: false,
    };
    analysis.is_stopped = analysis.run(context).unless_cancelled()?.is_none();
    analysis.findings.sort_by_key(|finding| finding.kind);
    Ok(analysis)
}

impl Analysis {
    /// The number of findings of a kind, unless it does not apply or the run was stopped before.
    pub fn count(&self, kind: FindingKind) -> Option<usize> {
        self.of(kind).map(|findings| findings.len())
    }

    fn of(&self, kind: FindingKind) -> Option<Vec<&Finding>> {
        self.settled
            .contains(&kind)
            .then(|| self.findings.iter().filter(|finding| finding.kind == kind).collect())
    }

    fn is_void(&self) -> bool {
        self.count(FindingKind::Void) == Some(1)
    }

    /// The features that the vocabulary leaves out, by their numbers less one.
    fn unexamined(&self) -> Vec<usize> {
        let (stated, chosen) = (self.all.stated(), self.input.vocabulary().numbers());
        let numbers =
            stated.numbers().iter().filter(|number| chosen.binary_search(number).is_err());
        numbers.map(|number| number - 1).collect()
    }

    /// Whether the run was stopped before it had all reasons for a finding.
    fn lacks_reasons(&self, finding: &Finding) -> bool {
        self.options.explain && finding.reasons.is_empty()
    }

    /// Whether listing the pairs that exclude each other would take far longer than all the rest.
    fn has_huge_groups(&self) -> bool {
        let groups = self
            .input
            .domain
            .statements()
            .and_then(Statements::model)
            .into_iter()
            .flat_map(FeatureModel::groups);
        let chosen = |group: &Group| {
            let numbers = self.input.vocabulary().numbers();
            group
                .members
                .iter()
                .filter(|&member| numbers.binary_search(&(member + 1)).is_ok())
                .count()
        };
        let alternatives = groups.filter(|group| matches!(group.kind, GroupKind::Between(_, 1)));
        alternatives.map(|group| chosen(group).pow(2) / 2).sum::<usize>() > MOST_ALTERNATIVE_PAIRS
    }

    fn wording(&self) -> Option<Wording<'_>> {
        Some(Wording::new(self.input.domain.statements()?, &self.all))
    }

    /// What is cheap comes first, so that a stop loses least.
    fn run(&mut self, context: &Context) -> Result<()> {
        context.stage("analysing the features");
        self.find_features(&context.cancel)?;
        let input = self.input.clone();
        let Some(statements) = input.domain.statements() else { return Ok(()) };
        let mut switches = Switches::new(statements.grouped(), &context.cancel);
        if !self.is_void() {
            context.stage("looking for redundant constraints");
            self.find_redundant(statements, &mut switches)?;
        }
        self.settled.push(FindingKind::Redundant);
        if self.options.explain {
            context.stage("finding reasons");
            self.add_reasons(statements, &mut switches)?;
        }
        if !self.is_void() && !self.has_huge_groups() {
            // Which pairs a shorter list keeps would depend on the order of the features.
            let view = View::new().all_pairs(true).hidden(true);
            let options = LearnOptions::new().strategy(Method::Bounded(2)).view(view);
            // Its warnings would be about rules and options that nobody has asked for.
            let outer = context.clone();
            let quiet = context.clone().observer(move |event| {
                if !matches!(event, Event::Warning(_)) {
                    outer.tell(event);
                }
            });
            let learned = learn(&input, &options, &quiet)?;
            if learned.ending() != Ending::Done || learned.document.status == Status::Stopped {
                return Err(learned.failure.unwrap_or(crate::runtime::Error::Cancelled));
            }
            self.hidden = Some(learned.document.rules);
        }
        Ok(())
    }

    fn find_redundant(&mut self, statements: &Statements, switches: &mut Switches) -> Result<()> {
        let is_constraint = |statement: usize| {
            statements.encoding.as_ref().is_none_or(|encoding| {
                matches!(encoding.relations()[statement], Relation::Constraint(_))
            })
        };
        for statement in switches.redundant(statements.grouped(), &is_constraint)? {
            let finding = Finding::new(FindingKind::Redundant, Vec::new());
            self.findings.push(Finding { statement: Some(statement), ..finding });
        }
        Ok(())
    }

    /// The kinds that were found and should not be.
    fn failures(&self) -> Vec<FindingKind> {
        if self.is_void() && !self.options.fail_on.is_empty() {
            return vec![FindingKind::Void];
        }
        self.options.fail_on.iter().copied().filter(|&kind| self.count(kind) > Some(0)).collect()
    }
}

impl Findings for Analysis {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => write_json(out, &self.json()),
            Format::Html => self.write_page(out),
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        match self.failures()[..] {
            _ if self.is_stopped => Ending::CutShort,
            [] => Ending::Done,
            _ => Ending::No,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.input.warnings
    }

    fn summary(&self) -> Vec<String> {
        let failures = self.failures();
        Vec::from_iter(
            (!failures.is_empty()).then(|| format!("Failed on: {}.", failures.iter().join(", "))),
        )
    }
}
