//! A feature's attributes, `{abstract, price 5, constraint a => b}`.

use super::tokens::{Cursor, Token};
use crate::{Error, Result};

const KEYWORDS: [&str; 2] = ["constraint", "constraints"];

/// Those that say something about products.
#[derive(Default)]
pub(super) struct Attributes<'t, 'a> {
    pub(super) is_abstract: bool,
    pub(super) constraints: Vec<&'t [Token<'a>]>,
}

/// Reads what is left of a feature's line.
pub(super) fn read<'t, 'a>(cursor: Cursor<'t, 'a>) -> Result<Attributes<'t, 'a>> {
    let mut found = Attributes::default();
    let Some(attributes) = list(cursor.rest, "{") else {
        cursor.end("attributes in braces, or double quotes around the whole name")?;
        return Ok(found);
    };
    for attribute in attributes {
        let mut cursor = Cursor::new(attribute);
        if cursor.eat("constraint") {
            if cursor.rest.is_empty() {
                return Err(cursor.expected("a constraint"));
            }
            found.constraints.push(cursor.rest);
        } else if cursor.eat("constraints") {
            let missing = || cursor.expected("a list in `[` and `]`");
            found.constraints.extend(list(cursor.rest, "[").ok_or_else(missing)?);
        } else {
            let name = cursor.name()?;
            refuse_constraints(cursor)?;
            if name == ["abstract"] {
                found.is_abstract = truth(cursor)?;
            }
        }
    }
    Ok(found)
}

/// The value of an attribute that is true unless it says otherwise.
fn truth(value: Cursor<'_, '_>) -> Result<bool> {
    match value.peek().trim_matches('\'').to_lowercase().as_str() {
        "" | "true" if value.rest.len() <= 1 => Ok(true),
        "false" if value.rest.len() == 1 => Ok(false),
        _ => Err(value.expected("`true` or `false`")),
    }
}

/// A constraint within a value may be meant to hold, or be mere data.
fn refuse_constraints(mut value: Cursor<'_, '_>) -> Result<()> {
    let is_nested = list(value.rest, "{").or_else(|| list(value.rest, "[")).is_some();
    while !value.rest.is_empty() && !KEYWORDS.contains(&value.peek()) {
        value.advance();
    }
    if value.rest.is_empty() {
        Ok(())
    } else if is_nested {
        let cause = "this constraint is inside another attribute; move it under `constraints`, or put quotes round the word if it is only data";
        Err(Error::at(value.line(), cause))
    } else {
        Err(value.expected("a comma"))
    }
}

/// The items between commas, if all of `tokens` are within one bracket that starts with `open`.
fn list<'t, 'a>(tokens: &'t [Token<'a>], open: &str) -> Option<Vec<&'t [Token<'a>]>> {
    let [first, inner @ .., _] = tokens else { return None };
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (place, token) in inner.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            "," if depth == 0 => {
                items.push(&inner[std::mem::replace(&mut start, place + 1)..place]);
            }
            _ => {}
        }
    }
    items.push(&inner[start..]);
    items.retain(|item| !item.is_empty());
    (first.text == open).then_some(items)
}
