//! From a spreadsheet's cells to its named columns and rows.

use itertools::Itertools;

use super::cells::{text, used_places, without_titles};
use super::column::Column;
use super::header::check_header;
use super::{Draft, TableReader};
use crate::error::excerpt;
use crate::{Error, Record, Result, Source};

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
