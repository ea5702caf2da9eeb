//! Cells that can be read in two ways.

use rustc_hash::FxHashMap;

use crate::error::excerpt;
use crate::table::categories::{Categories, Found};
use crate::table::column::{Column, Value};
use crate::table::value::Notation;
use crate::{Error, Result};

/// The error for two spellings that may be one value or two. Without a column, they are items.
pub(crate) fn one_value_or_two(column: Option<&str>, one: &str, other: &str) -> Error {
    let choice = excerpt(&format!("{}=nominal", column.unwrap_or("*")));
    Error::new(format!(
        "{} may or may not be {}; spell them alike, or keep them apart with --scale {choice}",
        excerpt(one),
        excerpt(other)
    ))
}

/// A note if two of a column's values have become one of `names`.
pub(crate) fn note_on_spellings(column: &Column, names: &[String]) -> Option<String> {
    let categories = Categories::new(names, column.notation());
    let mut first_spellings = FxHashMap::default();
    column.known().find_map(|text| {
        let Found::At(place) = categories.find(text) else { return None };
        let (one, other) = (excerpt(first_spellings.insert(place, text)?), excerpt(text));
        let choice = excerpt(&format!("{}=nominal", column.name.as_deref().unwrap_or("*")));
        Some(format!("{one} and {other} are read as one value; --scale {choice} keeps them apart"))
    })
}

/// A number of the column whose comma or point may as well be a decimal one as stand before thousands.
fn unclear_number(column: &Column) -> Option<&Value> {
    let has_mark = |value: &&Value| {
        value.text.contains(',') || (column.points_may_group && value.text.contains('.'))
    };
    let reads_all = |notation: Notation| column.known().all(|text| notation.read(text).is_some());
    column
        .known_values()
        .find(has_mark)
        .filter(|_| reads_all(Notation::Point) && reads_all(Notation::Comma))
}

pub(crate) fn is_unclear(column: &Column) -> bool {
    unclear_number(column).is_some()
}

/// The notation of a column that must hold numbers. `lines` holds the line of each row.
pub(crate) fn check_numbers(column: &Column, name: &str, lines: &[usize]) -> Result<Notation> {
    let (name, choice) = (excerpt(name), excerpt(&format!("{name}=nominal")));
    if let Some(value) = unclear_number(column) {
        let cause = format!(
            "in the column {name}, {} may be a fraction or have thousands; write numbers as in 1234.5 and with no semicolons between cells, or use --scale {choice}",
            excerpt(&value.text)
        );
        return Err(Error::at(lines[value.first_row], cause));
    }
    column.notation().ok_or_else(|| {
        let others = [Notation::Point, Notation::Comma].map(|notation| {
            column.known_values().filter(move |value| notation.read(&value.text).is_none())
        });
        let fewest = others.into_iter().min_by_key(|others| others.clone().count());
        let odd = fewest.and_then(|mut others| others.next()).unwrap_or(&column.values[0]);
        let cause = format!(
            "the column {name} needs numbers such as 1.5, not {}; correct it, or use --missing, --ignore or --scale {choice}",
            excerpt(&odd.text)
        );
        Error::at(lines[odd.first_row], cause)
    })
}
