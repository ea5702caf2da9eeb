//! Whether the first row can be trusted to name the columns.

use itertools::Itertools;

use super::rows::spoils;
use crate::table::TableReader;
use crate::table::column::Column;
use crate::table::value::{TRUTHS, number};
use crate::{Error, Record, Result};

/// Refuses to take `first` for the header if that is in doubt.
pub(crate) fn check_header(
    first: &Record,
    names: &[&str],
    below: &[Record],
    columns: &[Column],
) -> Result<()> {
    if looks_like_data(names, columns) {
        let other = match columns.len() {
            2 => ", or use --input-format pairs",
            3 => ", or use --input-format triples for a graph with tabs",
            _ => "",
        };
        return Err(Error::at(
            first.line,
            format!(
                "this row looks like those below it; say with --header yes|no whether it names the columns{other}"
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
            "this row looks like the header, or like units; remove it or line {} above it, or use --header yes",
            first.line
        );
        return Err(Error::at(below[0].line, cause));
    }
    if let Some(place) = names.iter().skip(1).position(|name| name.is_empty()) {
        let cause = format!(
            "this row does not name column {}; give it a name, remove the row if it is a title, or use --header yes",
            place + 2
        );
        return Err(Error::at(first.line, cause));
    }
    Ok(())
}

/// Whether most columns that tell anything would take the first row's cell as one of their own.
fn looks_like_data(first: &[&str], columns: &[Column]) -> bool {
    if first[0].is_empty() && !columns[0].is_truth() {
        return false;
    }
    let vote = |(&cell, column): (&&str, &Column)| {
        if column.cells.is_empty() {
            None
        } else if column.has(cell) {
            Some(true)
        } else if column.is_truth() {
            Some(column.known().next().is_some() && are_one_pair(column.known().chain([cell])))
        } else if let Some(notation) = column.notation() {
            Some(notation.read(cell).is_some())
        } else {
            (5 * column.values.len() < 4 * column.cells.len()).then_some(false)
        }
    };
    let (alike, unlike): (Vec<bool>, Vec<bool>) =
        first.iter().zip(columns).filter_map(vote).partition(|&alike| alike);
    !alike.is_empty() && alike.len() >= unlike.len()
}

/// Whether `values` are a word for yes and the word for no that goes with it.
fn are_one_pair<'a>(values: impl Iterator<Item = &'a str>) -> bool {
    let words = values.filter(|value| !["", "?"].contains(value)).map(str::to_lowercase);
    let (words, [(crosses, blanks), (yes, no)]) = (words.collect_vec(), TRUTHS);
    let mut pairs = crosses.iter().cartesian_product(blanks).chain(yes.iter().zip(no));
    pairs.any(|(yes, no)| words.iter().all(|word| word == yes || word == no))
}

/// Whether the first row spoils every column of numbers or of yes and no, and those are several.
fn starts_with_header(columns: &[Column]) -> bool {
    let telling = columns.iter().filter(|column| column.cells.len() > 2);
    let spoiled = telling.filter_map(|column| spoils(column, 0)).collect_vec();
    spoiled.len() > 1 && spoiled.iter().all(|&spoils| spoils)
}

/// Whether the first of some pairs, which are at `places` in their records, is a header.
pub(crate) fn pairs_have_header(
    records: &[Record],
    places: [usize; 2],
    options: &TableReader,
) -> Result<bool> {
    let (Some((first, below)), [object, item]) = (records.split_first(), places) else {
        return Ok(false);
    };
    let is_numbered = |record: &Record| number(&record.cells[object]).is_some();
    let is_titled = first.cells[object].eq_ignore_ascii_case("object")
        && first.cells[item].eq_ignore_ascii_case("attribute");
    if is_titled || (below.len() > 1 && !is_numbered(first) && below.iter().all(is_numbered)) {
        return Ok(true);
    }
    let recurs =
        |place: usize| below.iter().any(|record| record.cells[place] == first.cells[place]);
    let is_known = options.known.iter().any(|name| *name == first.cells[item]);
    if recurs(object) || recurs(item) || is_known || is_numbered(first) {
        return Ok(false);
    }
    Err(Error::at(
        first.line,
        "the words of this line occur nowhere else; say with --header yes|no whether it names the columns",
    ))
}
