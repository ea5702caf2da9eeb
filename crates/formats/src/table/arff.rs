//! Weka's ARFF as the records of a spreadsheet.

use itertools::Itertools;

use super::column::MANY_VALUES;
use super::value::{fold, number};
use crate::error::excerpt;
use crate::{Error, Record, Result, Source, limits};

pub(super) struct Arff {
    /// A header, and each row as often as its weight says.
    pub(super) records: Vec<Record>,
    /// Whether the first attribute is text, as names of rows are.
    pub(super) has_names: bool,
    /// The attributes that list so many values, or such alike ones, that they would not be read as those.
    pub(super) nominal: Vec<String>,
}

struct Attribute {
    name: String,
    /// The value that a sparse row leaves out.
    usual: String,
}

pub(super) fn read(source: &Source) -> Result<Arff> {
    let mut arff = Arff { records: Vec::new(), has_names: false, nominal: Vec::new() };
    let (mut attributes, mut repeated) = (Vec::new(), 0usize);
    for (line, text) in source.lines().filter(|(_, text)| !text.starts_with('%')) {
        source.check_intact(line, text)?;
        let fail = |cause: &str| Error::at(line, format!("{cause}, found {}", excerpt(text)));
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if !arff.records.is_empty() {
            let expected = || {
                if text.starts_with('{') {
                    fail("expected a sparse row such as {0 yes, 3 no}")
                } else {
                    fail(&format!("expected {} values", attributes.len()))
                }
            };
            let (cells, rest) = row(text, &attributes).ok_or_else(expected)?;
            let weight = weight(rest).ok_or_else(|| {
                fail("expected a whole weight such as {3}, which counts as so many rows")
            })?;
            repeated = repeated.saturating_add(weight.saturating_sub(1));
            if repeated > limits::REPEATED_ROWS {
                let limit = limits::REPEATED_ROWS;
                return Err(Error::at(
                    line,
                    format!("the weights add more than the limit of {limit} rows"),
                ));
            } else if (arff.records.len() + weight) * attributes.len() > limits::LITERALS {
                return Err(Error::at(
                    line,
                    format!("more than the limit of {} values", limits::LITERALS),
                ));
            }
            arff.records.extend(std::iter::repeat_n(Record { line, cells: cells.into() }, weight));
        } else if keyword.eq_ignore_ascii_case("@attribute") {
            let (name, kind) = word(rest.trim(), |c| c.is_whitespace() || c == '{')
                .ok_or_else(|| fail("expected a name"))?;
            if kind.eq_ignore_ascii_case("relational") {
                return Err(fail("expected an attribute that is not relational"));
            }
            arff.has_names |= attributes.is_empty() && kind.eq_ignore_ascii_case("string");
            let values = values(kind);
            if values.len() > MANY_VALUES || !values.iter().map(|value| fold(value)).all_unique() {
                arff.nominal.push(name.clone());
            }
            attributes
                .push(Attribute { name, usual: values.into_iter().next().unwrap_or("0".into()) });
        } else if keyword.eq_ignore_ascii_case("@data") && !attributes.is_empty() {
            let cells = attributes.iter().map(|attribute| &attribute.name).collect();
            arff.records.push(Record { line, cells });
        } else if !keyword.eq_ignore_ascii_case("@relation") {
            return Err(fail("expected `@relation`, `@attribute` or, after those, `@data`"));
        }
    }
    if arff.records.is_empty() { Err(Error::new("there is no `@data`")) } else { Ok(arff) }
}

/// The values that an attribute's type lists.
fn values(kind: &str) -> Vec<String> {
    let (mut values, mut list) = (Vec::new(), kind.strip_prefix('{'));
    while let Some((value, rest)) =
        list.and_then(|list| word(list.trim(), |c| c == ',' || c == '}'))
    {
        values.push(value);
        list = rest.strip_prefix(',');
    }
    values
}

/// The weight in what follows a row's values.
fn weight(rest: &str) -> Option<usize> {
    let rest = rest.split('%').next()?.trim_matches([',', ' ', '\t']);
    if rest.is_empty() {
        return Some(1);
    }
    let weight = number(rest.strip_prefix('{')?.strip_suffix('}')?.trim())?;
    (weight >= 0.0 && weight.fract() == 0.0).then_some(weight as usize)
}

/// A row's cells, and what follows them.
fn row<'a>(text: &'a str, attributes: &[Attribute]) -> Option<(Vec<String>, &'a str)> {
    let sparse = text.strip_prefix('{');
    let mut cells = attributes.iter().map(|attribute| attribute.usual.clone()).collect_vec();
    let (mut rest, mut given) = (sparse.unwrap_or(text).trim_start(), 0);
    while !rest.is_empty() && !rest.starts_with(['{', '}', '%']) {
        let mut place = given;
        if sparse.is_some() {
            let (index, after) = word(rest, char::is_whitespace)?;
            (place, rest) = (index.parse().ok()?, after);
        }
        (*cells.get_mut(place)?, rest) = word(rest, |c| matches!(c, ',' | '\t' | '}' | '%'))?;
        (rest, given) = (rest.strip_prefix(',').unwrap_or(rest).trim_start(), given + 1);
    }
    let rest = if sparse.is_some() { rest.strip_prefix('}')? } else { rest };
    (sparse.is_some() || given == cells.len()).then_some((cells, rest))
}

/// The value at the start of `text`, which is quoted or runs up to an `end`, and the rest.
fn word(text: &str, end: impl Fn(char) -> bool) -> Option<(String, &str)> {
    let mut characters = text.chars();
    let Some(quote) = characters.next().filter(|first| matches!(first, '\'' | '"')) else {
        let (word, rest) = text.split_at(text.find(end).unwrap_or(text.len()));
        return Some((word.trim().into(), rest.trim_start())).filter(|_| !text.is_empty());
    };
    let mut word = String::new();
    loop {
        match characters.next()? {
            '\\' => word.push(characters.next()?),
            last if last == quote => return Some((word, characters.as_str().trim_start())),
            other => word.push(other),
        }
    }
}
