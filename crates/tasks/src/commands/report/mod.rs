//! `report`: the rows of sweeps as a page with plots.

mod canvas;
mod groups;
mod heat;
mod page;
mod promise;
mod table;
mod verdict;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use canvas::Plot;
use derive_setters::Setters;
use groups::{COST, QUALITY, Section, Shading};
use hornpac_formats::Format;

use crate::commands::sweep::{Row, read_rows};
use crate::runtime::{
    Context, Ending, Findings, Output, Result, Role, count, impl_new, invalid, make_folder,
    require, write_json,
};

/// The options of [`report`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct ReportOptions {
    /// Also save each plot as an SVG file in this folder.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FOLDER"))]
    #[setters(into)]
    svg: Option<PathBuf>,
}

impl_new!(ReportOptions);

/// Tables and plots of some runs.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// One HTML page that loads nothing.
    pub page: String,
    /// Its plots.
    pub plots: Vec<Plot>,
    /// The number of runs.
    pub runs: usize,
    /// What looks wrong in the files.
    pub warnings: Vec<String>,
    #[serde(skip)]
    csv: String,
    #[serde(skip)]
    tex: String,
}

impl Findings for Report {
    /// CSV and LaTeX have the tables. Every other format but JSON is the page.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => write_json(out, &serde_json::json!(self)),
            Format::Csv => out.write_all(self.csv.as_bytes()),
            Format::Tex => out.write_all(self.tex.as_bytes()),
            _ => out.write_all(self.page.as_bytes()),
        }
    }

    fn ending(&self) -> Ending {
        Ending::Done
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn summary(&self) -> Vec<String> {
        vec![format!("Reported on {}.", count(self.runs, "run"))]
    }
}

/// Reports on the runs in `files`, which [`sweep`](crate::sweep) has written.
pub fn report(
    files: &[impl AsRef<Path>],
    options: &ReportOptions,
    context: &Context,
) -> Result<Report> {
    let context = &context.begin(&[]);
    let rows = distinct_rows(files, context)?;
    require!(!rows.is_empty(), "there is no run to report on");
    context.stage("drawing");
    let report = context.wait_for(move || draw(&rows))?;
    if let Some(folder) = &options.svg {
        make_folder(folder)?;
        let file = |plot: &Plot| {
            Output::in_folder(&folder.join(format!("{}.svg", plot.name)), &context.files)
        };
        let outputs: Vec<Output> = report.plots.iter().map(file).collect::<Result<_>>()?;
        for (plot, output) in report.plots.iter().zip(outputs) {
            output.write(|out| out.write_all(plot.svg.as_bytes()))?;
        }
    }
    Ok(Report { warnings: context.warnings(), ..report })
}

fn distinct_rows(files: &[impl AsRef<Path>], context: &Context) -> Result<Vec<Row>> {
    let (mut rows, mut seen) = (Vec::new(), HashSet::new());
    for path in files.iter().map(AsRef::as_ref) {
        let observed = context.clone();
        let found = context.read(path, Role::Input, move |source| read_rows(&source, &observed))?;
        let expected = rows.len() + found.len();
        rows.extend(found.into_iter().map(|(_, row)| row).filter(|row| {
            let Row { input, input_digest, vocabulary_digest, command, version, .. } = row;
            let origin = [input, input_digest, vocabulary_digest, command, version];
            seen.insert((origin.map(String::clone), row.settings()))
        }));
        if rows.len() < expected {
            let repeated = count(expected - rows.len(), "run");
            context.warn(format!("{}: left out {repeated} seen before", path.display()));
        }
    }
    Ok(rows)
}

fn draw(rows: &[Row]) -> Result<Report> {
    let sections = Section::split(rows);
    let plots: canvas::Result<Vec<_>> = sections.iter().map(plots).collect();
    let mut plots = plots.map_err(|cause| invalid!("cannot draw a plot: {cause}"))?;
    for (number, plots) in (1..).zip(&mut plots).filter(|_| sections.len() > 1) {
        for plot in plots {
            plot.name = format!("{number}-{}", plot.name);
        }
    }
    Ok(Report {
        page: page::page(&sections, &plots),
        plots: plots.concat(),
        runs: rows.len(),
        warnings: Vec::new(),
        csv: table::csv(&sections),
        tex: table::tex(&sections),
    })
}

fn plots(section: &Section<'_>) -> canvas::Result<Vec<Plot>> {
    let mut plots = Vec::new();
    for (part, series) in section.series.chunks(promise::MOST_SERIES).enumerate() {
        // The plot for the smallest value has the plain name.
        let name = |kind: &str, place: usize, value: String| {
            let value = if place == 0 { String::new() } else { format!("-{value}") };
            let part = if part == 0 { String::new() } else { format!("-{}", part + 1) };
            format!("{kind}{value}{part}")
        };
        for (place, &delta) in section.deltas.iter().enumerate() {
            plots.push(Plot {
                name: name("error", place, format!("d{delta:?}")),
                caption: "Each pale dot is a run, with its confidence interval if the error is \
                          estimated, and a larger one is several equal runs, such as ×9. The lines join the means. Series stand a little to \
                          either side of their ε. The promise is to stay on or below the dashed line.",
                svg: promise::error(section, series, delta)?,
            });
        }
        for (place, &epsilon) in section.epsilons.iter().enumerate() {
            plots.push(Plot {
                name: name("failures", place, format!("e{epsilon:?}")),
                caption: "The share of runs whose error exceeds ε, with its 95% Clopper–Pearson \
                          interval. Its expected value is promised to stay on or below the dashed \
                          line, so an interval that lies wholly above it speaks against the promise.",
                svg: promise::failures(section, series, epsilon)?,
            });
        }
    }
    for measure in QUALITY.iter().chain(&COST).filter(|measure| measure.occurs_in(section)) {
        let caption = match measure.shading {
            Some(Shading::Logarithmic) => "Means over the seeds, shaded on a log scale.",
            Some(Shading::Share) => "Means over the seeds, shaded from 1 (light) to 0 (dark).",
            None => continue,
        };
        let (name, svg) = (measure.name.replace(' ', "-"), heat::map(section, measure)?);
        plots.push(Plot { name, caption, svg });
    }
    Ok(plots)
}
