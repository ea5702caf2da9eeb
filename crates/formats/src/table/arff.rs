//! Weka's ARFF as the records of a spreadsheet.

use itertools::Itertools;

use crate::error::excerpt;
use crate::{Error, Record, Result, Source, limits};

/// A header and the rows, and whether the first attribute is text, as names of rows are.
pub(super) fn records(source: &Source) -> Result<(Vec<Record>, bool)> {
    // For each attribute, its name and the value that a sparse row leaves out.
    let (mut attributes, mut records, mut has_names) =
        (Vec::<(String, String)>::new(), Vec::<Record>::new(), false);
    for (line, text) in source.lines().filter(|(_, text)| !text.starts_with('%')) {
        source.check_intact(line, text)?;
        let fail = |cause: &str| Error::at(line, format!("{cause}, found {}", excerpt(text)));
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if !records.is_empty() {
            let cells = row(text, &attributes)
                .ok_or_else(|| fail(&format!("expected {} values", attributes.len())))?;
            if records.len() * attributes.len() > limits::LITERALS {
                return Err(Error::at(
                    line,
                    format!("more than the limit of {} values", limits::LITERALS),
                ));
            }
            records.push(Record { line, cells: cells.into() });
        } else if keyword.eq_ignore_ascii_case("@attribute") {
            let (name, kind) = word(rest.trim(), |c| c.is_whitespace() || c == '{')
                .ok_or_else(|| fail("expected a name"))?;
            if kind.eq_ignore_ascii_case("relational") {
                return Err(fail("expected an attribute that is not relational"));
            }
            has_names |= attributes.is_empty() && kind.eq_ignore_ascii_case("string");
            let first =
                kind.strip_prefix('{').and_then(|list| word(list.trim(), |c| c == ',' || c == '}'));
            attributes.push((name, first.map_or("0".into(), |(value, _)| value)));
        } else if keyword.eq_ignore_ascii_case("@data") && !attributes.is_empty() {
            records.push(Record { line, cells: attributes.iter().map(|(name, _)| name).collect() });
        } else if !keyword.eq_ignore_ascii_case("@relation") {
            return Err(fail("expected `@relation`, `@attribute` or, after those, `@data`"));
        }
    }
    if records.is_empty() {
        Err(Error::new("there is no `@data`"))
    } else {
        Ok((records, has_names))
    }
}

fn row(text: &str, attributes: &[(String, String)]) -> Option<Vec<String>> {
    let sparse = text.strip_prefix('{');
    let mut cells = attributes.iter().map(|(_, usual)| usual.clone()).collect_vec();
    let (mut rest, mut given) = (sparse.unwrap_or(text).trim_start(), 0);
    // A weight in braces may follow.
    while !rest.is_empty() && !rest.starts_with(['{', '}', '%']) {
        let mut place = given;
        if sparse.is_some() {
            let (index, after) = word(rest, char::is_whitespace)?;
            (place, rest) = (index.parse().ok()?, after);
        }
        (*cells.get_mut(place)?, rest) = word(rest, |c| matches!(c, ',' | '\t' | '}' | '%'))?;
        (rest, given) = (rest.strip_prefix(',').unwrap_or(rest).trim_start(), given + 1);
    }
    (sparse.is_some() || given == cells.len()).then_some(cells)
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
