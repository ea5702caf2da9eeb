//! An analysis as a page: the findings, and the tree with each of them marked and explained.

mod causes;

use std::collections::HashMap;
use std::io::{self, Write};

use hornpac_features::{FeatureModel, GroupKind};
use hornpac_formats::printable;
use itertools::Itertools;
use maud::{Markup, html};

use super::text::{NO_REASON, STOPPED, explanation};
use super::{Analysis, Finding, FindingKind};
use crate::commands::reason::{Line, shortened};
use crate::domain::Statements;
use crate::runtime::{count, file_name, partial, thousands};

/// A tree of more features than this starts folded below its root.
const MOST_OPEN: usize = 200;
/// A longer list of dead features with one cause starts folded, and so does a section of five times as many.
const MOST_LISTED: usize = 8;
/// A line of a reason that wraps goes on under its own start, unless that is further right than this.
const MOST_INDENT: usize = 8;

impl Analysis {
    pub(super) fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let model = self.input.domain.statements().and_then(Statements::model);
        let mut marks: HashMap<usize, Vec<(usize, &Finding)>> = HashMap::new();
        for (place, finding) in self.findings.iter().enumerate() {
            for &feature in &finding.features {
                marks.entry(feature).or_default().push((place, finding));
            }
        }
        let page = Page { analysis: self, marks, unexamined: self.unexamined() };
        let opening = html! {
            @for caveat in page.caveats() { p.caveat { (caveat) } }
            @for warning in self.input.warnings() { p { b { "Warning: " } (printable(warning)) } }
            (page.overview())
        };
        let content = html! {
            @for &kind in &self.wanted { (page.section(kind)) }
            (page.hidden())
            (page.left_out())
            section.item {
                h2 #tree { @if model.is_some() { "Tree" } @else { "Features with findings" } }
                div.tree { ul { @match model {
                    Some(model) => (page.branch(model, 0)),
                    None => @for &feature in page.marks.keys().sorted() { (page.leaf(feature)) },
                } } }
            }
        };
        let whole = hornpac_formats::Page {
            title: &format!("Analysis of {}", printable(&file_name(self.input.name()))),
            style: include_str!("style.css"),
            opening: &opening.0,
            filtered: Some((
                &content.0,
                if model.is_some() { "features" } else { "features with findings" },
            )),
            script: include_str!("links.js"),
        };
        out.write_all(whole.render().as_bytes())
    }
}

struct Page<'a> {
    analysis: &'a Analysis,
    /// For each feature, its findings and their places among all.
    marks: HashMap<usize, Vec<(usize, &'a Finding)>>,
    /// Ascending.
    unexamined: Vec<usize>,
}

fn meaning(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Void => "The model has no product.",
        FindingKind::Core => "In every product.",
        FindingKind::Dead => "In no product.",
        FindingKind::FalseOptional => "Not mandatory, yet in every product that has its parent.",
        FindingKind::AtomicSet => "Features that are always selected together.",
        FindingKind::Redundant => "These follow from the rest, and can all be removed together.",
    }
}

const HIDDEN: &str =
    "What is always true, required or excluded, and only reasoning by cases shows.";

impl Page<'_> {
    /// Why a feature without a mark may have a fault all the same.
    fn caveats(&self) -> Vec<String> {
        let (analysis, mut caveats) = (self.analysis, Vec::new());
        if analysis.is_void() {
            caveats.push("The model is void: it has no product, so every feature is dead.".into());
        }
        if analysis.settled.len() < analysis.wanted.len() {
            caveats
                .push("The run was stopped, so findings may be missing, also in the tree.".into());
        }
        let unexplained =
            analysis.findings.iter().filter(|finding| analysis.lacks_reasons(finding));
        if let unexplained @ 1.. = unexplained.count() {
            let findings = count(unexplained, "finding");
            caveats.push(format!("The run was stopped before it had the reasons for {findings}."));
        }
        if !self.unexamined.is_empty() {
            let features = count(self.unexamined.len(), "feature");
            caveats.push(format!(
                "This analysis leaves out {features}. The counts are about the others."
            ));
        }
        if !analysis.input.left_out.is_empty() {
            caveats.push(format!("The result is {}.", partial(&analysis.input.left_out)));
        }
        caveats
    }

    fn left_out(&self) -> Markup {
        let names = html! { p { @for (place, &feature) in self.unexamined.iter().enumerate() {
            span.item.key { (self.label(feature)) @if place + 1 < self.unexamined.len() { ", " } }
        } } };
        fold("left-out", "left out", self.unexamined.len(), names)
    }

    fn label(&self, feature: usize) -> String {
        printable(self.analysis.all.name(feature)).into()
    }

    fn links(&self, features: impl IntoIterator<Item = usize>) -> Markup {
        html! { p.names { @for feature in features {
            a.item.key href={ "#feature-" (feature) } { (self.label(feature)) } " "
        } } }
    }

    fn is_left_out(&self, feature: usize) -> bool {
        self.unexamined.binary_search(&feature).is_ok()
    }

    fn argument(&self, finding: &Finding) -> Markup {
        html! {
            @if self.analysis.lacks_reasons(finding) {
                p.faint { "Not known: " (NO_REASON) "." }
            } @else if !finding.reasons.is_empty() {
                div.lines { @for Line { text, whole } in explanation(finding) { @match whole {
                    Some(whole) => details { summary { (text) } div.whole { (whole) } },
                    None => {
                        @let depth = text.len() - text.trim_start().len();
                        div style=[(depth > 0).then(|| format!("--depth: {}", depth.min(MOST_INDENT)))] { (text) }
                    }
                } } }
            }
        }
    }

    fn overview(&self) -> Markup {
        let Analysis { input, wanted, hidden, is_stopped, .. } = self.analysis;
        let row = |label: &str, anchor: &str, number: Option<usize>, meaning: &str| {
            html! { tr {
                td { @if number > Some(0) { a href={ "#" (anchor) } { (label) } } @else { (label) } }
                td { (number.map_or(STOPPED.into(), thousands)) }
                td.faint { (meaning) }
            } }
        };
        html! { table.overview {
            (row("features", "tree", Some(input.vocabulary().len()), ""))
            @if !self.unexamined.is_empty() { (row("left out", "left-out", Some(self.unexamined.len()), "Not examined, so they may be dead too.")) }
            @for &kind in wanted.iter().filter(|&&kind| kind != FindingKind::Void && !self.analysis.is_void()) {
                (row(self.analysis.label(kind), &kind.to_string(), self.analysis.count(kind), meaning(kind)))
            }
            @if hidden.is_some() || *is_stopped { (row("hidden dependencies", "hidden", hidden.as_ref().map(Vec::len), HIDDEN)) }
        } }
    }

    fn section(&self, kind: FindingKind) -> Markup {
        let all = self.analysis.findings.iter().enumerate();
        let findings = all.filter(|(_, finding)| finding.kind == kind).collect_vec();
        let content = html! { @match kind {
            FindingKind::Void => { p { (meaning(kind)) } @for (_, void) in &findings { (self.argument(void)) } }
            FindingKind::AtomicSet | FindingKind::Redundant => ul { @for (place, finding) in &findings {
                li.item #{ "finding-" (place) } { (self.statement(finding)) }
            } },
            FindingKind::Dead => (self.causes(findings.iter().map(|&(_, finding)| finding))),
            _ => (self.links(findings.iter().flat_map(|(_, finding)| finding.features.clone()))),
        } };
        fold(&kind.to_string(), self.analysis.label(kind), findings.len(), content)
    }

    /// What a finding is about, which unfolds to all of that and to its reason.
    fn statement(&self, finding: &Finding) -> Markup {
        let subject = self.analysis.subject(finding);
        let short = shortened(&subject);
        html! { details {
            summary.key { (short) }
            @if short != subject { div.whole.key { (subject) } }
            (self.argument(finding))
        } }
    }

    /// The `dead` features by what they die of.
    fn causes<'a>(&self, dead: impl Iterator<Item = &'a Finding>) -> Markup {
        let findings: HashMap<usize, &Finding> = dead.map(|own| (own.features[0], own)).collect();
        let reasons = findings
            .iter()
            .map(|(&feature, own)| (feature, own.reasons.first().map(|(_, reason)| reason)));
        let model = self.analysis.input.domain.statements().and_then(Statements::model);
        let (shared, single): (Vec<_>, Vec<_>) = causes::group(&reasons.collect(), model)
            .into_iter()
            .partition(|members| members.len() > 1);
        html! { ul {
            @for members in &shared { li.item.cause {
                a.key href={ "#feature-" (members[0]) } { (self.label(members[0])) }
                " and " (thousands(members.len() - 1)) " more die of one cause."
                details.why { summary { "the cause" } (self.argument(findings[&members[0]])) }
                @if members.len() > MOST_LISTED {
                    details.why { summary { "the others" } (self.links(members[1..].iter().copied())) }
                } @else { (self.links(members[1..].iter().copied())) }
            } }
            @if !single.is_empty() { li.item.cause {
                @if !shared.is_empty() { "Each of these has a cause of its own." }
                (self.links(single.concat()))
            } }
        } }
    }

    fn hidden(&self) -> Markup {
        let (rules, vocabulary) =
            (self.analysis.hidden.as_deref().unwrap_or_default(), self.analysis.input.vocabulary());
        let content =
            html! { div.lines { @for rule in rules { div.item.key { (vocabulary.show(rule)) } } } };
        fold("hidden", "hidden dependencies", rules.len(), content)
    }

    fn leaf(&self, feature: usize) -> Markup {
        html! { li.item.counted { (self.name(feature)) (self.reasons(feature)) } }
    }

    fn branch(&self, model: &FeatureModel, feature: usize) -> Markup {
        let groups = model.features()[feature]
            .groups
            .iter()
            .map(|&group| &model.groups()[group])
            .collect_vec();
        if groups.is_empty() {
            return self.leaf(feature);
        }
        let is_open = feature == 0 || model.features().len() <= MOST_OPEN;
        html! { li.item.counted { details open[is_open] {
            summary { (self.name(feature)) @if !is_open { " " (self.below(model, feature)) } }
            (self.reasons(feature))
            ul { @for (place, group) in groups.iter().enumerate() {
                @if place == 0 || groups[place - 1].kind != group.kind || matches!(group.kind, GroupKind::Between(..)) {
                    li.kind { (kind_of_group(group.kind)) }
                }
                @for &member in &group.members { (self.branch(model, member)) }
            } }
        } } }
    }

    /// What a folded branch hides.
    fn below(&self, model: &FeatureModel, feature: usize) -> Markup {
        let below = &model.subtree(feature)[1..];
        let kinds = below
            .iter()
            .filter_map(|feature| self.marks.get(feature))
            .flatten()
            .map(|(_, finding)| finding.kind);
        let faults =
            kinds.filter(|kind| matches!(kind, FindingKind::Dead | FindingKind::FalseOptional));
        let left_out = below.iter().filter(|&&feature| self.is_left_out(feature)).count();
        html! { span.faint {
            (count(below.len(), "feature")) " below"
            @for (number, kind) in faults.sorted().dedup_with_count() { ", " b { (thousands(number)) " " (kind) } }
            @if left_out > 0 { ", " (thousands(left_out)) " left out" }
        } }
    }

    fn name(&self, feature: usize) -> Markup {
        html! {
            span.key.unexamined[self.is_left_out(feature)] #{ "feature-" (feature) } { (self.label(feature)) }
            @if self.is_left_out(feature) { span.mark.left-out { "left out" } }
            @for (place, finding) in self.marks.get(&feature).into_iter().flatten() {
                @match finding.kind {
                    FindingKind::AtomicSet => a.mark.atomic-set href={ "#finding-" (place) } { "atomic set" },
                    kind => span.mark.(kind) { (kind) },
                }
            }
        }
    }

    fn reasons(&self, feature: usize) -> Markup {
        let findings = self.marks.get(&feature).into_iter().flatten().map(|(_, finding)| finding);
        html! { @for finding in findings.filter(|finding| finding.kind != FindingKind::AtomicSet && self.analysis.options.explain) {
            details.why open[finding.kind != FindingKind::Core && self.analysis.all.len() <= MOST_OPEN] {
                summary { "why it is " (finding.kind) } (self.argument(finding))
            }
        } }
    }
}

/// A section, unless it is empty.
fn fold(anchor: &str, label: &str, length: usize, content: Markup) -> Markup {
    html! { @if length > 0 { section.item #(anchor) {
        h3 { (label[..1].to_uppercase()) (label[1..]) }
        @if length > 5 * MOST_LISTED { details { summary { "Show all " (thousands(length)) } (content) } } @else { (content) }
    } } }
}

fn kind_of_group(kind: GroupKind) -> String {
    match kind {
        GroupKind::Mandatory => "mandatory".into(),
        GroupKind::OR => "or".into(),
        GroupKind::ALTERNATIVE => "alternative".into(),
        GroupKind::Between(least, usize::MAX) => format!("[{least}..*]"),
        GroupKind::Between(least, most) => format!("[{least}..{most}]"),
        _ => "optional".into(),
    }
}
