//! Rows that may be no data: totals, units, empty ones, and those that a stray quote has swallowed.

use itertools::Itertools;

use crate::error::excerpt;
use crate::table::TableReader;
use crate::table::cells::{text, width};
use crate::table::column::{Column, are_truths};
use crate::table::value::{Notation, is_among, number, truth};
use crate::{Error, Record, Result, Source};

const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "summe", "gesamt"];
const MEANS: [&str; 2] = ["mean", "average"];
const REMARKS: [&str; 5] = ["source", "sources", "note", "notes", "quelle"];

/// Among fewer rows, none stands out.
const SOME_ROWS: usize = 4;

/// The numbers and the yeses of a column, added up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    total: f64,
    /// How many cells were not 0, and how many were not empty.
    terms: usize,
    filled: usize,
}

impl Sum {
    pub(crate) fn add(&mut self, text: &str, notation: Notation, times: usize) {
        let amount = match text.as_bytes() {
            [] => return,
            [b'0'] => 0.0,
            [b'1'] => 1.0,
            [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => notation.read(text).unwrap_or_default(),
            _ => f64::from(text.len() <= 4 && truth(text) == Some(true)),
        };
        self.total += amount * times as f64;
        self.terms += if amount == 0.0 { 0 } else { times };
        self.filled += times;
    }

    /// A total of fractions may be rounded.
    fn is(self, own: f64) -> bool {
        let is_whole = own.fract() == 0.0 && self.total.fract() == 0.0;
        (own - self.total).abs() <= if is_whole { 0.0 } else { 1e-3 * own.abs() + 1e-9 }
    }

    fn has_mean(self, own: f64) -> bool {
        self.filled >= SOME_ROWS
            && (own - self.total / self.filled as f64).abs() <= 0.02 * own.abs() + 0.005
    }
}

/// A cell of the last row, with the sum of those above it.
pub(crate) struct Summed<'a> {
    pub(crate) text: &'a str,
    pub(crate) notation: Notation,
    pub(crate) above: Sum,
}

pub(crate) fn is_total_label(text: &str) -> bool {
    is_among(text.trim_end_matches(':'), &TOTALS)
}

/// Whether the last row is a total: its label and its sums must both say so, and it fails if only one
/// of them does. A label is a category if another row has it, or earlier rules know it.
pub(crate) fn is_total(
    line: usize,
    cells: &[Summed<'_>],
    is_label_new: bool,
    options: &TableReader,
) -> Result<bool> {
    let label =
        cells.iter().map(|cell| cell.text).find(|text| !text.is_empty()).unwrap_or_default();
    let amounts =
        cells.iter().filter_map(|cell| Some((cell.notation.read(cell.text)?, cell.above)));
    let amounts = amounts.collect_vec();
    if amounts.is_empty() {
        return Ok(false);
    }
    let is_label = is_label_new && number(label).is_none() && !options.knows_category(label);
    let adds_up = amounts.iter().all(|&(own, above)| above.is(own));
    let sums_of =
        |terms: usize| amounts.iter().filter(|(_, above)| adds_up && above.terms >= terms).count();
    let rows = cells.iter().map(|cell| cell.above.filled).max();
    let has_gap = cells.iter().any(|cell| cell.text.is_empty() && Some(cell.above.filled) == rows);
    // Without a word, it takes more for the sums to be no accident.
    let stands_out = sums_of(5) > 1 || (sums_of(3) > 1 && is_label) || (sums_of(3) > 0 && has_gap);
    let cause = if is_label && is_total_label(label) {
        if sums_of(1) > 0 {
            return Ok(true);
        }
        format!("this row is called {}, but no sum shows that it is a total", excerpt(label))
    } else if is_label
        && is_among(label, &MEANS)
        && amounts.iter().all(|&(own, above)| above.has_mean(own))
    {
        "this row is the mean of the others".into()
    } else if stands_out {
        "this row is the sum of the others, but is not called `Total`".into()
    } else {
        return Ok(false);
    };
    Err(Error::at(line, format!("{cause}; remove it, or move it up if it is data")))
}

/// Whether a record is nothing but a line such as `Source: …`.
pub(crate) fn is_remark(record: &Record) -> bool {
    let starts_so = |(word, _): (&str, &str)| is_among(word, &REMARKS);
    record.cells.get(0).and_then(|first| first.split_once(':')).is_some_and(starts_so)
        && width(record) == 1
}

pub(crate) fn note_on_remark(line: usize) -> String {
    format!("line {line} is a remark, and is skipped")
}

/// Refuses any other lone cell under a total, since that would then be read as data.
pub(crate) fn check_under_total(above: &Record, below: &Record) -> Result<()> {
    if is_total_label(text(above, 0)) && width(below) == 1 && width(above) > 1 {
        let cause =
            "this looks like a remark under a total; remove it, or move it up if it is data";
        return Err(Error::at(below.line, cause));
    }
    Ok(())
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

/// What stands between a file's cells.
#[derive(Clone, Copy)]
pub(crate) struct Borders {
    pub(crate) delimiter: u8,
    /// Whether a delimiter with a space after it is a sign of prose.
    is_tight: bool,
}

impl Borders {
    pub(crate) fn of(source: &Source) -> Self {
        let delimiter = source.delimiter();
        let spaced = format!("{} ", char::from(delimiter));
        let mut bare = source.lines().take(1).flat_map(|(_, line)| line.split('"').step_by(2));
        Self {
            delimiter,
            is_tight: b",;".contains(&delimiter) && !bare.any(|part| part.contains(&spaced)),
        }
    }

    /// Refuses a cell of several lines that would be whole rows without its quotes.
    pub(crate) fn check_quotes(self, record: &Record, is_ragged: bool) -> Result<()> {
        if !record.cells.as_slice().contains('\n') {
            return Ok(());
        }
        let last = record.cells.len() - 1;
        for (place, cell) in record.cells.iter().enumerate() {
            let lines = cell
                .split('\n')
                .map(|line| line.matches(char::from(self.delimiter)).count())
                .collect_vec();
            let [first, middle @ .., end] = &lines[..] else { continue };
            let are_rows = *first == last - place
                && middle.iter().all(|&borders| borders == last || borders == 0)
                && *end == place;
            let mut after_borders = cell.split(char::from(self.delimiter)).skip(1);
            let is_prose =
                self.is_tight && after_borders.all(|after| after.starts_with([' ', '\n']));
            if is_ragged || (are_rows && last > 0 && !is_prose) {
                let cause = format!(
                    "a quote opens here and closes on line {}, so whole rows would be one cell; remove both quotes, or write each as \"\" within quotes",
                    record.line + lines.len() - 1
                );
                return Err(Error::at(record.line, cause));
            }
        }
        Ok(())
    }
}
