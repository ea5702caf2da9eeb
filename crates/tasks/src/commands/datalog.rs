//! `datalog`: the first-order rules of a knowledge graph.

use std::sync::Arc;

use derive_setters::Setters;
use hornpac_core::threads::{pool, usable_threads};
use hornpac_core::{Cancel, Form, Status};
use hornpac_formats::{Document, Listing};
use hornpac_relations::{ClosedRule, ClosedRules, Graph};
use itertools::Itertools;
use serde_json::json;

use super::learn::learn;
use super::search::Search;
use crate::input::Input;
use crate::logic::{FirstOrder, Logic};
use crate::rules::{Learned, View};
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{
    Arguments, Context, Result, ResultExt, impl_new, invalid, part_of, require, share, thousands,
};

/// More missing facts than this are refused.
const MOST_MISSING_FACTS: usize = 1_000_000;
/// Once the signal has fired, no more rules than this are listed, so that the run ends in time.
const MOST_STOPPED_RULES: usize = 100_000;

/// The options of [`datalog`].
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct DatalogOptions {
    /// `canonical` lists the basis of the table of atoms, which is no Datalog.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::choice::<Form>()))]
    #[cfg_attr(feature = "cli", arg(default_value_t))]
    form: Form,
    /// How to seek a basis.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: Search,
    /// Search the rules with one or two atoms that close a cycle, near misses included.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Closed rules"))]
    closed: bool,
    /// The least number of pairs for which body and head hold. The default is 2.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Closed rules"))]
    min_support: Option<usize>,
    /// The least share of the body's pairs for which the head holds. The default is 0.9.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::fraction))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Closed rules"))]
    min_confidence: Option<f64>,
    /// List the facts that each near miss predicts and the graph lacks.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Closed rules"))]
    missing_facts: bool,
    /// Keep only the N best rules, and the facts that those predict.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Closed rules"))]
    top: Option<usize>,
}

/// Finds the first-order rules of an input from [`read_graph`](crate::read_graph).
pub fn datalog(input: &Input, options: &DatalogOptions, context: &Context) -> Result<Learned> {
    options.validate(input)?;
    let logic = input.logic.as_a::<FirstOrder>();
    let graph = logic.and_then(|logic| Some((logic, logic.graph.as_deref()?)));
    let (logic, graph) =
        graph.ok_or_else(|| invalid!("{}: it was not read as a graph", input.name))?;
    require!(
        !graph.predicates().is_empty(),
        "{}: it has no facts; for an ontology, use `hornpac axioms --expert`",
        input.name
    );
    let mut learned = if options.closed {
        options.closed_rules(input, logic, graph, &context.begin(&input.warnings))?
    } else {
        context.stage("listing the kinds of tuples");
        input.domain.oracle().about(&input.name)?;
        learn(input, &options.search.learning().view(View::new().form(options.form)), context)?
    };
    learned.document.origin = Some(input.origin(options.arguments()));
    Ok(learned)
}

impl_new!(DatalogOptions);

impl DatalogOptions {
    fn arguments(&self) -> Arguments {
        (self.search.arguments())
            .value("--form", self.form, Form::default())
            .flag("--closed", self.closed)
            .each("--min-support", self.min_support)
            .each("--min-confidence", self.min_confidence)
            .flag("--missing-facts", self.missing_facts)
            .each("--top", self.top)
    }

    fn validate(&self, input: &Input) -> Result<()> {
        let Search { promise, resume, trace, .. } = &self.search;
        let is_for_basis =
            ["--max-variables", "--constraints"].iter().any(|name| input.arguments.has(name))
                || self.form == Form::Canonical
                || promise.samples()
                || resume.is_some()
                || trace.is_some();
        require!(
            !self.closed || !is_for_basis,
            "--closed searches fixed shapes, and goes with none of -k, --constraints, --form, --epsilon, --delta, --resume and --trace"
        );
        let is_for_closed = self.min_support.is_some()
            || self.min_confidence.is_some()
            || self.missing_facts
            || self.top.is_some();
        require!(
            self.closed || !is_for_closed,
            "--min-support, --min-confidence, --missing-facts and --top need --closed"
        );
        let is_share = |share| (0.0..=1.0).contains(&share);
        require!(self.min_confidence.is_none_or(is_share), "--min-confidence must be from 0 to 1");
        Ok(())
    }

    fn closed_rules(
        &self,
        input: &Input,
        logic: &FirstOrder,
        graph: &Graph,
        context: &Context,
    ) -> Result<Learned> {
        let (support, confidence) =
            (self.min_support.unwrap_or(2), self.min_confidence.unwrap_or(0.9));
        let finder = ClosedRules::new(graph, logic.atoms.is_distinct(), &context.cancel)?
            .at_least(support, confidence);
        let mut found = Vec::new();
        context.stage("searching");
        let ending = pool(usable_threads(context.threads))?.install(|| finder.search(&mut found));
        let mut status = ending
            .about(&input.name)
            .unless_cancelled()?
            .map_or(Status::Stopped, |()| Status::Exact);
        let mut keep_in_time = |found: &mut Vec<ClosedRule>| {
            if found.len() > MOST_STOPPED_RULES && context.cancel.check().is_err() {
                found.truncate(MOST_STOPPED_RULES);
                status = Status::Stopped;
            }
        };
        keep_in_time(&mut found);
        let share_of = |rule: &ClosedRule| share(rule.support, rule.body_support);
        found.sort_unstable_by(|a, b| {
            share_of(b)
                .total_cmp(&share_of(a))
                .then((b.support, &a.rule).cmp(&(a.support, &b.rule)))
        });

        let all = found.len();
        found.truncate(self.top.unwrap_or(all));
        keep_in_time(&mut found);

        let loopless = found
            .iter()
            .filter(|closed| closed.skips_loops)
            .map(|closed| closed.rule.clone())
            .collect();
        let mut logic = FirstOrder { atoms: finder.atoms().clone(), loopless, ..logic.clone() };
        if self.missing_facts {
            refuse_too_many_missing(&found)?;
            context.step("list all missing facts", |cancel| {
                list_missing(&mut logic, graph, &found, cancel)
            })?;
        }
        let rules = found.iter().map(|closed| closed.rule.clone()).collect();
        let mut document = Document::new(logic.vocabulary().unwrap_or_default(), rules, status);
        if found.len() < all {
            document.filters.push(format!("the best {}", part_of(found.len(), all, "rule")));
        }
        document.supports = Some(found.iter().map(|closed| closed.support).collect());
        document.confidences = found.iter().map(share_of).collect();
        document.scope = Some(logic.scope("closed rules", true));
        document.listing = Some(Listing {
            word: "all",
            meaning: format!(
                "closed rules of support {support} and confidence {confidence} or more"
            ),
            fields: vec![("min_support", json!(support)), ("min_confidence", json!(confidence))],
        });
        if context.has_left_out_a_step() {
            document.status = Status::Stopped;
        }
        Ok(Learned::new(document, Arc::new(logic), all, Some(input), context))
    }
}

fn refuse_too_many_missing(rules: &[ClosedRule]) -> Result<()> {
    let mut missing = 0;
    for (place, rule) in rules.iter().enumerate() {
        missing += rule.body_support - rule.support;
        require!(
            missing <= MOST_MISSING_FACTS,
            "the rules predict more than {} missing facts, which is the limit; keep fewer of them with --top, which can be {place} at most, or raise --min-confidence",
            thousands(MOST_MISSING_FACTS)
        );
    }
    Ok(())
}

/// Gives `logic` the facts that each of `rules` predicts and the graph lacks, by their names.
fn list_missing(
    logic: &mut FirstOrder,
    graph: &Graph,
    rules: &[ClosedRule],
    cancel: &Cancel,
) -> Result<()> {
    let finder = ClosedRules::new(graph, logic.atoms.is_distinct(), cancel)?;
    for rule in rules {
        let pairs = finder.missing_facts(rule)?.into_iter();
        logic
            .missing
            .push(pairs.sorted_by_key(|pair| pair.map(|own| &graph.individuals()[own])).collect());
    }
    Ok(())
}
