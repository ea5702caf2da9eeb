//! From a spreadsheet's cells to its named columns and rows.

use itertools::Itertools;

use super::TableReader;
use super::cells::{text, used_places};
use super::column::Column;
use super::doubts::{self, Sum, Summed};
use super::scaling::Levels;
use super::value::{Notation, fold, is_cross, number, truth};
use crate::error::excerpt;
use crate::{Error, Record, Result, Vocabulary};

pub(super) struct Sheet {
    pub(super) columns: Vec<Column>,
    /// A unique one for each column.
    pub(super) names: Vocabulary,
    /// Where each column is in a record.
    pub(super) places: Vec<usize>,
    /// Whether the first column names the rows.
    pub(super) has_row_names: bool,
    pub(super) lines: Vec<usize>,
    /// Whether it comes from memory, where an empty cell has become `?`.
    pub(super) is_frame: bool,
    /// Whether further rows follow.
    pub(super) is_head: bool,
    /// Whether its columns of yes and no leave a cell empty to say no.
    is_sparse: bool,
}

/// Which rows of a table some records are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// All, of which the last may be a total.
    Whole,
    /// The first, or ones that their format declares to be data.
    Data,
}

pub(super) fn read(
    options: &TableReader,
    records: &[Record],
    part: Part,
    has_semicolons: bool,
    notes: &mut Vec<String>,
) -> Result<Sheet> {
    let Some((first, below)) = records.split_first() else {
        return Err(Error::new("all cells are empty"));
    };
    let places = used_places(records)?;
    let has_header = options.header != Some(false);
    let rows = if has_header { below } else { records };
    let mut columns = places.iter().map(|&place| Column::new(rows, place)).collect_vec();
    let mut lines = rows.iter().map(|row| row.line).collect_vec();
    for column in &mut columns {
        column.mark_missing(options);
    }
    if part == Part::Whole {
        for (above, below) in rows.iter().tuple_windows() {
            doubts::check_under_total(above, below)?;
        }
        drop_total(&mut columns, &mut lines, options, notes)?;
    }
    // Semicolons come with decimal commas, unless the file shows otherwise.
    let has_decimal_point = |column: &Column| {
        column.known().any(|text| number(text).is_some() && Notation::Comma.read(text).is_none())
    };
    if has_semicolons && !columns.iter().any(has_decimal_point) {
        for column in &mut columns {
            column.points_may_group = true;
        }
    }
    if has_header {
        let names = places.iter().map(|&place| text(first, place)).collect_vec();
        // A row with the names that rules know is the header, whatever it looks like.
        let is_known = |name: &&str| options.needs_column(name) && number(name).is_none();
        if options.header.is_none() && !names.iter().any(is_known) {
            doubts::check_header(first, &names, below, &columns)?;
        }
        for (column, name) in columns.iter_mut().zip(names) {
            column.name = (!name.is_empty()).then(|| name.into());
        }
    }

    let saved = options.saved.as_ref().and_then(|saved| saved.row_names).filter(|_| !has_header);
    let lacks_corner = has_header && columns[0].name.is_none();
    let has_row_names = options
        .row_names
        .or(saved)
        .unwrap_or_else(|| lacks_corner || names_rows(&columns[0], options));
    if has_row_names && columns.len() == 1 {
        return Err(Error::at(
            first.line,
            "there is only one column; cells are divided by commas, semicolons, tabs or bars",
        ));
    }
    if has_row_names && options.row_names.is_none() {
        let name = columns[0].name.as_deref().map(|name| format!(", {},", excerpt(name)));
        let name = name.unwrap_or_default();
        notes.push(format!("the first column{name} names the rows; --row-names no makes it data"));
    }
    Ok(Sheet { places, ..Sheet::new(columns, lines, has_row_names) })
}

/// Whether a first column names the rows, and is wanted for nothing else.
pub(super) fn names_rows(first: &Column, options: &TableReader) -> bool {
    let is_data = |name: &String| {
        options.scale_choices.iter().any(|(scaled, _)| scaled == name) || options.needs_column(name)
    };
    !first.name.as_ref().is_some_and(is_data) && first.is_names()
}

/// Takes the last row away if it is a total.
pub(super) fn drop_total(
    columns: &mut [Column],
    lines: &mut Vec<usize>,
    options: &TableReader,
    notes: &mut Vec<String>,
) -> Result<()> {
    let [_, .., line] = lines[..] else { return Ok(()) };
    let last = lines.len() - 1;
    let summed = |column: &Column| {
        let own = column.value(last);
        let notation = column.notation().unwrap_or(Notation::Plain);
        let mut above = Sum::default();
        for value in column.known_values() {
            above.add(&value.text, notation, value.rows - usize::from(value.text == own.text));
        }
        (notation, above)
    };
    let cells = columns.iter().map(|column| {
        let (own, (notation, above)) = (column.value(last), summed(column));
        Summed { text: if own.is_missing { "" } else { &own.text }, notation, above }
    });
    let label = columns.iter().map(|column| column.value(last)).find(|value| !value.is_missing);
    if doubts::is_total(
        line,
        &cells.collect_vec(),
        label.is_some_and(|label| label.rows == 1),
        options,
    )? {
        notes.push(doubts::note_on_total(line));
        lines.pop();
        columns.iter_mut().for_each(Column::drop_last_row);
    }
    Ok(())
}

impl Sheet {
    pub(super) fn new(mut columns: Vec<Column>, lines: Vec<usize>, has_row_names: bool) -> Self {
        if has_row_names {
            // By its number it would clash with a column that is called 1.
            columns[0].name.get_or_insert_default();
        }
        let data = &columns[usize::from(has_row_names)..];
        let truths = data.iter().filter(|column| column.is_truth()).collect_vec();
        let leaves_out_no =
            |column: &&Column| column.known().any(|text| column.has("") || is_cross(text));
        Self {
            is_sparse: truths.iter().any(leaves_out_no) && !truths.iter().copied().any(has_no),
            names: Vocabulary::new(columns.iter().map(|column| column.name.clone())),
            places: (0..columns.len()).collect(),
            is_frame: false,
            is_head: false,
            columns,
            has_row_names,
            lines,
        }
    }

    /// The place of the column with this name, or else of the only one that is spelled nearly so.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.names.get(name).or_else(|| {
            let key = fold(name);
            self.names.names().positions(|own| fold(own) == key).exactly_one().ok()
        })
    }

    /// The column that the rows are called by. A long list of names need not come first.
    pub(super) fn label(&self, options: &TableReader) -> Option<usize> {
        if self.has_row_names {
            return Some(0);
        }
        let is_label = |column: &Column| column.has_many_values() && names_rows(column, options);
        self.columns.iter().position(is_label).filter(|_| options.row_names.is_none())
    }

    /// The scale of a column of yes and no.
    pub(super) fn truth_levels(&self, place: usize, options: &TableReader) -> Levels {
        // A result says so in its scaling if its own table left a no empty.
        let (column, is_sparse) = (&self.columns[place], self.is_sparse && !options.is_for_result);
        if !has_no(column) && (is_sparse || column.known().any(is_cross)) {
            Levels::Crosses
        } else {
            Levels::Truth
        }
    }

    /// Whether a row of empty cells would be an object without attributes.
    pub(super) fn is_bare_crosses(&self) -> bool {
        self.is_sparse && self.columns.iter().all(Column::is_truth)
    }
}

fn has_no(column: &Column) -> bool {
    column.known().any(|text| truth(text) == Some(false))
}
