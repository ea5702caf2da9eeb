//! An analysis as a page: the findings, and the tree with each of them marked and explained.

use std::collections::HashMap;
use std::io::{self, Write};

use hornpac_features::{FeatureModel, GroupKind};
use hornpac_formats::{html_page, printable};
use itertools::Itertools;
use maud::{Markup, html};

use super::text::{NO_REASON, STOPPED, explanation};
use super::{Analysis, Finding, FindingKind};
use crate::domain::Statements;
use crate::runtime::{count, file_name, partial, thousands};

/// A tree of more features than this starts folded below its root, and so does a longer list.
const MOST_OPEN: usize = 200;

const STYLE: &str = "
a { color: #1a55a8 }
h3 { margin-bottom: .3em }
summary { cursor: pointer }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px; background: #f6f6f6; border-left: 3px solid #bbb; margin: .3em 0; padding: .5em .8em }
ul { list-style: none; margin: 0; padding-left: 1.1em; overflow-wrap: anywhere }
.tree ul { border-left: 1px solid #ddd; margin-left: .3em }
.tree > ul, section > details > ul { padding-left: 0; border: 0 }
.kind, .meaning { color: #666; font-size: 13px }
li.kind { color: #1a55a8; font-style: italic; margin: .3em 0 0 -.7em }
.names a { margin-right: .8em; display: inline-block }
.mark { font-size: 12px; border-radius: 3px; padding: 0 5px; margin-left: .4em; color: #222; text-decoration: none; white-space: nowrap }
.core { background: #d5ecd5 } .dead { background: #f8cfcf } .false-optional { background: #fbe5b0 } .atomic-set { background: #d9e4f8 }
.left-out { background: #e4e4e4 } .unexamined { color: #777; font-style: italic }
.caveat { background: #fbe5b0; padding: .5em .8em }
.why { font-size: 13px; margin-left: 1.1em; color: #555 }
:target { background: #fff3a8 }
";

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
        let body = html! {
            @for caveat in page.caveats() { p.caveat { (caveat) } }
            @for warning in self.input.warnings() { p { b { "Warning: " } (printable(warning)) } }
            (page.overview())
            @for &kind in &self.wanted { (page.section(kind)) }
            (page.hidden())
            (page.left_out())
            h2 #tree { @if model.is_some() { "Tree" } @else { "Features with findings" } }
            div.tree { ul { @match model {
                Some(model) => (page.branch(model, 0)),
                None => @for &feature in page.marks.keys().sorted() { li { (page.name(feature)) (page.reasons(feature)) } },
            } } }
        };
        let file = file_name(self.input.name());
        out.write_all(
            html_page(&format!("Analysis of {}", printable(&file)), STYLE, &body.into_string())
                .as_bytes(),
        )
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
        let names = self.analysis.all.show_list(self.unexamined.iter().copied());
        fold("left-out", "left out", self.unexamined.len(), html! { p { (names) } })
    }

    fn is_left_out(&self, feature: usize) -> bool {
        self.unexamined.binary_search(&feature).is_ok()
    }

    fn argument(&self, finding: &Finding) -> Markup {
        html! {
            @if self.analysis.lacks_reasons(finding) {
                p.meaning { "Not known: " (NO_REASON) "." }
            } @else if !finding.reasons.is_empty() {
                pre { (explanation(finding).join("\n")) }
            }
        }
    }

    fn overview(&self) -> Markup {
        let Analysis { input, wanted, hidden, is_stopped, .. } = self.analysis;
        let row = |label: &str, anchor: &str, number: Option<usize>, meaning: &str| {
            html! { tr {
                td { @if number > Some(0) { a href={ "#" (anchor) } { (label) } } @else { (label) } }
                td { (number.map_or(STOPPED.into(), thousands)) }
                td.meaning { (meaning) }
            } }
        };
        html! { table {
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
                li #{ "finding-" (place) } { details { summary { (self.analysis.subject(finding)) } (self.argument(finding)) } }
            } },
            _ => p.names { @for feature in findings.iter().flat_map(|(_, finding)| &finding.features) {
                a href={ "#feature-" (feature) } { (printable(self.analysis.all.name(*feature))) } " "
            } },
        } };
        fold(&kind.to_string(), self.analysis.label(kind), findings.len(), content)
    }

    fn hidden(&self) -> Markup {
        let (rules, vocabulary) =
            (self.analysis.hidden.as_deref().unwrap_or_default(), self.analysis.input.vocabulary());
        let content = html! { pre { @for rule in rules { (vocabulary.show(rule)) "\n" } } };
        fold("hidden", "hidden dependencies", rules.len(), content)
    }

    fn branch(&self, model: &FeatureModel, feature: usize) -> Markup {
        let groups = model.features()[feature]
            .groups
            .iter()
            .map(|&group| &model.groups()[group])
            .collect_vec();
        if groups.is_empty() {
            return html! { li { (self.name(feature)) (self.reasons(feature)) } };
        }
        let is_open = feature == 0 || model.features().len() <= MOST_OPEN;
        html! { li { details open[is_open] {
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
        html! { span.kind {
            (count(below.len(), "feature")) " below"
            @for (number, kind) in faults.sorted().dedup_with_count() { ", " b { (thousands(number)) " " (kind) } }
            @if left_out > 0 { ", " (thousands(left_out)) " left out" }
        } }
    }

    fn name(&self, feature: usize) -> Markup {
        html! {
            span.unexamined[self.is_left_out(feature)] #{ "feature-" (feature) } { (printable(self.analysis.all.name(feature))) }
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
    html! { @if length > 0 { section #(anchor) {
        h3 { (label[..1].to_uppercase()) (label[1..]) }
        @if length > MOST_OPEN / 5 { details { summary { "Show all " (thousands(length)) } (content) } } @else { (content) }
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
