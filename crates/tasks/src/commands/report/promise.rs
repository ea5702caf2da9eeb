//! The two plots that hold the promise against what was measured. Their x axes are logarithmic.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::canvas::{CHARACTER, Canvas, FONT, Result, brief, draw, shorten};
use super::groups::{ERROR, Section, Series, over_epsilon};

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(230, 159, 0),
    RGBColor(140, 140, 140),
    RGBColor(60, 30, 90),
];
pub(crate) const MOST_SERIES: usize = COLOURS.len();
const SIZE: (u32, u32) = (560, 360);
const LARGEST_DOT: f64 = 9.0;
/// Fewer equal runs show only in the size of their dot, since labels would crowd the plot.
const LABELLED_RUNS: usize = 4;
const LEGEND_LINE: u32 = 20;

type Point = (f64, f64);

/// A plot in drawing coordinates, apart from x, of which the logarithm is yet to be taken.
struct Figure<'a> {
    title: &'a str,
    x: (&'a str, &'a [f64]),
    y: (&'a str, Vec<(f64, String)>),
    /// Its name, and its height for a value of x.
    promised: (&'a str, &'a dyn Fn(f64) -> f64),
    /// For each series.
    data: Vec<Marks>,
}

/// What is drawn for one series.
#[derive(Default)]
struct Marks {
    /// Each with the number of runs that it stands for.
    runs: Vec<(Point, usize)>,
    line: Vec<Point>,
    /// The two ends of each interval.
    intervals: Vec<[Point; 2]>,
}

/// The runs with this δ. The axes are those of the whole section, so that plots can be compared.
pub(crate) fn error(section: &Section<'_>, series: &[Series<'_>], delta: f64) -> Result<String> {
    let errors = section.rows.iter().flat_map(|row| [row.error, row.error_low, row.error_high]);
    let errors = errors.flatten().filter(|&error| error > 0.0);
    let decades = errors.chain(section.epsilons.iter().copied()).map(f64::log10);
    let (least, most) = decades.minmax().into_option().unwrap_or((-1.0, 0.0));
    let (top, smallest_epsilon) = (most.ceil(), section.epsilons[0].log10().floor());
    // Single runs that are far below ε share the lowest line, but every mean has its own height.
    let lowest_mean = means(section).filter(|&mean| mean > 0.0).fold(1.0, f64::min);
    let bottom = least.floor().max(smallest_epsilon - 3.0).min(lowest_mean.log10().floor());
    // Zero has no logarithm, so it gets a line of its own below the rest.
    let zero = bottom - 0.6;
    let height = |error: f64| if error > 0.0 { error.log10().max(bottom) } else { zero };
    let tick = |decade: i32| {
        let clipped = f64::from(decade) == bottom && least < bottom;
        (
            f64::from(decade),
            format!("{}{}", if clipped { "≤" } else { "" }, brief(10f64.powi(decade))),
        )
    };
    let ticks = [(zero, "0".into())].into_iter().chain((bottom as i32..=top as i32).map(tick));

    let data = series.iter().map(|series| {
        let mut marks = Marks::default();
        for &epsilon in &section.epsilons {
            let rows = series.finished(|row| (row.epsilon, row.delta) == (epsilon, delta));
            let at = |error: f64| (epsilon, height(error));
            let errors = rows.iter().filter_map(|row| row.error).sorted_by(f64::total_cmp);
            marks.runs.extend(errors.map(at).dedup_with_count().map(|(runs, point)| (point, runs)));
            marks.line.extend(ERROR.summary(&rows).map(|(mean, _)| at(mean)));
            let ends = rows.iter().filter_map(|row| Some([row.error_low?, row.error_high?]));
            let ends =
                ends.filter(|[low, high]| low < high).unique_by(|ends| ends.map(f64::to_bits));
            marks.intervals.extend(ends.map(|ends| ends.map(at)));
        }
        marks
    });
    let figure = Figure {
        title: &format!("Measured error against ε, for δ = {}", brief(delta)),
        x: ("ε", &section.epsilons),
        y: ("error", ticks.collect()),
        promised: ("promised: error = ε", &f64::log10),
        data: data.collect(),
    };
    figure.render(section, series)
}

/// The mean error of each cell.
fn means(section: &Section<'_>) -> impl Iterator<Item = f64> {
    section.cells().filter_map(|cell| ERROR.summary(&cell.finished)).map(|(mean, _)| mean)
}

/// The runs with this ε. Those with another have the same seeds, so no interval would hold for all.
pub(crate) fn failures(
    section: &Section<'_>,
    series: &[Series<'_>],
    epsilon: f64,
) -> Result<String> {
    let marks = |series: &Series<'_>| {
        let mut marks = Marks::default();
        for &delta in &section.deltas {
            let rows = series.finished(|row| (row.epsilon, row.delta) == (epsilon, delta));
            if let Some((_, share)) = over_epsilon(&rows) {
                marks.line.push((delta, share.value));
                marks.intervals.push([(delta, share.low), (delta, share.high)]);
            }
        }
        marks
    };
    let data = series.iter().map(marks).collect_vec();
    let shares = data.iter().flat_map(|marks| &marks.intervals).map(|&[_, (_, high)]| high);
    let most = shares.chain(section.deltas.iter().copied()).fold(0.0, f64::max);
    let decade = 10f64.powf((most / 5.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().find(|k| 5.0 * k * decade >= most).unwrap_or(10.0) * decade;
    let ticks = (0..=(most / step).ceil() as u32).map(|k| f64::from(k) * step);
    let figure = Figure {
        title: &format!("Share of runs over ε = {} against δ", brief(epsilon)),
        x: ("δ", &section.deltas),
        y: ("share of runs over ε", ticks.map(|y| (y, brief(y))).collect()),
        promised: ("promised: share = δ", &|delta| delta),
        data,
    };
    figure.render(section, series)
}

impl Figure<'_> {
    fn render(&self, section: &Section<'_>, series: &[Series<'_>]) -> Result<String> {
        let legend = (series.len() as u32 + 1) * LEGEND_LINE + 8;
        draw((SIZE.0, SIZE.1 + legend), self.title, section, |canvas| {
            let (chart, legend) = canvas.split_vertically(SIZE.1);
            self.chart(&chart)?;
            self.legend(&legend, series)
        })
    }

    fn chart(&self, canvas: &Canvas<'_>) -> Result<()> {
        let (xs, ticks) = (self.x.1.iter().map(|x| x.log10()).collect_vec(), &self.y.1);
        let padded = |low: f64, high: f64, share: f64| {
            let pad = if high > low { (high - low) * share } else { 0.3 };
            low - pad..high + pad
        };
        let x_range = padded(xs[0], xs[xs.len() - 1], 0.12);
        let y_range = padded(ticks[0].0, ticks[ticks.len() - 1].0, 0.09);
        let width = x_range.end - x_range.start;
        // Labels that would touch their neighbour are left out.
        let labelled = xs
            .iter()
            .copied()
            .coalesce(|a, b| if b - a < width / 9.0 { Ok(a) } else { Err((a, b)) });
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .x_label_area_size(42)
            .y_label_area_size(76)
            .build_cartesian_2d(
                Ticked(x_range.clone(), labelled.map(|x| (x, brief(10f64.powf(x)))).collect()),
                Ticked(y_range.clone(), ticks.clone()),
            )?;
        chart
            .configure_mesh()
            .x_desc(self.x.0)
            .y_desc(self.y.0)
            .label_style((FONT, 15))
            .axis_desc_style((FONT, 18))
            .bold_line_style(BLACK.mix(0.1))
            .draw()?;

        let line = (0..=100).map(|k| x_range.start + width * f64::from(k) / 100.0);
        let line =
            line.map(|x| (x, self.promised.1(10f64.powf(x)))).filter(|(_, y)| y_range.contains(y));
        chart.draw_series(DashedLineSeries::new(line, 6, 4, BLACK.into()))?;
        // Series stand side by side, so that equal values do not hide each other.
        let gap = xs.iter().tuple_windows().map(|(a, b)| b - a).fold(width / 3.0, f64::min);
        let step = (0.6 * gap / self.data.len() as f64).min(width / 50.0);
        for (place, (Marks { runs, line, intervals }, colour)) in
            self.data.iter().zip(COLOURS).enumerate()
        {
            let shift = step * (place as f64 - (self.data.len() - 1) as f64 / 2.0);
            let at = |&(x, y): &Point| (x.log10() + shift, y);
            let pale = colour.mix(0.5);
            for ends in intervals.iter().map(|ends| ends.each_ref().map(at)) {
                let cap = |(x, y): Point| [(x - width / 200.0, y), (x + width / 200.0, y)];
                let paths = [ends, cap(ends[0]), cap(ends[1])];
                chart.draw_series(paths.map(|path| PathElement::new(path, pale)))?;
            }
            for (point, equal) in runs {
                let radius = (2.0 * (*equal as f64).sqrt()).round().min(LARGEST_DOT) as i32;
                let dot = Circle::new(at(point), radius, colour.mix(0.4).filled());
                chart.draw_series([dot])?;
                if *equal >= LABELLED_RUNS {
                    // The labels of neighbouring series take turns above and below their dots.
                    let corner = (radius + 1, if place % 2 == 0 { -radius - 8 } else { radius });
                    let label = Text::new(
                        format!("×{equal}"),
                        corner,
                        (FONT, 12).into_font().color(&colour),
                    );
                    chart.draw_series([EmptyElement::at(at(point)) + label])?;
                }
            }
            let style = colour.filled().stroke_width(2);
            chart.draw_series(LineSeries::new(line.iter().map(at), style).point_size(3))?;
        }
        Ok(())
    }

    fn legend(&self, canvas: &Canvas<'_>, series: &[Series<'_>]) -> Result<()> {
        let labels = series.iter().map(|series| series.label.as_str());
        let entries = labels.zip(COLOURS.map(Some)).chain([(self.promised.0, None)]);
        for ((label, colour), y) in entries.zip((8..).step_by(LEGEND_LINE as usize)) {
            let ends = [(88, y), (114, y)];
            match colour {
                Some(colour) => canvas.draw(&PathElement::new(ends, colour.stroke_width(3)))?,
                None => canvas.draw(&DashedPathElement::new(ends, 6, 4, BLACK))?,
            }
            let label = shorten(label, ((SIZE.0 - 122) / CHARACTER) as usize);
            canvas.draw(&Text::new(label, (122, y - 5), (FONT, 15)))?;
        }
        Ok(())
    }
}

/// A linear axis with given ticks and labels.
struct Ticked(Range<f64>, Vec<(f64, String)>);

impl Ranged for Ticked {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(value, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let wanted = !hint.weight().allow_light_points();
        self.1.iter().filter(|_| wanted).map(|&(place, _)| place).collect()
    }

    fn range(&self) -> Range<f64> {
        self.0.clone()
    }
}

impl ValueFormatter<f64> for Ticked {
    fn format_ext(&self, value: &f64) -> String {
        self.1.iter().filter(|(place, _)| place == value).map(|(_, label)| label).join("")
    }
}
