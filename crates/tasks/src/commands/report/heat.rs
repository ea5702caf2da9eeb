//! Heat maps: a column for each ε, and a line for each series and δ, on one colour scale.

use itertools::{Itertools, iproduct};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{CHARACTER, FONT, Result, brief, draw, shorten};
use super::groups::{Measure, Section, Shading};

const CELL: (i32, i32) = (66, 22);
/// Not quite black, which a dark page turns light.
const ON_LIGHT: RGBColor = RGBColor(1, 1, 1);
const LONGEST_LABEL: usize = 60;

pub(crate) fn map(section: &Section<'_>, measure: &Measure) -> Result<String> {
    let lines = iproduct!(&section.series, &section.deltas).map(|(series, &delta)| {
        let mean = |&epsilon: &f64| {
            let rows = series.finished(|row| (row.epsilon, row.delta) == (epsilon, delta));
            measure.summary(&rows).map(|(mean, _)| mean)
        };
        (
            shorten(&series.label, LONGEST_LABEL),
            delta,
            section.epsilons.iter().map(mean).collect_vec(),
        )
    });
    let lines = lines.collect_vec();
    let means = lines.iter().flat_map(|(_, _, means)| means).flatten().filter(|&&mean| mean > 0.0);
    let (low, high) = means.map(|mean| mean.ln()).minmax().into_option().unwrap_or_default();

    let longest = lines.iter().map(|(label, ..)| label.chars().count()).max().unwrap_or(0);
    let left = 12 + longest as i32 * CHARACTER as i32 + CELL.0;
    let right = left + CELL.0 * section.epsilons.len() as i32;
    let bottom = 10 + CELL.1 * lines.len() as i32;
    let size = ((right + 12).max(400) as u32, (bottom + 50) as u32);
    draw(size, &format!("Mean {} over the grid", measure.name), section, |canvas| {
        let write = |text: String, at, side, colour: &RGBColor| {
            let style = (FONT, 15).into_font().color(colour).pos(Pos::new(side, VPos::Center));
            canvas.draw(&Text::new(text, at, style))
        };
        let middle = |column: usize| left + CELL.0 * column as i32 + CELL.0 / 2;
        for (place, (label, delta, means)) in lines.iter().enumerate() {
            let top = 10 + CELL.1 * place as i32;
            let y = top + CELL.1 / 2;
            let starts_series = place % section.deltas.len() == 0;
            if starts_series {
                write(label.clone(), (12, y), HPos::Left, &BLACK)?;
            }
            write(brief(*delta), (left - 8, y), HPos::Right, &BLACK)?;
            for (column, mean) in means.iter().enumerate() {
                let heat = mean.map(|mean| match measure.shading {
                    Some(Shading::Share) => 1.0 - mean,
                    _ => (mean.max(0.0).ln() - low) / (high - low).max(1e-9),
                });
                let heat = heat.map(|heat| heat.clamp(0.0, 1.0));
                let fill =
                    heat.map_or(RGBColor(235, 235, 235), |heat| ViridisRGB::get_color(1.0 - heat));
                let x = middle(column) - CELL.0 / 2;
                let corners = [(x, top + 2 * i32::from(starts_series)), (x + CELL.0, top + CELL.1)];
                canvas.draw(&Rectangle::new(corners, fill.filled()))?;
                let ink = if heat.is_some_and(|heat| heat > 0.5) { WHITE } else { ON_LIGHT };
                write(mean.map_or("–".into(), brief), (middle(column), y + 1), HPos::Center, &ink)?;
            }
        }
        for (column, &epsilon) in section.epsilons.iter().enumerate() {
            write(brief(epsilon), (middle(column), bottom + 14), HPos::Center, &BLACK)?;
        }
        write("ε".into(), ((left + right) / 2, bottom + 34), HPos::Center, &BLACK)?;
        write("δ".into(), (left - 8, 2), HPos::Right, &BLACK)
    })
}
