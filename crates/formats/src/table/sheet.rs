//! From a spreadsheet's cells to its named columns and rows.

use itertools::Itertools;

use super::cells::{text, used_places};
use super::column::Column;
use super::header::check_header;
use super::{Draft, Scale, ScaleChoice, TableReader};
use crate::error::excerpt;
use crate::{Error, Record, Result, Source, Vocabulary};

pub(super) struct Sheet {
    pub(super) columns: Vec<Column>,
    /// A unique one for each column.
    pub(super) names: Vocabulary,
    /// Where each column is in a record.
    pub(super) places: Vec<usize>,
    /// Whether the first column names the rows.
    pub(super) has_row_names: bool,
    pub(super) lines: Vec<usize>,
}

pub(super) fn read(
    options: &TableReader,
    records: &[Record],
    source: &Source,
    draft: &mut Draft,
) -> Result<Sheet> {
    let Some((first, below)) = records.split_first() else {
        return Err(Error::new("all cells are empty"));
    };
    let places = used_places(records, source)?;
    let columns_of =
        |rows: &[Record]| places.iter().map(|&place| Column::new(rows, place)).collect_vec();

    let (rows, mut columns) = match options.header {
        Some(false) => (records, columns_of(records)),
        _ => (below, columns_of(below)),
    };
    let names = places.iter().map(|&place| text(first, place)).collect_vec();
    let choices = options
        .scale_choices
        .iter()
        .map(|(name, scale)| (name, *scale == ScaleChoice::from(Scale::Nominal)));
    let scaled = choices.collect_vec();
    for (column, name) in columns.iter_mut().zip(&names) {
        let is_nominal = scaled
            .iter()
            .any(|&(scaled, is_nominal)| is_nominal && (scaled == name || scaled == "*"));
        column.mark_missing(&options.missing, !is_nominal && options.saved.is_none());
    }
    if options.header != Some(false) {
        // A row with the names that rules know is the header, whatever it looks like.
        if options.header.is_none()
            && !names
                .iter()
                .any(|name| options.needs_column(name) && super::column::number(name).is_none())
        {
            check_header(first, &names, below, &columns)?;
        }
        for (column, name) in columns.iter_mut().zip(names) {
            column.name = (!name.is_empty()).then(|| name.into());
        }
    }

    let has_corner = options.header == Some(false) || columns[0].name.is_some();
    let is_scaled = columns[0].name.as_ref().is_some_and(|first| {
        scaled.iter().any(|(name, _)| *name == first) || options.needs_column(first)
    });
    let was_named = options
        .saved
        .as_ref()
        .and_then(|saved| saved.row_names)
        .filter(|_| options.header == Some(false));
    let has_row_names = options
        .row_names
        .or(was_named)
        .unwrap_or(!has_corner || (!is_scaled && columns[0].is_names()));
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
    let names = Vocabulary::new(columns.iter().map(|column| column.name.clone()));
    Ok(Sheet {
        columns,
        names,
        places,
        has_row_names,
        lines: rows.iter().map(|row| row.line).collect(),
    })
}
