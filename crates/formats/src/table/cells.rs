//! The first step from a spreadsheet to a table: which of its cells belong to the table.

use itertools::Itertools;

use super::doubts::Borders;
use crate::error::excerpt;
use crate::{Error, Record, Result, Source, cell};

/// What Orange writes in the two rows under its header.
const ORANGE_TYPES: [&str; 10] =
    ["d", "c", "s", "t", "discrete", "continuous", "string", "text", "time", "basket"];
const ORANGE_FLAGS: [&str; 9] = ["", "c", "m", "i", "w", "class", "meta", "ignore", "weight"];

/// The csv crate leaves the quotes round a cell that has a space before them.
pub(super) fn text(record: &Record, place: usize) -> &str {
    let cell = record.cells.get(place).unwrap_or_default().trim();
    cell::unescape(cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell))
}

/// Brings the header, if there is one, right above the rows and in line with them. Returns the number
/// of records before it.
pub(super) fn tidy(
    records: &mut [Record],
    header: Option<bool>,
    source: &Source,
    notes: &mut Vec<String>,
) -> usize {
    let start = records.len() - without_titles(records, header, notes).len();
    let table = &mut records[start..];
    if header == Some(false) || table.len() < 2 {
        return start;
    }
    let is_quoted = source.text().starts_with('"');
    let has_name =
        |row: &Record| row.cells.len() == table[0].cells.len() + 1 && !row.cells[0].is_empty();
    let rows = &table[1..];
    // A delimiter at the end of each row is no column.
    if (is_quoted || rows.len() > 1)
        && rows.iter().all(has_name)
        && rows.iter().map(|row| &row.cells[0]).all_unique()
        && rows.iter().any(|row| width(row) == row.cells.len())
    {
        table[0].cells = [""].into_iter().chain(&table[0].cells).collect();
    }
    let extra = orange_rows(table, source.ending() == "tab");
    if extra > 0 {
        notes.push(format!(
            "line {} and the next are skipped as Orange's types and flags",
            table[1].line
        ));
        table.swap(0, extra);
    }
    start + extra
}

/// How many records under the header are Orange's. Its row of flags may be blank, and so no record.
fn orange_rows(table: &[Record], has_ending: bool) -> usize {
    let (types, next) = (&table[1], table.get(2));
    let is_type = |cell: &str| ORANGE_TYPES.contains(&cell);
    let is_flag =
        |cell: &str| cell.split(' ').all(|flag| ORANGE_FLAGS.contains(&flag) || flag.contains('='));
    let flags = next.filter(|row| row.line == types.line + 1);
    let is_spelled = |row: &Record| {
        row.cells
            .iter()
            .any(|cell| cell.len() > 1 && (is_type(cell) || ORANGE_FLAGS.contains(&cell)))
    };
    // A list of values stands for `discrete`.
    let are_types =
        types.cells.iter().all(|cell| is_type(cell) || cell.is_empty() || cell.contains(' '));
    let is_telling = types.cells.iter().any(is_type) || flags.is_some_and(is_spelled);
    let stands_out = || table[2..].iter().all(|row| row.cells != types.cells) && flags.is_none();
    let is_sure = has_ending
        || is_spelled(types)
        || flags.is_some_and(is_spelled)
        || (next.is_some() && stands_out());
    match flags {
        _ if !(are_types && is_telling && is_sure) => 0,
        Some(flags) => 2 * usize::from(flags.cells.iter().all(is_flag)),
        None => 1,
    }
}

/// Skips the lines at the top that have text in the table's first column only.
fn without_titles<'a>(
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

/// The number of cells up to the last with text.
pub(super) fn width(record: &Record) -> usize {
    (0..record.cells.len())
        .rfind(|&place| !record.cells[place].trim().is_empty())
        .map_or(0, |last| last + 1)
}

/// Fails unless `odd` reaches the last text of `first`, and has none beyond its cells. `others` may
/// show the cause.
pub(super) fn check_width(odd: &Record, first: &Record, others: &[Record]) -> Result<()> {
    let allowed = first.cells.len();
    if odd.cells.len() != allowed && (odd.cells.len() < width(first) || width(odd) > allowed) {
        let cells = if odd.cells.len() == 1 {
            format!("one cell, {}", excerpt(&odd.cells[0]))
        } else {
            format!("{} cells", odd.cells.len())
        };
        let hint = if odd.cells.iter().any(|cell| cell.starts_with('"')) {
            "; a quoted cell must have no space before it"
        } else if !others.is_empty() && others.iter().all(|row| row.cells.len() == allowed + 1) {
            "; a header needs a cell, which may be empty, above the row names"
        } else {
            ""
        };
        return Err(Error::at(
            odd.line,
            format!("this row has {cells}, but line {} has {allowed}{hint}", first.line),
        ));
    }
    Ok(())
}

/// The places of the columns that hold any text. Every row must reach the last of them.
pub(super) fn used_places(records: &[Record]) -> Result<Vec<usize>> {
    records.iter().try_for_each(|row| check_width(row, &records[0], &records[1..]))?;
    let is_used = |&place: &usize| records.iter().any(|row| !text(row, place).is_empty());
    Ok((0..records[0].cells.len()).filter(is_used).collect())
}

/// The records of a text in which no quote has swallowed any.
pub(super) fn records(source: &Source, is_ragged: bool) -> Result<Vec<Record>> {
    let records: Vec<Record> = source.records().try_collect()?;
    let borders = Borders::of(source);
    records.iter().try_for_each(|record| borders.check_quotes(record, is_ragged))?;
    Ok(records)
}
