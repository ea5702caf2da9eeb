//! Grouping runs: by input into sections, by settings into series, by ε and δ into cells.

use hornpac_core::measure::Estimate;
use hornpac_formats::printable;
use itertools::{Itertools, iproduct};

use crate::commands::sweep::Row;
use crate::runtime::{file_name, without_folder};

/// The probability with which the interval around a share of runs holds.
pub(super) const CONFIDENCE: f64 = 0.95;

/// How a heat map turns values into colours.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shading {
    /// From the least to the greatest value, on a log scale.
    Logarithmic,
    /// From 1 down to 0, so that the darker cell is the worse one here too.
    Share,
}

/// Something that is averaged over a cell's runs.
pub(crate) struct Measure {
    pub name: &'static str,
    /// How its heat map is shaded, if it gets one.
    pub shading: Option<Shading>,
    of: fn(&Row) -> Option<f64>,
}

const fn listed(name: &'static str, of: fn(&Row) -> Option<f64>) -> Measure {
    Measure { name, shading: None, of }
}

const fn mapped(name: &'static str, of: fn(&Row) -> Option<f64>) -> Measure {
    Measure { name, shading: Some(Shading::Logarithmic), of }
}

pub(crate) const ERROR: Measure = listed("error", |row| row.error);

/// How good the rules are.
pub(crate) const QUALITY: [Measure; 12] = [
    ERROR,
    listed("lower end", |row| row.error_low.filter(|_| row.error_kind == "estimated")),
    listed("upper end", |row| row.error_high.filter(|_| row.error_kind == "estimated")),
    // A file of an earlier version has only the error of its guarantee.
    listed("weak error", |row| row.weak_error.or(row.error.filter(|_| row.guarantee == "weak"))),
    listed("strong error", |row| {
        row.strong_error.or(row.error.filter(|_| row.guarantee == "strong"))
    }),
    mapped("uniform error", |row| row.error_uniform),
    mapped("scales error", |row| row.error_scales),
    mapped("choices error", |row| row.error_choices),
    mapped("clicks error", |row| row.error_clicks),
    mapped("frequent error", |row| row.error_frequent),
    listed("precision", |row| row.precision),
    Measure { name: "recall", shading: Some(Shading::Share), of: |row| row.recall },
];

/// What they cost.
pub(crate) const COST: [Measure; 6] = [
    mapped("rules", |row| Some(row.rules as f64)),
    mapped("equivalence queries", |row| Some(row.equivalence_queries as f64)),
    mapped("oracle queries", |row| Some(row.oracle_queries() as f64)),
    mapped("drawing queries", |row| {
        ["choices", "clicks"]
            .iter()
            .any(|kind| row.distribution.contains(kind))
            .then_some(row.drawing_queries as f64)
    }),
    listed("samples", |row| Some(row.samples as f64)),
    mapped("seconds", |row| Some(row.seconds)),
];

impl Measure {
    /// Whether some run of `section` has it.
    pub(crate) fn occurs_in(&self, section: &Section<'_>) -> bool {
        section.rows.iter().any(|row| (self.of)(row).is_some())
    }

    /// The mean and, of two or more, the sample standard deviation.
    pub(crate) fn summary(&self, rows: &[&Row]) -> Option<(f64, Option<f64>)> {
        // The order of the files must not show in the last digit.
        let values =
            rows.iter().filter_map(|row| (self.of)(row)).sorted_by(f64::total_cmp).collect_vec();
        let n = values.len() as f64;
        let mean = values.iter().sum1::<f64>()? / n;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let spread = if values.iter().all_equal() { 0.0 } else { (squares / (n - 1.0)).sqrt() };
        Some((mean, (n > 1.0).then_some(spread)))
    }
}

/// The runs on one input.
pub(crate) struct Section<'a> {
    /// The name of its file, with the start of its digest if another has that name too.
    pub input: String,
    pub rows: Vec<&'a Row>,
    /// The settings that all its runs share.
    pub shared: String,
    pub series: Vec<Series<'a>>,
    pub epsilons: Vec<f64>,
    pub deltas: Vec<f64>,
}

/// Runs that differ in ε, δ and seed only.
pub(crate) struct Series<'a> {
    pub label: String,
    /// Its learner, guarantee, distribution, bound, options and version.
    pub settings: [String; 6],
    pub all: Vec<&'a Row>,
}

/// Runs that differ in their seed only.
pub(crate) struct Cell<'a> {
    pub series: &'a Series<'a>,
    pub epsilon: f64,
    pub delta: f64,
    pub runs: usize,
    pub finished: Vec<&'a Row>,
}

fn settings(row: &Row) -> [String; 6] {
    let Row { learner, guarantee, distribution, bound, .. } = row;
    let options = &row.command.trim_start_matches("learn").trim().to_owned();
    let version = format!("hornpac {}", row.version);
    [learner, guarantee, distribution, bound, options, &version].map(|text| printable(text).into())
}

/// A sweep file keeps the paths among its options, and a page must not.
fn without_folders(setting: &str) -> String {
    let words = shlex::split(setting).unwrap_or_default();
    let short = words.iter().map(|word| without_folder(word)).collect_vec();
    if short == words { setting.into() } else { short.join(" ") }
}

impl<'a> Section<'a> {
    pub(crate) fn split(rows: &'a [Row]) -> Vec<Self> {
        let by_input = rows.iter().into_group_map_by(|row| (&row.input, &row.input_digest));
        let by_input = by_input.into_iter().sorted_by_key(|&(key, _)| key);
        let mut sections = by_input.map(|(_, rows)| Self::new(rows)).collect_vec();
        let names = sections.iter().counts_by(|section| section.input.clone());
        for section in &mut sections {
            if names[&section.input] > 1 {
                let digest = printable(section.rows[0].input_digest.trim_start_matches("sha256:"));
                section.input += &format!(" ({digest:.8})");
            }
        }
        sections
    }

    fn new(rows: Vec<&'a Row>) -> Self {
        let groups = rows.iter().copied().into_group_map_by(|row| settings(row));
        let varies = [0, 1, 2, 3, 4, 5].map(|at| !groups.keys().map(|key| &key[at]).all_equal());
        let label = |key: &[String; 6], varying: bool| {
            let parts =
                key.iter().zip(varies).filter(|(text, v)| *v == varying && !text.is_empty());
            parts.map(|(text, _)| without_folders(text)).join(", ")
        };
        let series = groups.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).map(|(key, all)| {
            let label = Some(label(&key, true)).filter(|label| !label.is_empty());
            let settings = key.each_ref().map(|text| without_folders(text));
            Series { label: label.unwrap_or_else(|| key[0].clone()), settings, all }
        });
        let axis = |of: fn(&Row) -> f64| {
            rows.iter().map(|row| of(row)).sorted_by(f64::total_cmp).dedup().collect()
        };
        Self {
            input: printable(&file_name(&rows[0].input)).into(),
            shared: label(&settings(rows[0]), false),
            series: series.collect(),
            epsilons: axis(|row| row.epsilon),
            deltas: axis(|row| row.delta),
            rows,
        }
    }

    /// Those that have a run.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        iproduct!(&self.series, &self.epsilons, &self.deltas).filter_map(
            |(series, &epsilon, &delta)| {
                let here = |row: &Row| (row.epsilon, row.delta) == (epsilon, delta);
                let runs = series.all.iter().filter(|row| here(row)).count();
                (runs > 0).then(|| Cell {
                    series,
                    epsilon,
                    delta,
                    runs,
                    finished: series.finished(here),
                })
            },
        )
    }
}

impl<'a> Series<'a> {
    /// The runs that pass `test` and were not stopped, since a stopped run promises nothing.
    pub(crate) fn finished(&self, test: impl Fn(&Row) -> bool) -> Vec<&'a Row> {
        let rows = self.all.iter().copied().filter(|row| row.status != "stopped" && test(row));
        rows.sorted_by(|a, b| a.seed.cmp(&b.seed).then(a.delta.total_cmp(&b.delta))).collect()
    }
}

/// How many of the measured runs have an error over their ε, and their share with its interval.
/// The runs must differ in their seeds, since the interval takes them to be independent.
pub(crate) fn over_epsilon(rows: &[&Row]) -> Option<(u64, Estimate)> {
    let over = rows.iter().filter_map(|row| Some(row.error? > row.epsilon)).collect_vec();
    let hits = over.iter().filter(|&&over| over).count() as u64;
    Some((hits, Estimate::of_share(hits, over.len() as u64, CONFIDENCE)?))
}
