//! Tables of objects and attributes.
//!
//! A spreadsheet goes through these steps, each of which uses only earlier ones: `cells` finds the
//! table, `value` reads a cell, `column` tells the kind of each column, `sheet` names the columns and
//! rows, `choice` finds a [`Scaling`], and `scaler` makes attributes by it. Wherever a file may not
//! mean what it says, `doubts` decides whether to read it or to refuse it.

mod arff;
mod basket;
mod burmeister;
mod categories;
mod cells;
mod cex;
mod choice;
mod column;
mod doubts;
mod draft;
mod frame;
mod inference;
mod items;
mod lists;
mod reader;
mod scale;
mod scaler;
mod scaling;
mod sheet;
mod stream;
mod value;
mod workbook;

use std::io::{self, Write};

use draft::{Draft, check_size};
pub use frame::Frame;
use hornpac_core::VarSet;
pub use reader::TableReader;
use reader::in_option;
pub use scale::Scale;
pub use scaling::Scaling;
pub use stream::RowStream;

use crate::{Vocabulary, cell};

/// What a missing cell means.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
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
    /// The attributes that it may have, since a cell is missing.
    pub unknown: Vec<usize>,
    /// Its cells, as `plan=gold`, with a category that the table of earlier rules lacked.
    pub unseen: Vec<String>,
}

impl Row {
    /// A row that comes from no file.
    pub fn new(name: Option<String>, present: VarSet, unknown: Vec<usize>) -> Self {
        Self { name, line: 0, present, unknown, unseen: Vec::new() }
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
    /// What may make a run large.
    pub warnings: Vec<String>,
    /// How its cells became attributes.
    pub scaling: Scaling,
}

impl TableFile {
    /// A table of `rows` over `vocabulary`.
    pub fn new(vocabulary: Vocabulary, rows: Vec<Row>) -> Self {
        Self {
            vocabulary,
            rows,
            notes: Vec::new(),
            warnings: Vec::new(),
            scaling: Scaling::default(),
        }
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
