//! Finding the table in a spreadsheet's cells: its title, header, row names and columns.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::scale::{self, UNKNOWN};
use super::{Draft, TableReader, doubts};
use crate::error::excerpt;
use crate::{Error, Record, Result, Source, cell};

/// A column's cells, each as a place among its distinct values.
pub(super) struct Column {
    pub(super) name: Option<String>,
    pub(super) values: Vec<String>,
    pub(super) cells: Vec<u32>,
}

pub(super) struct Sheet {
    pub(super) columns: Vec<Column>,
    /// Whether the first column names the rows.
    pub(super) has_row_names: bool,
    pub(super) lines: Vec<usize>,
    pub(super) draft: Draft,
}

pub(super) fn read(options: &TableReader, source: &Source) -> Result<Sheet> {
    let (records, mut draft) = (source.records()?, Draft::default());
    let records = without_titles(&records, options.header, &mut draft.notes);
    let Some((first, below)) = records.split_first() else {
        return Err(Error::new("all cells are empty"));
    };
    let places = used_places(records)?;
    let columns_of =
        |rows: &[Record]| places.iter().map(|&place| Column::new(rows, place)).collect_vec();

    let (rows, mut columns) = match options.header {
        Some(false) => (records, columns_of(records)),
        _ => (below, columns_of(below)),
    };
    if options.header != Some(false) {
        let names = places.iter().map(|&place| text(first, place)).collect_vec();
        if options.header.is_none() {
            check_header(first, &names, below, &columns)?;
        }
        for (column, name) in columns.iter_mut().zip(names) {
            column.name = (!name.is_empty()).then(|| name.into());
        }
    }

    let has_corner = options.header == Some(false) || columns[0].name.is_some();
    let is_scaled = options.scales.iter().any(|(name, _)| Some(name) == columns[0].name.as_ref());
    let has_row_names =
        options.row_names.unwrap_or(!has_corner || (!is_scaled && columns[0].is_names()));
    if has_row_names && columns.len() == 1 {
        return Err(Error::at(
            first.line,
            "there is only one column; cells are divided by commas, semicolons, tabs or bars",
        ));
    }
    if has_row_names && options.row_names.is_none() {
        let name = columns[0]
            .name
            .as_deref()
            .map(|name| format!(", {},", excerpt(name)))
            .unwrap_or_default();
        draft
            .notes
            .push(format!("the first column{name} names the rows; --row-names no makes it data"));
    }
    // Only in a table of bare crosses can a real row be blank.
    let is_blank =
        |line: &str| !line.is_empty() && line.trim_matches([',', ';', '|', '\t', ' ']).is_empty();
    let can_be_blank = |column: &Column| column.is_crosses() || column.place_of("").is_some();
    if columns.iter().all(can_be_blank) && source.text().lines().skip(first.line).any(is_blank) {
        draft.warnings.push(
            "rows of empty cells are skipped; if they are objects, give them a name or a 0".into(),
        );
    }
    if options.header != Some(false) {
        let nameless = columns.iter().skip(1).position(|column| column.name.is_none());
        draft.warnings.extend(nameless.map(|place| {
            format!(
                "line {} does not name column {}; if it is a title, remove it",
                first.line,
                place + 2
            )
        }));
    }
    if has_row_names {
        // By its number it would clash with a column that is called 1.
        columns[0].name.get_or_insert_default();
    }
    Ok(Sheet { columns, has_row_names, lines: rows.iter().map(|row| row.line).collect(), draft })
}

/// Refuses to take `first` for the header if that is in doubt.
fn check_header(
    first: &Record,
    names: &[&str],
    below: &[Record],
    columns: &[Column],
) -> Result<()> {
    if looks_like_data(names, columns) {
        let pairs = if columns.len() == 2 { ", or use --input-format pairs" } else { "" };
        return Err(Error::at(
            first.line,
            format!(
                "this row looks like those below it; say with --header yes|no whether it names the columns{pairs}"
            ),
        ));
    }
    if let Some(again) = below.iter().find(|row| row.cells == first.cells) {
        return Err(Error::at(
            again.line,
            "this row repeats the header; remove it, or use --header yes",
        ));
    }
    if doubts::starts_with_header(columns) {
        let cause = format!(
            "this row looks like the header; remove line {} above it, or use --header yes",
            first.line
        );
        return Err(Error::at(below[0].line, cause));
    }
    Ok(())
}

/// The csv crate leaves the quotes round a cell that has a space before them.
fn text(record: &Record, place: usize) -> &str {
    let cell = record.cells.get(place).unwrap_or_default();
    cell::unescape(cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell))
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

/// The places of the columns that hold any text. Every row must reach the last of them.
fn used_places(records: &[Record]) -> Result<Vec<usize>> {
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

/// Whether most columns that tell anything would take the first row's cell as one of their own.
fn looks_like_data(first: &[&str], columns: &[Column]) -> bool {
    if first[0].is_empty() && columns[0].truths().is_none() {
        return false;
    }
    let vote = |(cell, column): (&&str, &Column)| {
        let with_cell = column.values.iter().map(String::as_str).chain([*cell]);
        if column.cells.is_empty() {
            None
        } else if column.values.iter().any(|value| value == cell) {
            Some(true)
        } else if column.truths().is_some() {
            Some(column.known().next().is_some() && scale::are_one_kind_of_truth(with_cell))
        } else if column.is_numeric() {
            Some(scale::number(cell).is_some())
        } else {
            (!column.is_names()).then_some(false)
        }
    };
    let (alike, unlike): (Vec<bool>, Vec<bool>) =
        first.iter().zip(columns).filter_map(vote).partition(|&alike| alike);
    !alike.is_empty() && alike.len() >= unlike.len()
}

impl Column {
    fn new(rows: &[Record], place: usize) -> Self {
        let (mut places, mut values) = (FxHashMap::default(), Vec::new());
        let cells = rows.iter().map(|row| text(row, place)).map(|value| {
            *places.entry(value).or_insert_with(|| {
                values.push(value.to_owned());
                values.len() as u32 - 1
            })
        });
        Self { name: None, cells: cells.collect(), values }
    }

    /// The distinct values that are neither empty nor `?`.
    pub(super) fn known(&self) -> impl Iterator<Item = &str> {
        self.values
            .iter()
            .map(String::as_str)
            .filter(|&value| !value.is_empty() && value != UNKNOWN)
    }

    pub(super) fn place_of(&self, text: &str) -> Option<usize> {
        self.values.iter().position(|value| value == text)
    }

    pub(super) fn first_row(&self, value: usize) -> usize {
        self.cells.iter().position(|&cell| cell as usize == value).unwrap_or(0)
    }

    /// For each value, whether it says yes, if the column says only yes and no.
    pub(super) fn truths(&self) -> Option<Vec<bool>> {
        scale::truths(&self.values)
    }

    /// Whether the column has no word for no.
    pub(super) fn is_crosses(&self) -> bool {
        let yeses = |truths: Vec<bool>| truths.into_iter().filter(|&yes| yes).count();
        self.truths().map(yeses) == Some(self.known().count())
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.known().all(|value| scale::number(value).is_some())
    }

    pub(super) fn is_nearly_distinct(&self) -> bool {
        5 * self.values.len() >= 4 * self.cells.len()
    }

    fn is_names(&self) -> bool {
        self.truths().is_none() && !self.is_numeric() && self.is_nearly_distinct()
    }
}
