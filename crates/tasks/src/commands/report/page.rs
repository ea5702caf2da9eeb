//! The HTML page. It loads nothing, and the template escapes every text.

use hornpac_formats::html_page;
use itertools::{Itertools, iproduct};
use maud::{Markup, PreEscaped, html};

use super::canvas::{Plot, brief};
use super::groups::{COST, Measure, QUALITY, Section, Series, over_epsilon};
use crate::runtime::{count, round};

const STYLE: &str = "

.plots { display: flex; flex-wrap: wrap; gap: 24px }
figure { margin: 0; max-width: 100% }
svg { max-width: 100%; height: auto }
figcaption { color: #555; font-size: 13px; padding: 0 12px; max-width: 520px }
.table { overflow-x: auto }
table { font-size: 12px }
th, td { text-align: right }
td { white-space: nowrap }
th:first-child, td:first-child { text-align: left }
";

pub(crate) fn page(sections: &[Section<'_>], plots: &[Vec<Plot>]) -> String {
    let body = html! {
                p {
                    "A run's error is that of its own guarantee, the worst over its distributions. "
                    "Oracle queries are membership, closure and implication queries together. "
                    "Drawing queries are those spent on drawing choices, and are counted apart. "
                    "Recall is the share of the exact basis that follows from a run's rules. "
                    "Runs that were stopped are counted, and left out of the plots and means."
                }
                @for (section, plots) in sections.iter().zip(plots) { (chapter(section, plots)) }
    };
    html_page("hornpac report", STYLE, &body.into_string())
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
        h2 { (section.input()) }
        p {
            (count(section.rows.len(), "run")) ": " (section.shared) ". "
            "Errors are " (kinds.sorted().dedup().join(" or ")) ". "
            br; code { (section.rows[0].input_digest) }
        }
        div.plots {
            @for plot in plots { figure { (PreEscaped(&plot.svg)) figcaption { (plot.caption) } } }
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
            @for (series, &epsilon, &delta) in iproduct!(&section.series, &section.epsilons, &section.deltas) {
                (line(series, (epsilon, delta), &measures, counts_runs))
            }
        } }
    }
}

fn line(
    series: &Series<'_>,
    (epsilon, delta): (f64, f64),
    measures: &[&Measure],
    counts_runs: bool,
) -> Markup {
    let here = |row: &crate::commands::sweep::Row| (row.epsilon, row.delta) == (epsilon, delta);
    let (runs, finished) =
        (series.all.iter().filter(|row| here(row)).count(), series.finished(here));
    html! {
        @if runs > 0 { tr {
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
        } }
    }
}
