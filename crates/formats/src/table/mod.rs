//! Tables of objects and attributes, in four formats.
//!
//! A spreadsheet goes through these steps, each of which uses only earlier ones: `cells` finds the
//! table, `column` tells the kind of each column, `header` tests the first row, `sheet` names the
//! columns and rows, `doubts` words warnings, and `scale` makes attributes.

mod burmeister;
mod cells;
mod column;
mod doubts;
mod header;
mod lists;
mod scale;
mod sheet;

use std::io::{self, Write};

use hornpac_core::VarSet;
use itertools::Itertools;
pub use scale::Scale;

use crate::{Error, Result, Source, Vocabulary, cell, limits};

/// The layout of a table's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Burmeister's `.cxt`.
    Burmeister,
    /// A row on each line, with commas, semicolons, tabs or bars between its cells.
    Csv,
    /// An object and one of its attributes on each line.
    Pairs,
    /// The numbers of a row's items on each line.
    Fimi,
}

/// What a `?` cell means.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Unknown {
    /// A value of its own: `vote=?`.
    Value,
    /// The row has none of the column's attributes.
    False,
    /// The row is left out.
    Drop,
    /// The row may or may not have them: see [`Row::unknown`].
    Open,
}

/// One object of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// What the file calls it.
    pub name: Option<String>,
    /// The line on which it starts.
    pub line: usize,
    /// The attributes that it has.
    pub present: VarSet,
    /// The attributes that it may have. There are some only with [`Unknown::Open`].
    pub unknown: Vec<usize>,
}

impl Row {
    /// A row that comes from no file.
    pub fn new(name: Option<String>, present: VarSet, unknown: Vec<usize>) -> Self {
        Self { name, line: 0, present, unknown }
    }
}

/// A table and what its file says about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableFile {
    /// All attributes.
    pub vocabulary: Vocabulary,
    /// The rows, in the file's order.
    pub rows: Vec<Row>,
    /// How the file was read, where that may surprise.
    pub notes: Vec<String>,
    /// What was read although it looks wrong.
    pub warnings: Vec<String>,
}

impl TableFile {
    /// A table of `rows` over `vocabulary`.
    pub fn new(vocabulary: Vocabulary, rows: Vec<Row>) -> Self {
        Self { vocabulary, rows, notes: Vec::new(), warnings: Vec::new() }
    }

    /// Writes CSV with the cells 1, 0 and `?`.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&cell::row(
            [""].into_iter().chain(self.vocabulary.names()).map(cell::escape),
        ))?;
        self.rows.iter().try_for_each(|row| {
            let name = row.name.as_deref().unwrap_or_default();
            let cells = [name].into_iter().chain(self.cells(row, ["0", "1"]));
            out.write_all(&cell::row(cells.map(cell::escape)))
        })
    }

    /// Writes Burmeister's format.
    pub fn write_burmeister(&self, out: &mut dyn Write) -> io::Result<()> {
        burmeister::write(self, out)
    }

    fn cells<'a>(
        &self,
        row: &'a Row,
        marks: [&'a str; 2],
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        (0..self.vocabulary.len()).map(move |v| {
            if row.unknown.contains(&v) { "?" } else { marks[usize::from(row.present.contains(v))] }
        })
    }
}

/// How to read a table. What is left at `None` is told from the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableReader {
    /// The file's layout.
    pub format: TableFormat,
    /// Whether the first row holds the names of the columns.
    pub header: Option<bool>,
    /// Whether the first column holds the names of the rows.
    pub row_names: Option<bool>,
    /// The columns to keep, as a list of names or numbers.
    pub columns: Option<String>,
    /// The columns to leave out, as lists of names, numbers or patterns.
    pub ignore: Vec<String>,
    /// Columns by name or number, and how their values become attributes.
    pub scales: Vec<(String, Scale)>,
    /// What `?` means. `None` is [`Unknown::Value`] with a warning.
    pub unknown: Option<Unknown>,
    /// Whether to add `not a` for each attribute `a`.
    pub negated: bool,
}

/// A table before `?` and negation have been dealt with.
#[derive(Default)]
struct Draft {
    names: Vec<String>,
    rows: Vec<Row>,
    notes: Vec<String>,
    warnings: Vec<String>,
    /// The line of each `?` cell.
    unknown_cells: Vec<usize>,
}

impl TableReader {
    /// The defaults for `format`.
    pub fn new(format: TableFormat) -> Self {
        let (header, row_names, columns, ignore, scales, unknown) = Default::default();
        Self { format, header, row_names, columns, ignore, scales, unknown, negated: false }
    }

    /// Reads a table.
    pub fn read(&self, source: &Source) -> Result<TableFile> {
        source.read(|| {
            let by_column =
                self.columns.is_some() || !self.ignore.is_empty() || !self.scales.is_empty();
            if by_column && self.format != TableFormat::Csv {
                return Err(Error::new(
                    "--columns, --ignore and --scale are for CSV; use --project or --exclude",
                ));
            }
            self.finish(match self.format {
                TableFormat::Burmeister => burmeister::read(source)?,
                TableFormat::Csv => scale::apply(self, sheet::read(self, source)?)?,
                TableFormat::Pairs => lists::pairs(source, self.header)?,
                TableFormat::Fimi => lists::fimi(source)?,
            })
        })
    }

    fn finish(&self, mut draft: Draft) -> Result<TableFile> {
        let (n, unknown) = (draft.names.len(), self.unknown.unwrap_or(Unknown::Value));
        if let (None, [first, ..]) = (self.unknown, &draft.unknown_cells[..]) {
            draft.warnings.push(format!(
                "`?` is taken as a value of its own (cells: {}, the first on line {first}); --unknown chooses",
                draft.unknown_cells.len()
            ));
        }
        if unknown == Unknown::Drop && !draft.unknown_cells.is_empty() {
            let all = draft.rows.len();
            draft.rows.retain(|row| draft.unknown_cells.binary_search(&row.line).is_err());
            draft.notes.push(format!(
                "{} of {all} rows have a `?` and are left out",
                all - draft.rows.len()
            ));
        }
        if draft.rows.is_empty() {
            draft.warnings.push("the table has no rows".into());
        }

        let doubtful = draft.rows.iter().flat_map(|row| &row.unknown).copied();
        let valued =
            doubtful.filter(|_| unknown == Unknown::Value).sorted_unstable().dedup().collect_vec();
        let values = valued.iter().map(|&v| format!("{}=?", draft.names[v]));
        let negations =
            draft.names.iter().filter(|_| self.negated).map(|name| format!("not {name}"));
        let names = draft.names.iter().cloned().chain(values).chain(negations).collect_vec();
        check_size(draft.rows.len(), names.len())?;
        let negation = |v: usize| self.negated.then_some(n + valued.len() + v);
        for row in draft.rows.iter_mut().filter(|row| names.len() > n || !row.unknown.is_empty()) {
            let open = std::mem::take(&mut row.unknown);
            let mut absent = row.present.complement();
            if unknown != Unknown::False {
                for &attribute in &open {
                    absent.remove(attribute);
                }
            }
            let values = open.iter().filter_map(|v| Some(n + valued.binary_search(v).ok()?));
            let added = values.chain(absent.iter().filter_map(negation));
            row.present = VarSet::of(names.len(), row.present.iter().chain(added));
            if unknown == Unknown::Open {
                row.unknown =
                    open.iter().copied().chain(open.iter().filter_map(|&v| negation(v))).collect();
            }
        }
        let vocabulary = Vocabulary::new(names.into_iter().map(Some));
        Ok(TableFile { vocabulary, rows: draft.rows, notes: draft.notes, warnings: draft.warnings })
    }
}

fn check_size(rows: usize, attributes: usize) -> Result<()> {
    if attributes > limits::VARIABLES || rows as u128 * attributes as u128 > limits::CELLS.into() {
        return Err(Error::new(format!(
            "{rows} rows of {attributes} attributes are past the limit of {} attributes or {} cells",
            limits::VARIABLES,
            limits::CELLS
        )));
    }
    Ok(())
}
