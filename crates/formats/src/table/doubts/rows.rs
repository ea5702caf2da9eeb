//! Rows that may be no data: totals, units, empty ones, and those that a stray quote has swallowed.

use itertools::Itertools;

use crate::error::excerpt;
use crate::table::column::{Column, are_truths};
use crate::table::value::{Notation, is_among, truth};
use crate::{Error, Record, Result};

const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "summe", "gesamt"];
const OTHER_SUMMARIES: [&str; 2] = ["mean", "average"];

/// Among fewer rows, none stands out.
const SOME_ROWS: usize = 4;

/// The numbers and the yeses of a column, added up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    total: f64,
    /// How many were not 0.
    terms: usize,
}

impl Sum {
    pub(crate) fn add(&mut self, text: &str, notation: Notation, times: usize) {
        let amount = match text.as_bytes() {
            [] | [b'0'] => return,
            [b'1'] => 1.0,
            [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => notation.read(text).unwrap_or_default(),
            _ => f64::from(text.len() <= 4 && truth(text) == Some(true)),
        };
        self.total += amount * times as f64;
        self.terms += if amount == 0.0 { 0 } else { times };
    }
}

/// A cell of the last row, with the sum of those above it.
pub(crate) struct Summed<'a> {
    pub(crate) text: &'a str,
    pub(crate) notation: Notation,
    pub(crate) above: Sum,
}

pub(crate) fn is_total_label(text: &str) -> bool {
    let word = text.trim_end_matches(':');
    is_among(word, &TOTALS) || is_among(word, &OTHER_SUMMARIES)
}

/// Whether the last row is a total: its label and its sums must both say so, and it fails if only one
/// of them does. A label that other rows have too is a category.
pub(crate) fn is_total(line: usize, cells: &[Summed<'_>], is_label_new: bool) -> Result<bool> {
    let label = cells.iter().map(|cell| cell.text).find(|text| !text.is_empty());
    let label = label.filter(|label| is_label_new && is_total_label(label));
    let amounts =
        cells.iter().filter_map(|cell| Some((cell.notation.read(cell.text)?, cell.above)));
    let amounts = amounts.collect_vec();
    // A total of fractions may be rounded.
    let is_sum = |&(own, above): &(f64, Sum)| {
        let is_whole = own.fract() == 0.0 && above.total.fract() == 0.0;
        (own - above.total).abs() <= if is_whole { 0.0 } else { 1e-3 * own.abs() + 1e-9 }
    };
    let adds_up = amounts.iter().all(is_sum);
    let telling = amounts.iter().filter(|(_, above)| above.terms > 2).count();
    let has_gap = cells.iter().any(|cell| cell.text.is_empty());
    let cause = match label {
        _ if amounts.is_empty() => return Ok(false),
        Some(label) if adds_up && !is_among(label, &OTHER_SUMMARIES) => return Ok(true),
        Some(label) => {
            format!("this row is called {}, but is not the sum of the others", excerpt(label))
        }
        None if adds_up && telling + usize::from(has_gap) > 1 => {
            "this row is the sum of the others, but is not called `Total`".into()
        }
        None => return Ok(false),
    };
    Err(Error::at(line, format!("{cause}; remove it, or move it up if it is data")))
}

pub(crate) fn note_on_total(line: usize) -> String {
    format!("line {line} is a total, and is skipped")
}

/// Whether `row` is of another kind than the rest, if those are all numbers or all yes and no.
pub(super) fn spoils(column: &Column, row: usize) -> Option<bool> {
    let own = column.value(row);
    let rest = column.known().filter(|&text| own.rows > 1 || text != own.text);
    if rest.clone().next().is_none() {
        None
    } else if are_truths(rest.clone()) {
        Some(!column.is_truth())
    } else {
        Notation::of(rest).map(|_| column.notation().is_none())
    }
}

/// Refuses a first or last row whose cells spoil more columns than they fit. `lines` holds the line
/// of each row.
pub(crate) fn check_unlike_rows(columns: &[(&str, &Column)], lines: &[usize]) -> Result<()> {
    if lines.len() < SOME_ROWS {
        return Ok(());
    }
    for (row, kind) in [(0, "units or a second header"), (lines.len() - 1, "a total or a remark")] {
        let (mut spoiled, mut fitting) = (Vec::new(), 0);
        for &(name, column) in columns {
            let own = column.value(row);
            if own.is_missing {
                continue;
            }
            match if own.rows > 1 { Some(false) } else { spoils(column, row) } {
                Some(true) => spoiled.push((name, &own.text)),
                Some(false) => fitting += 1,
                None => {}
            }
        }
        if spoiled.len() > fitting {
            let (name, text) = (excerpt(spoiled[0].0), excerpt(spoiled[0].1));
            let cause = format!(
                "this row is unlike the others, with {text} in the column {name}; remove it if it is {kind}, or else give that column a --scale"
            );
            return Err(Error::at(lines[row], cause));
        }
    }
    Ok(())
}

/// Among crosses without names, a row of empty cells may be an object or a gap. Those at the end
/// are what spreadsheets leave. `top` is the table's first line, and `lines` holds those of its rows.
pub(crate) fn check_empty_rows(
    text: &str,
    top: usize,
    lines: &[usize],
    notes: &mut Vec<String>,
) -> Result<()> {
    let is_empty = |line: &str| {
        line.contains([',', ';', '|', '\t'])
            && line.trim_matches([',', ';', '|', '\t', ' ', '"']).is_empty()
    };
    let Some(&last) = lines.last() else { return Ok(()) };
    match (1..).zip(text.lines()).skip(top).find(|(_, line)| is_empty(line)) {
        Some((line, _)) if line < last => Err(Error::at(
            line,
            "this row has only empty cells; remove it, or write a 0 in it if it is an object without attributes",
        )),
        Some((line, _)) => {
            notes.push(format!(
                "the empty cells from line {line} on are skipped; a 0 makes a row an object"
            ));
            Ok(())
        }
        None => Ok(()),
    }
}

/// Refuses a cell of several lines that would be whole rows without its quotes. Prose has a space
/// after its commas, and rows do not.
pub(crate) fn check_quotes(record: &Record, delimiter: u8, is_ragged: bool) -> Result<()> {
    if !record.cells.as_slice().contains('\n') {
        return Ok(());
    }
    let borders = |line: &str| {
        let ends = line.match_indices(char::from(delimiter)).map(|(at, _)| &line[at + 1..]);
        ends.filter(|after| !after.starts_with(' ')).count()
    };
    let last = record.cells.len() - 1;
    for (place, cell) in record.cells.iter().enumerate() {
        let lines = cell.split('\n').map(borders).collect_vec();
        let [first, middle @ .., end] = &lines[..] else { continue };
        let are_rows = *first == last - place
            && middle.iter().all(|&borders| borders == last || borders == 0)
            && *end == place;
        if is_ragged || (are_rows && last > 0) {
            let cause = format!(
                "a quote opens here and closes on line {}, so whole rows would be one cell; remove both quotes, or write each as \"\" within quotes",
                record.line + lines.len() - 1
            );
            return Err(Error::at(record.line, cause));
        }
    }
    Ok(())
}
