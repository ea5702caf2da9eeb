//! The first step from a spreadsheet to a table: which of its cells belong to the table.

use itertools::Itertools;

use crate::error::excerpt;
use crate::{Error, Record, Result, cell};

/// The csv crate leaves the quotes round a cell that has a space before them.
pub(super) fn text(record: &Record, place: usize) -> &str {
    let cell = record.cells.get(place).unwrap_or_default();
    cell::unescape(cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell))
}

/// Skips the lines at the top that have text in the table's first column only.
pub(super) fn without_titles<'a>(
    records: &'a [Record],
    header: Option<bool>,
    notes: &mut Vec<String>,
) -> &'a [Record] {
    let filled =
        |record: &Record| record.cells.iter().positions(|cell| !cell.is_empty()).collect_vec();
    let Some(full) = records.iter().find(|record| filled(record).len() > 1).or(records.last())
    else {
        return records;
    };
    let margin = records.iter().filter_map(|record| filled(record).first().copied()).min();
    let is_title = |record: &&Record| {
        let is_short = record.cells.len() < full.cells.len();
        record.line < full.line
            && full.cells.len() > 1
            && filled(record).into_iter().eq(margin)
            && (is_short || header != Some(false))
    };
    let titles = records.iter().take_while(is_title).count();
    for title in &records[..titles] {
        notes.push(format!(
            "line {}, {}, is taken for a title",
            title.line,
            excerpt(title.cells.as_slice())
        ));
    }
    &records[titles..]
}

/// The places of the columns that hold any text. Every row must reach the last of them.
pub(super) fn used_places(records: &[Record]) -> Result<Vec<usize>> {
    let width = |record: &Record| {
        (0..record.cells.len())
            .rfind(|&place| !record.cells[place].is_empty())
            .map_or(0, |last| last + 1)
    };
    let first = &records[0];
    let (allowed, needed) = (first.cells.len(), width(first));
    if let Some(odd) = records.iter().find(|row| row.cells.len() < needed || width(row) > allowed) {
        let cells = if odd.cells.len() == 1 {
            "one cell".into()
        } else {
            format!("{} cells", odd.cells.len())
        };
        let hint = if odd.cells.iter().any(|cell| cell.starts_with('"')) {
            "; a quoted cell must have no space before it"
        } else if records[1..].iter().all(|row| row.cells.len() == allowed + 1) {
            "; a header needs a cell, which may be empty, above the row names"
        } else {
            ""
        };
        return Err(Error::at(
            odd.line,
            format!("this row has {cells}, but line {} has {allowed}{hint}", first.line),
        ));
    }
    // An open quote swallows the rest of the file, with its last line end.
    let last = &records[records.len() - 1];
    if last.cells.iter().next_back().is_some_and(|cell| {
        cell.lines()
            .skip(1)
            .any(|line| line.matches([',', ';', '\t', '|']).count() + 1 >= needed.max(2))
    }) {
        return Err(Error::at(last.line, "a quote is not closed"));
    }
    Ok((0..allowed)
        .filter(|&place| records.iter().any(|row| !text(row, place).is_empty()))
        .collect())
}
