//! A sweep's rows as a page with plots.

mod groups;
mod heat;
mod page;
mod promise;

use anyhow::Result;
pub use groups::Section;
pub use page::page;
use plotters::coord::Shift;
use plotters::prelude::*;

const FONT: &str = "sans-serif";
/// A generous width of one character at size 15, since SVG leaves measuring text to its viewer.
const CHARACTER: u32 = 7;

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub struct Plot {
    /// Its file's name, without the ending.
    pub name: String,
    pub caption: &'static str,
    pub svg: String,
}

pub fn plots(section: &Section<'_>) -> Result<Vec<Plot>> {
    let mut plots = Vec::new();
    for (part, series) in section.series.chunks(promise::MOST_SERIES).enumerate() {
        let name =
            |kind: &str| if part == 0 { kind.into() } else { format!("{kind}-{}", part + 1) };
        plots.push(Plot {
            name: name("error"),
            caption: "Each dot is a run, and the lines join the means. Series stand a little to \
                      either side of their ε. The promise is to stay on or below the dashed line.",
            svg: promise::error(section, series)?,
        });
        plots.push(Plot {
            name: name("failures"),
            caption: "The share of runs whose error exceeds their ε. Its expected value is \
                      promised to stay on or below the dashed line.",
            svg: promise::failures(section, series)?,
        });
    }
    for measure in groups::MEASURES.iter().filter(|measure| measure.mapped) {
        let (name, svg) = (measure.name.replace(' ', "-"), heat::map(section, measure)?);
        plots.push(Plot { name, caption: "Means over the seeds, shaded on a log scale.", svg });
    }
    Ok(plots)
}

/// An SVG with a title, under which `content` draws.
fn draw(
    (width, height): (u32, u32),
    title: &str,
    section: &Section<'_>,
    content: impl FnOnce(&Canvas<'_>) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, (width, height + 50)).into_drawing_area();
        canvas.fill(&WHITE)?;
        canvas.draw(&Text::new(title, (12, 10), (FONT, 20)))?;
        let subtitle = shorten(&section.input(), (width / CHARACTER) as usize - 4);
        canvas.draw(&Text::new(subtitle, (12, 32), (FONT, 15)))?;
        content(&canvas.margin(50, 0, 0, 0))?;
        canvas.present()?;
    }
    Ok(svg)
}

/// At most `room` characters, keeping the end.
fn shorten(text: &str, room: usize) -> String {
    match text.chars().count().checked_sub(room) {
        Some(extra @ 1..) => ['…'].into_iter().chain(text.chars().skip(extra + 1)).collect(),
        _ => text.into(),
    }
}

/// A number with three digits, in as little room as they need.
fn brief(number: f64) -> String {
    let rounded = crate::console::round(number, 3);
    if rounded == 0.0 || (1e-4..1e6).contains(&rounded) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
