//! The means of a report as tables for other programs: CSV, and LaTeX with booktabs.

use hornpac_formats::cell;
use itertools::{Itertools, chain};

use super::canvas::brief;
use super::groups::{COST, Cell, Measure, QUALITY, Section, over_epsilon};
use crate::runtime::round;

const SETTINGS: [&str; 6] = ["learner", "guarantee", "distribution", "bound", "options", "version"];
const COUNTS: [&str; 8] = [
    "epsilon",
    "delta",
    "runs",
    "stopped",
    "over_epsilon",
    "share_over_epsilon",
    "share_low",
    "share_high",
];
/// What fits the width of a paper.
const PRINTED: [&[&str]; 2] = [
    &["weak error", "strong error", "precision", "recall"],
    &["rules", "equivalence queries", "oracle queries", "seconds"],
];

/// A line for each input, setting, ε and δ. Its columns are the same for every sweep.
pub(super) fn csv(sections: &[Section<'_>]) -> String {
    let measures = || chain(&QUALITY, &COST);
    let names = measures().map(|measure| measure.name.replace(' ', "_"));
    let names = names.flat_map(|name| [name.clone(), format!("{name}_sd")]);
    let mut text = cell::row(chain!(["input"], SETTINGS, COUNTS).map(String::from).chain(names));
    for section in sections {
        for Cell { series, epsilon, delta, runs, finished } in section.cells() {
            let words = chain([section.input.clone()], series.settings.clone());
            let over = over_epsilon(&finished);
            let counts = [epsilon, delta, runs as f64, (runs - finished.len()) as f64].map(Some);
            let shares =
                over.map(|(over, share)| [over as f64, share.value, share.low, share.high]);
            let means = measures().map(|measure| measure.summary(&finished));
            let means = means
                .flat_map(|own| [own.map(|(mean, _)| mean), own.and_then(|(_, spread)| spread)]);
            let numbers = chain!(counts, shares.map_or([None; 4], |all| all.map(Some)), means);
            let numbers =
                numbers.map(|own| own.map(|number| number.to_string()).unwrap_or_default());
            text.extend(cell::row(
                words.map(|word| cell::escape(&word).into_owned()).chain(numbers),
            ));
        }
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// For each input, a table of quality and one of cost.
pub(super) fn tex(sections: &[Section<'_>]) -> String {
    let mut text = String::from("% These tables need \\usepackage{booktabs}.\n");
    for section in sections {
        text += &tabular(section, "Quality", PRINTED[0], true);
        text += &tabular(section, "Cost", PRINTED[1], false);
    }
    text
}

fn tabular(section: &Section<'_>, title: &str, names: &[&str], counts_runs: bool) -> String {
    let is_wanted =
        |measure: &&Measure| names.contains(&measure.name) && measure.occurs_in(section);
    let measures = chain(&QUALITY, &COST).filter(is_wanted).collect_vec();
    let over = counts_runs.then_some("over $\\varepsilon$");
    let head = chain!(["$\\varepsilon$", "$\\delta$"], over, measures.iter().map(|own| own.name))
        .collect_vec();
    let caption = escape(&format!("{title} on {} ({})", section.input, section.shared));
    let mut lines = vec![
        "\\begin{table}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}".into(),
        format!("\\caption{{{caption}: means $\\pm$ standard deviations.}}"),
        format!("\\begin{{tabular}}{{{}}}\n\\toprule", "r".repeat(head.len())),
        format!("{} \\\\", head.join(" & ")),
    ];
    for (label, cells) in &section.cells().chunk_by(|cell| &cell.series.label) {
        lines.push("\\midrule".into());
        if section.series.len() > 1 {
            lines.push(format!("\\multicolumn{{{}}}{{l}}{{{}}} \\\\", head.len(), escape(label)));
        }
        for Cell { epsilon, delta, finished, .. } in cells {
            let measured = finished.iter().filter(|row| row.error.is_some()).count();
            let over = over_epsilon(&finished).map(|(over, _)| format!("{over} of {measured}"));
            let means = measures.iter().map(|measure| {
                Some(match measure.summary(&finished)? {
                    (mean, Some(spread)) => {
                        format!("${} \\pm {}$", number(mean), number(round(spread, 2)))
                    }
                    (mean, None) => format!("${}$", number(mean)),
                })
            });
            let place = [epsilon, delta].map(|value| Some(format!("${}$", number(value))));
            let cells = chain!(place, counts_runs.then_some(over), means);
            lines.push(format!(
                "{} \\\\",
                cells.map(|own| own.unwrap_or_else(|| "--".into())).join(" & ")
            ));
        }
    }
    lines.push("\\bottomrule\n\\end{tabular}\n\\end{table}\n".into());
    format!("\n{}", lines.join("\n"))
}

fn number(value: f64) -> String {
    let text = brief(value);
    text.split_once('e')
        .map_or(text.clone(), |(digits, power)| format!("{digits} \\cdot 10^{{{power}}}"))
}

/// Text that LaTeX prints as it is.
fn escape(text: &str) -> String {
    let command = |character: char| match character {
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        // Two hyphens would be a dash.
        '-' => "-{}".into(),
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!("\\{character}"),
        _ => character.to_string(),
    };
    text.chars().map(command).collect()
}
