//! Whether the first row of a spreadsheet can be trusted to name the columns.

use itertools::Itertools;

use super::column::{Column, are_one_kind_of_truth, number, spoils};
use crate::{Error, Record, Result};

/// Refuses to take `first` for the header if that is in doubt.
pub(super) fn check_header(
    first: &Record,
    names: &[&str],
    below: &[Record],
    columns: &[Column],
) -> Result<()> {
    if looks_like_data(names, columns) {
        let pairs = if columns.len() == 2 { ", or use --input-format pairs" } else { "" };
        return Err(Error::at(
            first.line,
            format!(
                "this row looks like those below it; say with --header yes|no whether it names the columns{pairs}"
            ),
        ));
    }
    if let Some(again) = below.iter().find(|row| row.cells == first.cells) {
        return Err(Error::at(
            again.line,
            "this row repeats the header; remove it, or use --header yes",
        ));
    }
    if starts_with_header(columns) {
        let cause = format!(
            "this row looks like the header; remove line {} above it, or use --header yes",
            first.line
        );
        return Err(Error::at(below[0].line, cause));
    }
    Ok(())
}

/// Whether most columns that tell anything would take the first row's cell as one of their own.
fn looks_like_data(first: &[&str], columns: &[Column]) -> bool {
    if first[0].is_empty() && columns[0].truths().is_none() {
        return false;
    }
    let vote = |(cell, column): (&&str, &Column)| {
        let with_cell = column.values.iter().map(String::as_str).chain([*cell]);
        if column.cells.is_empty() {
            None
        } else if column.values.iter().any(|value| value == cell) {
            Some(true)
        } else if column.truths().is_some() {
            Some(column.known().next().is_some() && are_one_kind_of_truth(with_cell))
        } else if column.is_numeric() {
            Some(number(cell).is_some())
        } else {
            (!column.is_names()).then_some(false)
        }
    };
    let (alike, unlike): (Vec<bool>, Vec<bool>) =
        first.iter().zip(columns).filter_map(vote).partition(|&alike| alike);
    !alike.is_empty() && alike.len() >= unlike.len()
}

/// Whether the first row spoils every column of numbers or of yes and no, and those are several.
fn starts_with_header(columns: &[Column]) -> bool {
    let telling = columns.iter().filter(|column| column.cells.len() > 2);
    let spoiled = telling.filter_map(|column| spoils(column, 0)).collect_vec();
    spoiled.len() > 1 && spoiled.iter().all(|&spoils| spoils)
}
