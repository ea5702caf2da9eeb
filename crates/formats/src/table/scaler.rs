//! Turning cells into attributes by a scaling.

use std::ops::Range;

use hornpac_core::VarSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::column::{UNKNOWN, is_missing_word, number, truth};
use super::scaling::{Levels, ScaledColumn};
use super::sheet::Sheet;
use super::{Draft, Row, TableReader, check_size};
use crate::Result;
use crate::error::excerpt;

/// What a cell says about its column's attributes.
#[derive(Clone)]
pub(super) enum Reading {
    Has(Range<usize>),
    /// It is `?`, or means that.
    Unknown,
    /// It is empty where a no has a word of its own.
    Blank,
    /// The scaling has no attribute for it.
    Unseen,
}

/// A scaled column, ready for cells.
pub(super) struct Scaler {
    /// Its place among the sheet's columns.
    pub(super) place: usize,
    column: ScaledColumn,
    attributes: Range<usize>,
    by_text: FxHashMap<String, usize>,
    /// The ends of each numeric attribute, ascending, and its place.
    by_number: Vec<(f64, f64, usize)>,
    /// Whether `NA` and its like mean `?`.
    is_typed: bool,
    /// Whether every value is expected to have an attribute.
    is_exhaustive: bool,
    /// How many cells had none, and the line and text of the first.
    unseen: Option<(usize, usize, String)>,
}

impl Scaler {
    /// A scaler for each column, and the names of all their attributes.
    pub(super) fn all(
        columns: &[ScaledColumn],
        options: &TableReader,
        sheet: &Sheet,
    ) -> (Vec<Self>, Vec<String>) {
        let (mut scalers, mut names) = (Vec::new(), Vec::new());
        for (column, place) in
            columns.iter().filter_map(|it| Some((it, sheet.names.get(&it.name)?)))
        {
            let start = names.len();
            names.extend(column.attributes());
            let end =
                |text: Option<&String>, open: f64| text.and_then(|it| number(it)).unwrap_or(open);
            let (texts, ends): (&[String], Vec<_>) = match &column.levels {
                Levels::Order { values } => (values, Vec::new()),
                Levels::Nominal { values } | Levels::Ordinal { values } => {
                    (values, values.iter().map(|it| number(it).map(|it| (it, it))).collect())
                }
                Levels::Bins { ranges } => {
                    (&[], ranges.iter().map(|[low, high]| number(low).zip(number(high))).collect())
                }
                Levels::Cuts { ranges } => {
                    let ends = |[low, high]: &[Option<String>; 2]| {
                        Some((
                            end(low.as_ref(), f64::MIN),
                            end(high.as_ref(), f64::INFINITY).next_down(),
                        ))
                    };
                    (&[], ranges.iter().map(ends).collect())
                }
                _ => (&[], Vec::new()),
            };
            let numbered = ends
                .into_iter()
                .zip(0..)
                .filter_map(|(ends, place)| ends.map(|(low, high)| (low, high, place)));
            let is_nominal = matches!(column.levels, Levels::Nominal { .. });
            let is_typed =
                |test: fn(&str) -> bool| !texts.is_empty() && texts.iter().all(|it| test(it));
            scalers.push(Self {
                place,
                column: column.clone(),
                attributes: start..names.len(),
                by_text: texts.iter().cloned().zip(0..).collect(),
                by_number: numbered.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect(),
                is_typed: !is_nominal
                    || texts.is_empty()
                    || is_typed(|it| number(it).is_some())
                    || is_typed(|it| truth(it).is_some()),
                is_exhaustive: options.saved.is_some(),
                unseen: None,
            });
        }
        (scalers, names)
    }

    pub(super) fn read(&self, text: &str, missing: &[String]) -> Reading {
        let only = |place: usize| place..place + 1;
        let is_unknown = text == UNKNOWN || missing.iter().any(|word| word == text);
        let (levels, listed) = (&self.column.levels, self.by_text.get(text).copied());
        if is_unknown || (listed.is_none() && self.is_typed && is_missing_word(text)) {
            return Reading::Unknown;
        }
        let has = match (levels, listed) {
            (Levels::Crosses | Levels::Count | Levels::Nominal { .. }, _) if text.is_empty() => {
                Some(0..0)
            }
            _ if text.is_empty() => return Reading::Blank,
            (Levels::Crosses | Levels::Truth, _) => truth(text).map(|yes| 0..usize::from(yes)),
            (Levels::Count, _) => number(text)
                .map(|it| it > 0.0)
                .or_else(|| truth(text))
                .map(|yes| 0..usize::from(yes)),
            (Levels::Order { .. } | Levels::Ordinal { .. }, Some(place)) => Some(0..place + 1),
            (Levels::Order { .. }, None) => None,
            (Levels::Ordinal { .. }, None) => {
                number(text).map(|it| 0..self.by_number.partition_point(|ends| ends.0 <= it))
            }
            (_, Some(place)) => Some(only(place)),
            (_, None) => {
                let value = number(text);
                let around = value.and_then(|it| {
                    self.by_number
                        .get(self.by_number.partition_point(|ends| ends.1 < it))
                        .filter(|ends| ends.0 <= it)
                });
                let is_expected = !self.is_exhaustive
                    && (value.is_some() || matches!(levels, Levels::Nominal { .. }));
                around.map(|ends| only(ends.2)).or(is_expected.then_some(0..0))
            }
        };
        has.map_or(Reading::Unseen, Reading::Has)
    }

    /// Adds a cell to its row, and returns whether it counts as `?`.
    pub(super) fn add(
        &mut self,
        reading: Reading,
        text: &str,
        options: &TableReader,
        row: &mut Row,
    ) -> bool {
        let (start, is_value) = (self.attributes.start, options.is_value());
        match reading {
            Reading::Has(range) => row.present.extend(range.map(|place| start + place)),
            Reading::Unknown if is_value && self.column.unknown => {
                return {
                    row.present.insert(self.attributes.end - 1);
                    true
                };
            }
            Reading::Blank if !options.negated => {}
            Reading::Unknown | Reading::Blank => {
                row.unknown.extend(self.attributes.clone());
                return matches!(reading, Reading::Unknown) || !is_value;
            }
            Reading::Unseen => self.unseen.get_or_insert_with(|| (0, row.line, text.into())).0 += 1,
        }
        false
    }

    /// A warning about the cells that had no attribute.
    pub(super) fn warning(&self) -> Option<String> {
        let (cells, line, text) = self.unseen.as_ref()?;
        let (name, text) = (excerpt(&self.column.name), excerpt(text));
        Some(format!(
            "the column {name} has values that the rules were not learned with, which give no attribute (cells: {cells}, the first {text} on line {line})"
        ))
    }
}

/// Makes the rows of a sheet by the draft's scaling.
pub(super) fn apply(options: &TableReader, sheet: &Sheet, draft: &mut Draft) -> Result<()> {
    let mut scalers;
    (scalers, draft.names) = Scaler::all(&draft.scaling.columns, options, sheet);
    check_size(sheet.lines.len(), draft.names.len())?;
    let options = &TableReader { negated: draft.add_needed(options), ..options.clone() };
    let read = |scaler: &Scaler| {
        sheet.columns[scaler.place].values.iter().map(|text| scaler.read(text, &[])).collect_vec()
    };
    let readings = scalers.iter().map(read).collect_vec();
    for (place, &line) in sheet.lines.iter().enumerate() {
        let name = sheet
            .has_row_names
            .then(|| sheet.columns[0].text(place).to_owned())
            .filter(|it| !it.is_empty());
        let mut row = Row { line, ..Row::new(name, VarSet::empty(draft.names.len()), Vec::new()) };
        for (scaler, readings) in scalers.iter_mut().zip(&readings) {
            let column = &sheet.columns[scaler.place];
            if scaler.add(
                readings[column.cells[place] as usize].clone(),
                column.text(place),
                options,
                &mut row,
            ) {
                draft.unknown_cells.push(line);
            }
        }
        draft.rows.push(row);
    }
    draft.warnings.extend(scalers.iter().filter_map(Scaler::warning).unique());
    Ok(())
}
