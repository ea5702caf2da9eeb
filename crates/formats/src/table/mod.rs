//! Tables of objects and attributes.
//!
//! A spreadsheet goes through these steps, each of which uses only earlier ones: `cells` finds the
//! table, `column` tells the kind of each column, `header` tests the first row, `sheet` names the
//! columns and rows, `scale` chooses a [`Scaling`], and `scaler` makes attributes by it. All advice
//! is in `hints`.

mod arff;
mod basket;
mod burmeister;
mod cells;
mod cex;
mod column;
mod draft;
mod frame;
mod header;
mod hints;
mod inference;
mod lists;
mod scale;
mod scaler;
mod scaling;
mod sheet;
mod stream;
mod workbook;

use std::io::{self, Write};

use draft::{Draft, check_size};
pub use frame::Frame;
use hornpac_core::VarSet;
use itertools::Itertools;
pub use scale::{Scale, ScaleChoice};
pub use scaling::Scaling;
pub use stream::RowStream;

use crate::source::Parsed;
use crate::{Error, Record, Result, RuleFile, Source, Vocabulary, cell};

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
    /// The names of a row's items on each line.
    Basket,
    /// A sheet of an Excel or OpenDocument workbook.
    Workbook,
    /// ConExp's XML.
    Cex,
    /// Weka's ARFF.
    Arff,
}

/// What a `?` cell means.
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
    /// What `?` means. `None` is [`Unknown::Value`] with a warning.
    pub unknown: Option<Unknown>,
    /// Whether to add `not a` for each attribute `a`.
    pub negated: bool,
    /// Columns by name, number or pattern, and how their values become attributes.
    pub scale_choices: Vec<(String, ScaleChoice)>,
    /// The cells that mean what `?` does.
    pub missing: Vec<String>,
    /// A workbook's sheet, by name or number.
    pub sheet: Option<String>,
    /// The scaling of earlier rules.
    saved: Option<Scaling>,
    /// The names that those rules mention.
    needed: Vec<String>,
}

impl TableReader {
    /// The defaults for `format`.
    pub fn new(format: TableFormat) -> Self {
        let (header, row_names, columns, ignore, unknown) = Default::default();
        let (scale_choices, missing, sheet, saved, needed) = Default::default();
        Self {
            format,
            header,
            row_names,
            columns,
            ignore,
            unknown,
            negated: false,
            scale_choices,
            missing,
            sheet,
            saved,
            needed,
        }
    }

    /// Reads a new table with the attributes of `rules`: by their scaling, or else by what their
    /// names say. An option that is set already stays.
    #[must_use]
    pub fn for_rules(mut self, rules: &RuleFile) -> Self {
        let mentioned =
            rules.rules.iter().flat_map(|rule| rule.variables()).sorted_unstable().dedup();
        self.needed = mentioned.map(|variable| rules.vocabulary.name(variable).into()).collect();
        if let Some(saved) = &rules.heading.scaling {
            saved.restore(&mut self);
            self.saved = Some(saved.clone());
        }
        self
    }

    /// Reads a table.
    pub fn read(&self, source: &Source) -> Result<TableFile> {
        source.read(|| {
            self.check_options()?;
            if let Some(Parsed::Table(frame)) = source.parsed.as_deref() {
                return self.scale(&frame.sheet(self)?, Draft::default())?.finish(self);
            }
            let draft = match self.format {
                TableFormat::Burmeister => burmeister::read(source)?,
                TableFormat::Cex => cex::read(source)?,
                TableFormat::Fimi => lists::fimi(source)?,
                TableFormat::Arff => {
                    let (records, has_names) = arff::records(source)?;
                    let known = Self {
                        header: Some(true),
                        row_names: self.row_names.or((!has_names).then_some(false)),
                        ..self.clone()
                    };
                    known.read_sheet(records, source)?
                }
                _ => {
                    let (records, notes) = match (&source.workbook, self.format) {
                        (Some(bytes), _) => workbook::records(bytes, self.sheet.as_deref())?,
                        (None, TableFormat::Workbook) => {
                            return Err(Error::new(
                                "this is no workbook; if it is text, try --input-format csv",
                            ));
                        }
                        (None, _) => (source.records()?, Vec::new()),
                    };
                    let mut draft = match self.format {
                        TableFormat::Pairs => lists::pairs(self, &records)?,
                        TableFormat::Basket => basket::read(self, &records)?,
                        _ => self.read_sheet(records, source)?,
                    };
                    draft.notes.splice(0..0, notes);
                    draft
                }
            };
            draft.finish(self)
        })
    }

    fn read_sheet(&self, mut records: Vec<Record>, source: &Source) -> Result<Draft> {
        let mut draft = Draft::default();
        let skipped = cells::tidy(&mut records, self.header, source, &mut draft.notes);
        let hint = hints::about_layout(&records[skipped..])
            .filter(|_| self.saved.is_none() && self.format != TableFormat::Arff);
        let sheet = sheet::read(self, &records[skipped..], source, &mut draft);
        let sheet = sheet.map_err(|error| hints::add_to_error(error, hint.as_ref()))?;
        hints::add_to_draft(hint, self, &sheet, &mut draft);
        self.scale(&sheet, draft)
    }

    fn scale(&self, sheet: &sheet::Sheet, mut draft: Draft) -> Result<Draft> {
        draft.scaling.columns = scale::choose(self, sheet, &mut draft)?;
        draft.scaling.row_names = Some(sheet.has_row_names);
        scaler::apply(self, sheet, &mut draft)?;
        Ok(draft)
    }

    fn check_options(&self) -> Result<()> {
        use TableFormat::{Arff, Basket, Csv, Pairs, Workbook};
        let scales = !self.ignore.is_empty() || !self.scale_choices.is_empty();
        match self.format {
            Csv | Workbook | Arff => Ok(()),
            Pairs | Basket if !scales => Ok(()),
            _ if !scales && self.columns.is_none() => Ok(()),
            _ => Err(Error::new(
                "--columns, --ignore and --scale are for CSV; use --project or --exclude",
            )),
        }
    }

    /// The scale that the options choose for each of `columns`. A name wins over a pattern.
    fn chosen_scales(&self, columns: &Vocabulary) -> Result<Vec<Option<ScaleChoice>>> {
        let is_pattern = |name: &str| columns.get(name).is_none() && name.contains(['*', '?']);
        let mut scales = vec![None; columns.len()];
        for (name, scale) in self.scale_choices.iter().sorted_by_key(|(name, _)| !is_pattern(name))
        {
            let places = if is_pattern(name) {
                columns.matching(name)
            } else {
                columns.find(name).map(|it| vec![it])
            };
            for place in places.map_err(in_option("--scale"))? {
                scales[place] = Some(scale.clone());
            }
        }
        Ok(scales)
    }

    /// Whether earlier rules have attributes from a column of this name.
    fn needs_column(&self, column: &str) -> bool {
        let is_from = |name: &String| {
            let rest = name
                .strip_prefix(column)
                .or_else(|| name.strip_prefix("not ")?.strip_prefix(column));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['=', '<', '>']))
        };
        let mut saved = self.saved.iter().flat_map(|saved| &saved.columns);
        !column.is_empty() && (saved.any(|it| it.name == column) || self.needed.iter().any(is_from))
    }

    fn is_value(&self) -> bool {
        self.unknown.is_none_or(|unknown| unknown == Unknown::Value)
    }
}

/// Makes an error about a variable one about a column in `option`.
fn in_option(option: &'static str) -> impl Fn(Error) -> Error {
    move |error| {
        Error::new(format!("{option}: {}", error.cause.replacen("no variable", "no column", 1)))
    }
}
