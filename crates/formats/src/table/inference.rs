//! Scaling a new table for earlier rules. Without a saved scaling, a name such as `age>=18` tells
//! its column and its test.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::categories::{Categories, Found};
use super::choice::Choice;
use super::scaling::{Levels, ScaledColumn};
use super::sheet::Sheet;
use super::value::{Notation, UNKNOWN};
use super::{Scale, TableReader};
use crate::error::{excerpt, some_of};
use crate::{Error, Result};

/// The saved columns that the sheet has. It must have those that the rules mention.
pub(super) fn present_columns(
    saved: &[ScaledColumn],
    options: &TableReader,
    sheet: &Sheet,
) -> Result<Vec<ScaledColumn>> {
    let needed = options.needed_attributes();
    let (present, lacking): (Vec<_>, Vec<_>) =
        saved.iter().cloned().partition(|column| sheet.find(&column.name).is_some());
    match lacking.iter().find(|column| column.has_any_of(&needed)) {
        Some(ScaledColumn { name, .. }) => Err(Error::new(format!(
            "the rules need a column {}{}",
            excerpt(name),
            sheet.names.suggestion(name)
        ))),
        None => Ok(present),
    }
}

/// The attributes that the rules mention. All categories of a column stand together, with any others
/// that their file lists.
pub(super) fn columns(
    options: &TableReader,
    sheet: &Sheet,
    scales: &[Vec<Choice>],
    notes: &mut Vec<String>,
) -> Vec<ScaledColumn> {
    let mut columns: Vec<ScaledColumn> = Vec::new();
    let mut seen = FxHashSet::default();
    for (place, name) in options.needed.iter().chain(&options.known).enumerate() {
        let readings = [&**name, plain(name)].into_iter().take_while(|name| !seen.contains(*name));
        let Some(new) = readings.filter_map(|name| infer(name, sheet, scales, options)).next()
        else {
            continue;
        };
        seen.extend(new.attributes());
        let same =
            columns.iter_mut().find(|old| old.name == new.name && old.categories().is_some());
        match (same, new.categories()) {
            (
                Some(ScaledColumn { levels: Levels::Nominal { values }, unknown, .. }),
                Some(more),
            ) => {
                values.extend(more.iter().cloned());
                *unknown |= new.unknown;
            }
            _ if place < options.needed.len() => columns.push(new),
            _ => {}
        }
    }
    let absent = columns.iter().flat_map(|column| absent(column, sheet)).collect_vec();
    if !absent.is_empty() && !sheet.is_head {
        let values = some_of("value", &absent.iter().map(String::as_str).collect_vec());
        notes.push(format!("no row has {values} of the rules"));
    }
    columns
}

/// The attributes of a column's categories that no row has.
fn absent(column: &ScaledColumn, sheet: &Sheet) -> Vec<String> {
    let (Some(values), Some(place)) = (column.categories(), sheet.find(&column.name)) else {
        return Vec::new();
    };
    let cells = &sheet.columns[place];
    let (categories, mut is_absent) =
        (Categories::new(values, cells.notation()), vec![true; values.len()]);
    for value in &cells.values {
        if let Found::At(place) = categories.find(&value.text) {
            is_absent[place] = false;
        }
    }
    let attributes = column.attributes().into_iter().zip(is_absent);
    attributes.filter_map(|(name, is_absent)| is_absent.then_some(name)).collect()
}

/// `columns`, and those attributes of `mentioned` that they lack.
pub(super) fn join(
    mut columns: Vec<ScaledColumn>,
    mentioned: Vec<ScaledColumn>,
) -> Vec<ScaledColumn> {
    if mentioned.is_empty() {
        return columns;
    }
    let known: FxHashSet<String> = columns.iter().flat_map(ScaledColumn::attributes).collect();
    for mut column in mentioned {
        let is_new = |value: &str| !known.contains(&format!("{}={value}", column.name));
        column.unknown &= is_new(UNKNOWN);
        if let Levels::Nominal { values } = &mut column.levels {
            values.retain(|value| is_new(value));
        }
        if column.attributes().iter().any(|name| !known.contains(name)) {
            columns.push(column);
        }
    }
    columns
}

pub(super) fn plain(name: &str) -> &str {
    name.strip_prefix("not ").unwrap_or(name)
}

/// The column and the test that an attribute's name stands for.
fn infer(
    attribute: &str,
    sheet: &Sheet,
    scales: &[Vec<Choice>],
    options: &TableReader,
) -> Option<ScaledColumn> {
    let scale_of = |place: usize| scales[place].last().map(|choice| &choice.scale);
    let as_truth = |place: usize| {
        let is_count = scale_of(place) == Some(&Scale::Count);
        let levels = if is_count { Levels::Count } else { sheet.truth_levels(place, options) };
        ScaledColumn { name: attribute.into(), levels, unknown: false }
    };
    let column = |name: &str, levels| {
        sheet.find(name).map(|_| ScaledColumn { name: name.into(), levels, unknown: false })
    };
    let numeral = |text: &str| Notation::Plain.read(text).map(|_| text.to_owned());
    let test = |(at, _): (usize, &str)| {
        let (name, rest) = attribute.split_at(at);
        if let Some(low) = rest.strip_prefix(">=") {
            return match scale_of(sheet.find(name)?) {
                Some(Scale::Order(values)) => {
                    column(name, Levels::Order { values: values.clone() })
                }
                _ => column(name, Levels::Cuts { ranges: vec![[Some(numeral(low)?), None]] }),
            };
        } else if let Some(high) = rest.strip_prefix('<') {
            let between =
                name.split_once("<=").and_then(|(low, name)| Some((Some(numeral(low)?), name)));
            let (low, name) = between.unwrap_or((None, name));
            return column(name, Levels::Cuts { ranges: vec![[low, Some(numeral(high)?)]] });
        }
        let value = rest.strip_prefix('=')?;
        let cells = &sheet.columns[sheet.find(name)?];
        match value.split("..").map(numeral).collect_array() {
            Some([Some(low), Some(high)]) if !cells.has(value) => {
                column(name, Levels::Bins { ranges: vec![[low, high]] })
            }
            _ if value == UNKNOWN => column(name, Levels::Nominal { values: Vec::new() })
                .map(|column| ScaledColumn { unknown: true, ..column }),
            _ => column(name, Levels::Nominal { values: vec![value.into()] }),
        }
    };
    let exact = sheet.names.get(attribute).map(as_truth);
    exact
        .or_else(|| attribute.match_indices(['=', '<', '>']).find_map(test))
        .or_else(|| sheet.find(attribute).map(as_truth))
}
