//! Scaling a new table for earlier rules. Without a saved scaling, a name such as `age>=18` tells
//! its column and its test.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::column::{UNKNOWN, number};
use super::scaling::{Levels, ScaledColumn};
use super::sheet::Sheet;
use super::{Scale, ScaleChoice, TableReader};
use crate::error::excerpt;
use crate::{Error, Result};

/// The saved columns that the sheet has. It must have those that the rules mention.
pub(super) fn present_columns(
    saved: &[ScaledColumn],
    options: &TableReader,
    sheet: &Sheet,
) -> Result<Vec<ScaledColumn>> {
    let needed: FxHashSet<&str> =
        options.needed.iter().flat_map(|name| [&**name, plain(name)]).collect();
    let (present, lacking): (Vec<_>, Vec<_>) =
        saved.iter().cloned().partition(|it| sheet.names.get(&it.name).is_some());
    match lacking
        .iter()
        .find(|column| column.attributes().iter().any(|name| needed.contains(&**name)))
    {
        Some(ScaledColumn { name, .. }) => Err(Error::new(format!(
            "the rules need a column {}{}",
            excerpt(name),
            sheet.names.suggestion(name)
        ))),
        None => Ok(present),
    }
}

/// `columns`, and the attributes that the rules mention beyond them.
pub(super) fn extend(
    mut columns: Vec<ScaledColumn>,
    options: &TableReader,
    sheet: &Sheet,
    warnings: &mut Vec<String>,
) -> Result<Vec<ScaledColumn>> {
    if options.needed.is_empty() {
        return Ok(columns);
    }
    let scales = options.chosen_scales(&sheet.names)?;
    let mut known: FxHashSet<String> = columns.iter().flat_map(ScaledColumn::attributes).collect();
    let mut absent = Vec::new();
    for name in &options.needed {
        let readings = [&**name, plain(name)].into_iter();
        let new =
            readings.take_while(|it| !known.contains(*it)).find_map(|it| infer(it, sheet, &scales));
        let Some(new) = new else { continue };
        if let Levels::Nominal { values } = &new.levels {
            let has = |value| {
                sheet
                    .names
                    .get(&new.name)
                    .is_some_and(|it| sheet.columns[it].place_of(value).is_some())
            };
            absent.extend(values.iter().any(|value| !has(value)).then_some(name));
        }
        known.extend(new.attributes());
        // One look-up serves all categories of a column.
        let same = columns
            .iter_mut()
            .find(|old| old.name == new.name && matches!(old.levels, Levels::Nominal { .. }));
        match (same, &new.levels) {
            (
                Some(ScaledColumn { levels: Levels::Nominal { values }, unknown, .. }),
                Levels::Nominal { values: more },
            ) => {
                values.extend(more.iter().cloned());
                *unknown |= new.unknown;
            }
            _ => columns.push(new),
        }
    }
    if let [first, others @ ..] = &absent[..] {
        let more = if others.is_empty() {
            String::new()
        } else {
            format!(" or {} other values that the rules mention", others.len())
        };
        warnings.push(format!("no row has {}{more}", excerpt(plain(first))));
    }
    Ok(columns)
}

fn plain(name: &str) -> &str {
    name.strip_prefix("not ").unwrap_or(name)
}

/// The column and the test that an attribute's name stands for.
fn infer(attribute: &str, sheet: &Sheet, scales: &[Option<ScaleChoice>]) -> Option<ScaledColumn> {
    let column = |name: &str, levels| {
        sheet.names.get(name).map(|_| ScaledColumn { name: name.into(), levels, unknown: false })
    };
    if let Some(place) = sheet.names.get(attribute) {
        let is_count = scales[place] == Some(Scale::Count.into());
        return column(
            attribute,
            if is_count { Levels::Count } else { sheet.columns[place].truth_levels() },
        );
    }
    let numeral = |text: &str| number(text).map(|_| text.to_owned());
    let test = |(at, _): (usize, &str)| {
        let (name, rest) = attribute.split_at(at);
        if let Some(low) = rest.strip_prefix(">=") {
            return match &scales[sheet.names.get(name)?] {
                Some(ScaleChoice::Order(values)) => {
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
        let is_literal = sheet.columns[sheet.names.get(name)?].place_of(value).is_some();
        match value.split("..").map(numeral).collect_array() {
            Some([Some(low), Some(high)]) if !is_literal => {
                column(name, Levels::Bins { ranges: vec![[low, high]] })
            }
            _ if value == UNKNOWN => column(name, Levels::Nominal { values: Vec::new() })
                .map(|it| ScaledColumn { unknown: true, ..it }),
            _ => column(name, Levels::Nominal { values: vec![value.into()] }),
        }
    };
    attribute.match_indices(['=', '<', '>']).find_map(test)
}
