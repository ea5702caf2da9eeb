//! Cells that can be read in two ways.

use crate::error::excerpt;
use crate::table::column::Column;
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

/// Whether a column's commas may as well be decimal ones as stand between thousands.
pub(crate) fn is_unclear(column: &Column) -> bool {
    column.known().any(|text| text.contains(','))
        && [Notation::Point, Notation::Comma]
            .iter()
            .all(|notation| column.known().all(|text| notation.read(text).is_some()))
}

/// The notation of a column that must hold numbers. `lines` holds the line of each row.
pub(crate) fn check_numbers(column: &Column, name: &str, lines: &[usize]) -> Result<Notation> {
    let (name, choice) = (excerpt(name), excerpt(&format!("{name}=nominal")));
    if let Some(value) = column.known_values().find(|value| value.text.contains(','))
        && is_unclear(column)
    {
        let cause = format!(
            "in the column {name}, the comma of {} may be a decimal one or stand before thousands; write numbers as in 1234.5, or use --scale {choice}",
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
            "the column {name} needs numbers such as 1.5, not {}; correct it, list it under --missing, or use --scale {choice}",
            excerpt(&odd.text)
        );
        Error::at(lines[odd.first_row], cause)
    })
}
