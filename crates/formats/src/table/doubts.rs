//! Doubts about a spreadsheet that can be read, but may not mean what it says.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::column::{Column, number, spoils};
use crate::error::excerpt;

/// A column of categories with more values than this gets a warning.
const MANY_VALUES: usize = 12;
/// So does one with this many if they are nearly all distinct.
const SOME_VALUES: usize = 5;
/// Among fewer rows, none stands out.
const SOME_ROWS: usize = 5;

/// `lines` holds the line of each row.
pub(super) fn about_column(
    column: &Column,
    name: &str,
    has_chosen_scale: bool,
    lines: &[usize],
) -> impl Iterator<Item = String> {
    let (name, values, truths) = (excerpt(name), column.known().count(), column.truths());
    let line_of = |text: &str| column.place_of(text).map(|value| lines[column.first_row(value)]);
    let is_guessed = !has_chosen_scale && truths.is_none();
    let is_many = values > MANY_VALUES || (values >= SOME_VALUES && column.is_nearly_distinct());
    let many = (is_guessed && is_many).then(|| {
        format!("the column {name} has {values} values, and each becomes an attribute; see --scale and --ignore")
    });
    let twins = is_guessed.then(|| look_alike(column)).flatten().and_then(|(first, second)| {
        Some(format!(
            "the column {name} has {} on line {} and {} on line {}, which are two attributes; spell them alike, or use --scale COLUMN=nominal",
            excerpt(first),
            line_of(first)?,
            excerpt(second),
            line_of(second)?
        ))
    });
    // Beside a word for no, an empty cell may well mean "not known".
    let empty = line_of("").filter(|_| !column.is_crosses()).map(|line| {
        format!("the column {name} has empty cells, as on line {line}, which give no attribute")
    });
    [many, twins, empty].into_iter().flatten()
}

/// Two values that are one number, or differ only in case, spaces, encoding or a final period.
fn look_alike(column: &Column) -> Option<(&str, &str)> {
    let mut seen = FxHashMap::default();
    column.known().find_map(|value| {
        let letters = value.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
        let plain: String = letters.collect();
        let key = number(&plain).map_or(plain.trim_end_matches('.').into(), |n| n.to_string());
        Some((seen.insert(key, value)?, value))
    })
}

/// Finds a first or last row that alone spoils most columns of numbers or of yes and no.
pub(super) fn about_rows(columns: &[&Column], lines: &[usize]) -> Vec<String> {
    if lines.len() < SOME_ROWS {
        return Vec::new();
    }
    let stands_out = |row: usize| {
        let spoiled = columns.iter().filter_map(|column| spoils(column, row)).collect_vec();
        2 * spoiled.iter().filter(|&&spoils| spoils).count() >= spoiled.len().max(1)
    };
    [(0, "a second header"), (lines.len() - 1, "a total")]
        .into_iter()
        .filter(|&(row, _)| stands_out(row))
        .map(|(row, kind)| {
            format!("line {} is unlike the other rows; if it is {kind}, remove it", lines[row])
        })
        .collect()
}
