//! What all plots have in common.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::groups::Section;

pub(super) type Result<T> = std::result::Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub(super) const FONT: &str = "sans-serif";
/// A generous width of one character at size 15, since SVG leaves measuring text to its viewer.
pub(super) const CHARACTER: u32 = 7;

pub(super) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// One figure of a report.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Plot {
    /// Its file's name, without the ending.
    pub name: String,
    /// How to read it.
    pub caption: &'static str,
    /// The drawing.
    pub svg: String,
}

/// An SVG with a title, under which `content` draws.
pub(super) fn draw(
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
        let subtitle = shorten(&section.input, (width / CHARACTER) as usize - 4);
        canvas.draw(&Text::new(subtitle, (12, 32), (FONT, 15)))?;
        content(&canvas.margin(50, 0, 0, 0))?;
        canvas.present()?;
    }
    Ok(svg)
}

/// At most `room` characters, keeping the end.
pub(super) fn shorten(text: &str, room: usize) -> String {
    match text.chars().count().checked_sub(room) {
        Some(extra @ 1..) => ['…'].into_iter().chain(text.chars().skip(extra + 1)).collect(),
        _ => text.into(),
    }
}

/// A number with three digits, in as little room as they need.
pub(super) fn brief(number: f64) -> String {
    let rounded = crate::runtime::round(number, 3);
    if rounded == 0.0 || (1e-4..1e6).contains(&rounded) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
