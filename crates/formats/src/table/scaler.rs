//! Turning cells into attributes by a scaling. Whole tables and streams read each cell here.

use std::ops::Range;

use hornpac_core::VarSet;
use itertools::Itertools;

use super::categories::Categories;
use super::scaling::{Levels, ScaledColumn};
use super::sheet::Sheet;
use super::value::{Notation, UNKNOWN, are_codes, is_date, is_missing_word, truth};
use super::{Draft, Row, Scale, TableReader, Unknown, check_size, doubts};
use crate::error::{excerpt, some_of};
use crate::{Error, Result};

/// What a cell says about its column's attributes.
#[derive(Clone, PartialEq)]
pub(super) enum Reading {
    /// It has these, and no others.
    Has(Range<usize>),
    /// It is `?`, or means that.
    Missing,
    /// It says nothing, and yet `--unknown` is not about it.
    Silent,
    /// It is a category that the scaling lacks.
    Unseen,
}

/// How many cells were of some kind, and the first of them.
struct Cells {
    count: usize,
    line: usize,
    text: String,
}

/// The numbers that have an attribute, with both ends.
struct Interval {
    low: f64,
    high: f64,
    attribute: usize,
}

/// A scaled column, ready for cells.
pub(super) struct Scaler {
    /// Its place among the sheet's columns.
    pub(super) place: usize,
    column: ScaledColumn,
    attributes: Range<usize>,
    categories: Categories,
    /// Ascending.
    intervals: Vec<Interval>,
    notation: Notation,
    /// Whether `NA` is a value.
    has_codes: bool,
    /// Whether all categories are dates, which can be spelled in too many ways to guess.
    has_dates: bool,
    is_frame: bool,
    /// Whether its cells can change the answer.
    is_needed: bool,
    missing: Option<Cells>,
    unseen: Option<Cells>,
}

impl Scaler {
    /// A scaler for each column, and the names of all their attributes.
    pub(super) fn all(
        columns: &[ScaledColumn],
        options: &TableReader,
        sheet: &Sheet,
    ) -> Result<(Vec<Self>, Vec<String>)> {
        let (scales, needed) = (options.chosen_scales(&sheet.names)?, options.needed_attributes());
        let (mut scalers, mut names) = (Vec::new(), Vec::new());
        for column in columns {
            let Some(place) = sheet.find(&column.name) else { continue };
            let (start, cells) = (names.len(), &sheet.columns[place]);
            names.extend(column.attributes());
            let is_needed = !options.is_gate || column.has_any_of(&needed);
            let is_unclear = doubts::is_unclear(cells);
            let compares = matches!(
                column.levels,
                Levels::Cuts { .. } | Levels::Ordinal { .. } | Levels::Bins { .. }
            );
            if is_unclear && compares && is_needed && !options.has_released_scaling() {
                doubts::check_numbers(cells, &column.name, &sheet.lines)?;
            }
            let notation = cells.notation().filter(|_| !is_unclear).unwrap_or(Notation::Plain);
            let listed = match &column.levels {
                Levels::Nominal { values } | Levels::Order { values } => &values[..],
                _ => &[],
            };
            let is_nominal = scales[place].iter().any(|choice| choice.scale == Scale::Nominal);
            scalers.push(Self {
                place,
                attributes: start..names.len(),
                categories: Categories::new(listed, (!is_unclear).then_some(notation))
                    .literal(is_nominal),
                intervals: intervals(&column.levels),
                notation,
                has_codes: !listed.is_empty()
                    && are_codes(listed.iter().map(String::as_str).chain(cells.known())),
                has_dates: options.is_gate
                    && !is_nominal
                    && !listed.is_empty()
                    && listed.iter().all(|text| is_date(text)),
                is_frame: sheet.is_frame,
                is_needed,
                missing: None,
                unseen: None,
                column: column.clone(),
            });
        }
        Ok((scalers, names))
    }

    /// It fails, without a line, on a cell that it does not understand.
    pub(super) fn read(&self, text: &str, options: &TableReader) -> Result<Reading> {
        let levels = &self.column.levels;
        let is_sparse = matches!(levels, Levels::Crosses | Levels::Count);
        let is_word = is_missing_word(text)
            && !(self.has_codes && text.len() == 2)
            && self.categories.get(text).is_none();
        if text.is_empty()
            || (is_sparse && self.is_frame && text == UNKNOWN && !self.column.unknown)
        {
            return Ok(match levels {
                _ if is_sparse => Reading::Has(0..0),
                _ if options.takes_empty_as_missing() => Reading::Missing,
                Levels::Nominal { .. } if options.negated => Reading::Has(0..0),
                _ => Reading::Silent,
            });
        } else if text == UNKNOWN || is_word || options.missing.iter().any(|word| word == text) {
            return Ok(Reading::Missing);
        }
        let reading = match levels {
            Levels::Nominal { .. } | Levels::Order { .. } => self.read_category(text, options),
            Levels::Crosses | Levels::Truth => {
                let yes = truth(text).ok_or_else(|| self.refuse(text, "yes or no"));
                yes.map(|yes| Reading::Has(0..usize::from(yes)))
            }
            _ => self.read_number(text).ok_or_else(|| self.refuse(text, "a number such as 1234.5")),
        };
        if self.is_needed { reading } else { reading.or(Ok(Reading::Silent)) }
    }

    fn read_category(&self, text: &str, options: &TableReader) -> Result<Reading> {
        let is_order = matches!(self.column.levels, Levels::Order { .. });
        match self.categories.place_of(text, Some(&self.column.name))? {
            Some(place) => Ok(Reading::Has(if is_order { 0 } else { place }..place + 1)),
            None if self.has_dates && !is_date(text) => {
                Err(self.refuse(text, "a date such as 2024-01-31"))
            }
            // Only a saved scaling lists all categories.
            _ if is_order || options.saved.is_some() => Ok(Reading::Unseen),
            _ => Ok(Reading::Has(0..0)),
        }
    }

    fn read_number(&self, text: &str) -> Option<Reading> {
        let number = self.notation.read(text);
        Some(Reading::Has(match self.column.levels {
            Levels::Count => {
                0..usize::from(number.map(|count| count > 0.0).or_else(|| truth(text))?)
            }
            Levels::Ordinal { .. } => {
                let number = number?;
                0..self.intervals.partition_point(|interval| interval.low <= number)
            }
            _ => {
                let number = number?;
                let next = self.intervals.partition_point(|interval| interval.high < number);
                let around = self.intervals.get(next).filter(|interval| interval.low <= number);
                around.map_or(0..0, |interval| interval.attribute..interval.attribute + 1)
            }
        }))
    }

    fn refuse(&self, text: &str, needed: &str) -> Error {
        let (name, text) = (excerpt(&self.column.name), excerpt(text));
        Error::new(format!(
            "the rules need {needed} in the column {name}, not {text}; correct it, or list it under --missing"
        ))
    }

    /// Adds a cell to its row, and returns whether it is missing.
    pub(super) fn add(
        &mut self,
        reading: &Reading,
        text: &str,
        options: &TableReader,
        row: &mut Row,
    ) -> bool {
        let Range { start, end } = self.attributes;
        let is_value =
            || self.column.unknown && matches!(options.unknown, None | Some(Unknown::Value));
        match reading {
            Reading::Has(range) => row.present.extend(start + range.start..start + range.end),
            Reading::Missing if !text.is_empty() && is_value() => drop(row.present.insert(end - 1)),
            Reading::Missing | Reading::Silent => {
                row.unknown.extend(start..end);
                if self.is_needed {
                    tally(&mut self.missing, row.line, text);
                }
            }
            Reading::Unseen if self.is_needed => {
                row.unseen.push(format!("{}={text}", self.column.name));
                tally(&mut self.unseen, row.line, text);
            }
            Reading::Unseen => {}
        }
        *reading == Reading::Missing
    }
}

fn tally(cells: &mut Option<Cells>, line: usize, text: &str) {
    cells.get_or_insert_with(|| Cells { count: 0, line, text: text.into() }).count += 1;
}

fn intervals(levels: &Levels) -> Vec<Interval> {
    let number = |text: &String| Notation::Plain.read(text);
    let ends: Vec<Option<(f64, f64)>> = match levels {
        Levels::Ordinal { values } => {
            values.iter().map(|low| number(low).zip(Some(f64::INFINITY))).collect()
        }
        Levels::Bins { ranges } => {
            ranges.iter().map(|[low, high]| number(low).zip(number(high))).collect()
        }
        Levels::Cuts { ranges } => {
            let ends = |[low, high]: &[Option<String>; 2]| {
                let low = low.as_ref().map_or(Some(f64::NEG_INFINITY), number);
                low.zip(
                    high.as_ref()
                        .map_or(Some(f64::INFINITY), |high| number(high).map(f64::next_down)),
                )
            };
            ranges.iter().map(ends).collect()
        }
        _ => Vec::new(),
    };
    let interval = |(ends, attribute): (Option<(f64, f64)>, usize)| {
        ends.map(|(low, high)| Interval { low, high, attribute })
    };
    ends.into_iter()
        .zip(0..)
        .filter_map(interval)
        .sorted_by(|a, b| a.low.total_cmp(&b.low))
        .collect()
}

/// The notes about the cells that gave no attribute.
pub(super) fn notes<'a>(
    scalers: impl Iterator<Item = &'a Scaler> + Clone,
    options: &TableReader,
) -> Vec<String> {
    let mut notes = Vec::new();
    // A column can have several scalers.
    let gaps =
        scalers.clone().filter_map(|scaler| Some((&*scaler.column.name, scaler.missing.as_ref()?)));
    let (columns, gaps): (Vec<&str>, Vec<&Cells>) = gaps.unique_by(|(name, _)| *name).unzip();
    if let (Some(line), None) = (gaps.iter().map(|cells| cells.line).min(), options.unknown) {
        let (columns, count) =
            (some_of("column", &columns), gaps.iter().map(|cells| cells.count).sum::<usize>());
        notes.push(format!(
            "missing cells in {columns} are unknown, and give no attribute (cells: {count}, the first on line {line}); --unknown chooses"
        ));
    }
    for scaler in scalers {
        let Some(Cells { count, line, text }) = &scaler.unseen else { continue };
        let (name, text) = (excerpt(&scaler.column.name), excerpt(text));
        notes.push(format!(
            "the column {name} has values that the rules' own table lacked, which give no attribute (cells: {count}, the first {text} on line {line})"
        ));
    }
    notes
}

/// Makes the rows of a sheet by the draft's scaling.
pub(super) fn apply(options: &TableReader, sheet: &Sheet, draft: &mut Draft) -> Result<()> {
    let mut scalers;
    (scalers, draft.names) = Scaler::all(&draft.scaling.columns, options, sheet)?;
    check_size(sheet.lines.len(), draft.names.len())?;
    let options = &TableReader { negated: draft.add_needed(options), ..options.clone() };
    let mut readings = Vec::new();
    for scaler in &scalers {
        let read = sheet.columns[scaler.place].values.iter().map(|value| {
            scaler
                .read(&value.text, options)
                .map_err(|error| error.on_line(sheet.lines[value.first_row]))
        });
        readings.push(read.collect::<Result<Vec<_>>>()?);
    }
    let label = sheet.label(options).map(|place| &sheet.columns[place]);
    for (place, &line) in sheet.lines.iter().enumerate() {
        let name =
            label.map(|label| label.value(place).text.clone()).filter(|name| !name.is_empty());
        let mut row = Row { line, ..Row::new(name, VarSet::empty(draft.names.len()), Vec::new()) };
        for (scaler, readings) in scalers.iter_mut().zip(&readings) {
            let column = &sheet.columns[scaler.place];
            let reading = &readings[column.cells[place] as usize];
            if scaler.add(reading, &column.value(place).text, options, &mut row) {
                draft.unknown_cells.push(line);
            }
        }
        draft.rows.push(row);
    }
    draft.notes.extend(notes(scalers.iter(), options));
    Ok(())
}
