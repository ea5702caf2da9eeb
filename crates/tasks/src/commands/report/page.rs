//! The HTML page. It loads nothing, and the template escapes every text.

use hornpac_formats::Page;
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use super::canvas::{Plot, brief};
use super::groups::{COST, Cell, Measure, QUALITY, Section, over_epsilon};
use super::verdict::{Verdict, cost};
use crate::runtime::{count, round};

/// The title names no more inputs than this.
const MOST_NAMED: usize = 3;

pub(crate) fn page(sections: &[Section<'_>], plots: &[Vec<Plot>]) -> String {
    let rows = sections.iter().flat_map(|section| section.rows.clone()).collect_vec();
    let body = html! {
        @for (number, section) in (1..).zip(sections) {
            @let Verdict { kind, conclusion, grounds } = Verdict::of(section);
            p.verdict.(kind) {
                a href={ "#input-" (number) } { (section.input) } ": " strong { (conclusion) } " " (grounds.join(" "))
            }
        }
        p { strong { "Total cost: " } (cost(&rows)) "." }
        p.faint {
            "The promise is that at most δ of the runs have an error over ε. "
            "A run's error is that of its own guarantee, the worst over its distributions. "
            "Oracle queries are membership, closure and implication queries together. "
            "Drawing queries are those spent on drawing choices and clicks, and are counted apart. "
            "Recall is the share of the exact basis that follows from a run's rules. "
            "Runs that were stopped are counted, and left out of the plots and means."
        }
        @for (number, (section, plots)) in (1..).zip(sections.iter().zip(plots)) { section #{ "input-" (number) } { (chapter(section, plots)) } }
    };
    let inputs = match sections.len() {
        ..=MOST_NAMED => sections.iter().map(|section| &section.input).join(", "),
        many => count(many, "input"),
    };
    let (title, style) = (&format!("Report on {inputs}"), include_str!("style.css"));
    Page { title, style, opening: &body.0, ..Page::default() }.render()
}

fn chapter(section: &Section<'_>, plots: &[Plot]) -> Markup {
    let kinds = section.rows.iter().map(|row| match row.error_kind.as_str() {
        "estimated" => format!(
            "estimated on {} each, with intervals at confidence {}",
            count(row.eval_samples, "fresh set"),
            row.confidence
        ),
        "exact" => "exact".into(),
        _ => "not measured in time".into(),
    });
    html! {
        h2 { (section.input) }
        p {
            (cost(&section.rows)) ": " (section.shared) ". "
            "Errors are " (kinds.sorted().dedup().join(" or ")) ". "
            br; code { (section.rows[0].input_digest) }
        }
        div.plots {
            @for plot in plots { figure { (PreEscaped(&plot.svg)) figcaption.faint { (plot.caption) } } }
        }
        h3 { "Quality: means ± standard deviations" }
        p {
            "The share of runs over ε has its 95% Clopper–Pearson interval. "
            "Where errors are estimated, the lower and upper end are those of their intervals."
        }
        (table(section, &QUALITY, true))
        h3 { "Cost: means ± standard deviations" }
        (table(section, &COST, false))
    }
}

fn table(section: &Section<'_>, measures: &[Measure], counts_runs: bool) -> Markup {
    let measures = measures.iter().filter(|measure| measure.occurs_in(section)).collect_vec();
    html! {
        div.table { table {
            tr {
                th { "series" } th { "ε" } th { "δ" }
                @if counts_runs { th { "runs" } th { "stopped" } th { "over ε" } th { "share over ε" } }
                @for measure in &measures { th { (measure.name) } }
            }
            @for cell in section.cells() { (line(cell, &measures, counts_runs)) }
        } }
    }
}

fn line(cell: Cell<'_>, measures: &[&Measure], counts_runs: bool) -> Markup {
    let Cell { series, epsilon, delta, runs, finished } = cell;
    html! {
        tr {
            td { (series.label) } td { (epsilon) } td { (delta) }
            @if counts_runs {
                td { (runs) } td { (runs - finished.len()) }
                @if let Some((over, share)) = over_epsilon(&finished) {
                    td { (over) }
                    td { (brief(share.value)) " (" (share.low) " to " (share.high) ")" }
                } @else { td { "–" } td { "–" } }
            }
            @for measure in measures { td {
                @match measure.summary(&finished) {
                    Some((mean, Some(spread))) => { (brief(mean)) " ± " (brief(round(spread, 2))) }
                    Some((mean, None)) => (brief(mean)),
                    None => "–",
                }
            } }
        }
    }
}
