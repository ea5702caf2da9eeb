//! `associations`: the rules that hold in most rows.

use std::cmp::Ordering;

use derive_setters::Setters;
use hornpac_core::Status;
use hornpac_formats::{Document, Listing, excerpt, floor};
use hornpac_table::{Association, Associations, Table};
use serde_json::json;
use strum::{Display, EnumString, VariantNames};

use crate::input::{Input, matching};
use crate::rules::Learned;
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{
    Arguments, Context, Result, ResultExt, count, impl_new, invalid, part_of, require,
};

const MIN_SUPPORT: f64 = 0.1;
const MIN_CONFIDENCE: f64 = 0.8;

/// With this many rules and no limit on their number, the user is warned of a flood.
const FLOOD: usize = 100_000;
const MOST_RULES: usize = 10_000_000;

/// The options of [`associations`].
#[derive(Clone, Debug, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct AssociationOptions {
    /// The least share of all rows that must have both sides of a rule.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::fraction))]
    #[cfg_attr(feature = "cli", arg(default_value_t = MIN_SUPPORT))]
    pub min_support: f64,
    /// The least share of the rows with the premise that must have the conclusion.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::fraction))]
    #[cfg_attr(feature = "cli", arg(default_value_t = MIN_CONFIDENCE))]
    min_confidence: f64,
    /// What makes a rule better; the best come first.
    #[cfg_attr(feature = "cli", arg(long, value_name = "MEASURE"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<Ranking>(), default_value_t))]
    by: Ranking,
    /// Keep only the best N rules.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[setters(into)]
    top: Option<usize>,
    /// Keep the rules that mention one of these names or patterns.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    about: Vec<String>,
    /// List every rule with a minimal premise that concludes one of these names or patterns.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    conclusion: Vec<String>,
    /// List every rule with a minimal premise of at most N attributes.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[setters(into)]
    max_premise: Option<usize>,
}

impl Default for AssociationOptions {
    fn default() -> Self {
        let (by, top, about, conclusion, max_premise) = Default::default();
        Self {
            min_support: MIN_SUPPORT,
            min_confidence: MIN_CONFIDENCE,
            by,
            top,
            about,
            conclusion,
            max_premise,
        }
    }
}

/// What makes an association rule better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Ranking {
    /// The share of the rows with the premise that have the conclusion.
    #[default]
    Confidence,
    /// The number of rows with both sides.
    Support,
    /// The confidence, over the share of all rows that have the conclusion.
    Lift,
}

impl Ranking {
    fn best_first(self, a: &Association, b: &Association) -> Ordering {
        let key = |Association { support, confidence, lift, .. }: &Association| match self {
            Self::Confidence => [*confidence, *support as f64, *lift],
            Self::Support => [*support as f64, *confidence, *lift],
            Self::Lift => [*lift, *support as f64, *confidence],
        };
        key(b).partial_cmp(&key(a)).unwrap_or(Ordering::Equal).then_with(|| a.rule.cmp(&b.rule))
    }
}

/// Finds the rules that hold in most of the objects that `input` lists. The best come first.
pub fn associations(
    input: &Input,
    options: &AssociationOptions,
    context: &Context,
) -> Result<Learned> {
    let context = &context.begin(&input.warnings);
    let AssociationOptions { min_support, min_confidence, .. } = *options;
    require!((0.0..=1.0).contains(&min_support), "--min-support must be from 0 to 1");
    input.refuse_graph("`hornpac associations`")?;
    let needs_table = || {
        invalid!(
            "{}: association rules need a table; for other inputs, use `hornpac learn`",
            input.name
        )
    };
    let table = &input.domain.objects().ok_or_else(needs_table)?.table;

    context.stage("searching");
    let (mut rules, mut found) = (Vec::new(), 0);
    let search = options.search(input, table)?.cancel(context.cancel.clone());
    let ending = search.for_each(table, |rule| {
        rules.push(rule);
        found += 1;
        options.keep_in_bounds(&mut rules, found, context)
    });
    let status = ending.unless_cancelled()?.map_or(Status::Stopped, |()| Status::Exact);
    options.keep_best(&mut rules);
    rules.sort_unstable_by(|a, b| options.by.best_first(a, b));
    if !options.conclusion.is_empty()
        && let Some(plain) = rules.iter().find(|found| found.rule.premise().is_empty())
    {
        let name = excerpt(&input.vocabulary().show_list(plain.rule.variables()));
        context.note(format!(
            "{name} needs no premise, since its share of all rows is {}; a higher --min-confidence shows what makes it likelier",
            floor(plain.confidence)
        ));
    }

    let rows = table.rows().len();
    let mut document = Document::new(input.vocabulary().clone(), Vec::new(), status);
    document.filters = options.filters(rules.len(), found);
    document.supports = Some(rules.iter().map(|found| found.support).collect());
    document.confidences = rules.iter().map(|found| found.confidence).collect();
    document.lifts = rules.iter().map(|found| found.lift).collect();
    document.rules = rules.into_iter().map(|found| found.rule).collect();
    document.origin = Some(input.origin(options.arguments()));
    let thresholds = format!("support {min_support} and confidence {min_confidence} or more");
    document.listing = Some(Listing {
        word: "exact",
        meaning: format!("association rules of {}, {thresholds}", count(rows, "row")),
        fields: vec![
            ("rows", json!(rows)),
            ("min_support", json!(min_support)),
            ("min_confidence", json!(min_confidence)),
        ],
    });
    Ok(Learned::new(document, input.logic.clone(), found, Some(input), context))
}

impl_new!(AssociationOptions);

impl AssociationOptions {
    fn arguments(&self) -> Arguments {
        let default = Self::default();
        Arguments::default()
            .value("--min-support", self.min_support, default.min_support)
            .value("--min-confidence", self.min_confidence, default.min_confidence)
            .value("--by", self.by, default.by)
            .each("--top", self.top)
            .each("--about", &self.about)
            .each("--conclusion", &self.conclusion)
            .each("--max-premise", self.max_premise)
    }

    fn search(&self, input: &Input, table: &Table) -> Result<Associations> {
        let least = table.rows_in_share(self.min_support);
        let mut search = Associations::new(least, self.min_confidence);
        if let Some(most) = self.max_premise {
            search = search.max_premise(most);
        }
        if !self.about.is_empty() {
            search = search.mentioning(matching(&self.about, input.vocabulary()).about("--about")?);
        }
        if !self.conclusion.is_empty() {
            let heads = matching(&self.conclusion, input.vocabulary()).about("--conclusion")?;
            search = search.concluding(heads);
        }
        Ok(search)
    }

    /// Is called for each rule that is `found`.
    fn keep_in_bounds(
        &self,
        rules: &mut Vec<Association>,
        found: usize,
        context: &Context,
    ) -> hornpac_core::Result<()> {
        if found == FLOOD && self.top.is_none() {
            let advice = "try --top N or a higher --min-support";
            context.warn(format!("{} so far, and more to come; {advice}", count(FLOOD, "rule")));
        }
        if found.is_multiple_of(FLOOD) {
            context.stage(&format!("searching: {}", count(found, "rule")));
            self.keep_best(rules);
        }
        if rules.len() > MOST_RULES {
            let limit = count(MOST_RULES, "rule");
            let reason = format!("there are more than the limit of {limit}; use --top");
            return Err(hornpac_core::Error::Invalid(reason));
        }
        Ok(())
    }

    fn keep_best(&self, rules: &mut Vec<Association>) {
        if let Some(top) = self.top.filter(|&top| top < rules.len()) {
            rules.select_nth_unstable_by(top, |a, b| self.by.best_first(a, b));
            rules.truncate(top);
        }
    }

    fn filters(&self, kept: usize, found: usize) -> Vec<String> {
        let Self { about, conclusion, max_premise, .. } = self;
        let shorter =
            |most| format!("those with at most {} in the premise", count(most, "attribute"));
        let minimal = "those of which no part of the premise meets the thresholds";
        let filters = [
            (!about.is_empty()).then(|| format!("those that mention {}", about.join(" or "))),
            (!conclusion.is_empty())
                .then(|| format!("those that conclude {}", conclusion.join(" or "))),
            max_premise.map(shorter),
            (!conclusion.is_empty() || max_premise.is_some()).then(|| minimal.into()),
            (kept < found).then(|| format!("the best {}", part_of(kept, found, "rule"))),
        ];
        filters.into_iter().flatten().collect()
    }
}
