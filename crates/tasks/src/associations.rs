//! `associations`: the rules that hold in most rows.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::time::Duration;

use derive_setters::Setters;
use hornpac_core::Status;
use hornpac_formats::{
    Format, Origin, Scaling, Vocabulary, cell, excerpt, printable, write_json_rules,
};
use hornpac_table::{Association, Associations};
use itertools::Itertools;
use serde_json::json;

use crate::arguments::Arguments;
use crate::context::Context;
use crate::error::{Result, ResultExt, invalid, require};
use crate::findings::{Ending, Findings, lacks, write_warnings};
use crate::input::Input;
use crate::rules::matching;
use crate::words::{count, floor, part_of, round};

/// With this many rules and no limit on their number, the user is warned of a flood.
const FLOOD: usize = 100_000;
const MOST_RULES: usize = 10_000_000;

/// The options of [`associations`].
#[derive(Clone, Debug, Setters)]
#[must_use]
pub struct AssociationOptions {
    /// Sets the least share of all rows that must have both sides. The default is 0.1.
    min_support: f64,
    /// Sets the least share of the rows with the premise that must have the conclusion. The default
    /// is 0.8.
    min_confidence: f64,
    /// Sets what makes a rule better.
    by: Ranking,
    /// Sets how many of the best rules to keep.
    #[setters(into)]
    top: Option<usize>,
    /// Sets lists of names or patterns. A rule must mention one of their attributes.
    about: Vec<String>,
    /// Sets such lists, of which a rule must conclude one attribute. The rules are then all with a
    /// minimal premise, and no basis.
    conclusion: Vec<String>,
    /// Sets how many attributes a premise may have. That lists the minimal premises too.
    #[setters(into)]
    max_premise: Option<usize>,
}

impl Default for AssociationOptions {
    fn default() -> Self {
        let (by, top, about, conclusion, max_premise) = Default::default();
        Self { min_support: 0.1, min_confidence: 0.8, by, top, about, conclusion, max_premise }
    }
}

/// What makes an association rule better.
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

/// What [`associations`] has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AssociationRules {
    /// The rules' variables.
    pub vocabulary: Vocabulary,
    /// The rules, the best first.
    pub rules: Vec<Association>,
    /// Whether the search has finished.
    pub status: Status,
    options: AssociationOptions,
    rows: usize,
    found: usize,
    elapsed: Duration,
    scaling: Option<Scaling>,
    origin: Origin,
    about_input: Vec<String>,
    warnings: Vec<String>,
}

/// Finds the rules that hold in most of the objects that `input` lists.
pub fn associations(
    input: &Input,
    options: &AssociationOptions,
    context: &Context,
) -> Result<AssociationRules> {
    let context = &context.begin(&input.warnings);
    require!((0.0..=1.0).contains(&options.min_support), "--min-support must be from 0 to 1");
    input.refuse_graph("`hornpac associations`")?;
    let needs_table = || invalid!("{}: association rules need a table", input.name);
    let table = &input.domain.objects().ok_or_else(needs_table)?.table;

    context.stage("searching");
    let (mut rules, mut found) = (Vec::new(), 0);
    let mut search =
        Associations::new(table.rows_in_share(options.min_support), options.min_confidence);
    if let Some(most) = options.max_premise {
        search = search.max_premise(most);
    }
    if !options.about.is_empty() {
        search = search.mentioning(matching(&options.about, input.vocabulary()).about("--about")?);
    }
    if !options.conclusion.is_empty() {
        search = search
            .concluding(matching(&options.conclusion, input.vocabulary()).about("--conclusion")?);
    }
    let ending = search.cancel(context.cancel.clone()).for_each(table, |rule| {
        rules.push(rule);
        found += 1;
        if found == FLOOD && options.top.is_none() {
            let so_far = count(FLOOD, "rule");
            context.warn(format!(
                "{so_far} so far, and more to come; try --top N or a higher --min-support"
            ));
        }
        if found % FLOOD == 0 {
            context.stage(&format!("searching: {}", count(found, "rule")));
            options.keep_best(&mut rules);
        }
        if rules.len() > MOST_RULES {
            let reason = format!(
                "there are more than the limit of {}; use --top",
                count(MOST_RULES, "rule")
            );
            return Err(hornpac_core::Error::Invalid(reason));
        }
        Ok(())
    });
    let status = ending.unless_cancelled()?.map_or(Status::Stopped, |()| Status::Exact);
    options.keep_best(&mut rules);
    rules.sort_unstable_by(|a, b| options.by.best_first(a, b));
    if !options.conclusion.is_empty()
        && let Some(plain) = rules.iter().find(|found| found.rule.premise().is_empty())
    {
        let name = input.vocabulary().show_list(plain.rule.variables());
        let (name, share) = (excerpt(&name), floor(plain.confidence));
        context.note(format!(
            "{name} needs no premise, since its share of all rows is {share}; a higher --min-confidence shows what makes it likelier"
        ));
    }
    Ok(AssociationRules {
        scaling: input.saved_scaling(),
        origin: input.origin(options.arguments()),
        vocabulary: input.vocabulary().clone(),
        rules,
        status,
        options: options.clone(),
        rows: table.rows().len(),
        found,
        elapsed: input.reading_time + context.elapsed(),
        about_input: input.warnings.clone(),
        warnings: context.warnings(),
    })
}

impl AssociationOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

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

    fn keep_best(&self, rules: &mut Vec<Association>) {
        if let Some(top) = self.top.filter(|&top| top < rules.len()) {
            rules.select_nth_unstable_by(top, |a, b| self.by.best_first(a, b));
            rules.truncate(top);
        }
    }
}

impl Findings for AssociationRules {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => self.write_json(out),
            Format::Csv => self.write_csv(out),
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        if self.status == Status::Stopped { Ending::CutShort } else { Ending::Done }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn summary(&self) -> Vec<String> {
        let early =
            if self.status == Status::Stopped { " The search was stopped early." } else { "" };
        let (rules, seconds) = (count(self.found, "rule"), self.elapsed.as_secs_f64());
        vec![format!("Found {rules} in {seconds:.2} s.{early}")]
    }
}

impl AssociationRules {
    fn filters(&self) -> Vec<String> {
        let (kept, AssociationOptions { about, conclusion, max_premise, .. }) =
            (self.rules.len(), &self.options);
        let filters = [
            (!about.is_empty()).then(|| format!("those that mention {}", about.join(" or "))),
            (!conclusion.is_empty())
                .then(|| format!("those that conclude {}", conclusion.join(" or "))),
            max_premise.map(|most| {
                format!("those with at most {} in the premise", count(most, "attribute"))
            }),
            (!conclusion.is_empty() || max_premise.is_some())
                .then(|| "those of which no part of the premise meets the thresholds".into()),
            (kept < self.found).then(|| format!("the best {}", part_of(kept, self.found, "rule"))),
        ];
        filters.into_iter().flatten().collect()
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let AssociationOptions { min_support, min_confidence, .. } = self.options;
        let (status, rows) = (&self.status, count(self.rows, "row"));
        writeln!(
            out,
            "# {status}: association rules of {rows}, support {min_support} and confidence {min_confidence} or more"
        )?;
        let filters = self.filters().into_iter().map(|filter| format!("filtered: {filter}"));
        for note in
            filters.chain(self.scaling.as_ref().and_then(Scaling::note)).chain(self.origin.note())
        {
            writeln!(out, "# {}", printable(&note))?;
        }
        write_warnings(out, &self.about_input)?;
        self.rules.iter().try_for_each(|Association { rule, support, confidence, lift, .. }| {
            let (confidence, lift) = (floor(*confidence), round(*lift, 4));
            let rule = self.vocabulary.show(rule);
            writeln!(out, "{rule}  # support {support}, confidence {confidence}, lift {lift}")
        })
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&cell::row(["premise", "conclusion", "support", "confidence", "lift"]))?;
        self.rules.iter().try_for_each(|Association { rule, support, confidence, lift, .. }| {
            let figures = [support.to_string(), confidence.to_string(), lift.to_string()];
            out.write_all(&cell::row(self.vocabulary.cells(rule).into_iter().chain(figures)))
        })
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let vocabulary = &self.vocabulary;
        let fields = [
            ("status", json!(self.status.to_string())),
            ("rows", json!(self.rows)),
            ("min_support", json!(self.options.min_support)),
            ("min_confidence", json!(self.options.min_confidence)),
            ("filtered", json!(self.filters())),
            ("warnings", json!(self.about_input)),
            ("variables", json!(vocabulary.names().collect_vec())),
            ("origin", self.origin.json()),
        ];
        let rules =
            self.rules.iter().map(|Association { rule, support, confidence, lift, .. }| {
                let mut object = vocabulary.json(rule);
                (object["support"], object["confidence"], object["lift"]) =
                    (json!(support), json!(confidence), json!(lift));
                object
            });
        write_json_rules(
            out,
            fields.into_iter().chain(self.scaling.as_ref().map(|it| ("scaling", json!(it)))),
            rules,
        )
    }
}
