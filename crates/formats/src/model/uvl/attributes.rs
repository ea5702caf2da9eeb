//! A feature's attributes, `{price 5, constraint a => b}`. Only their constraints matter.

use super::tokens::{Cursor, Token};
use crate::Result;

/// The constraints in what is left of a feature's line.
pub(super) fn constraints<'t, 'a>(cursor: Cursor<'t, 'a>) -> Result<Vec<&'t [Token<'a>]>> {
    let Some(attributes) = list(cursor.rest, "{") else {
        return cursor
            .end("attributes in braces, or double quotes around the whole name")
            .map(|()| Vec::new());
    };
    let mut found = Vec::new();
    for attribute in attributes {
        let mut cursor = Cursor::new(attribute);
        if cursor.eat("constraint") {
            found.push(
                Some(cursor.rest)
                    .filter(|it| !it.is_empty())
                    .ok_or_else(|| cursor.expected("a constraint"))?,
            );
        } else if cursor.eat("constraints") {
            found.extend(
                list(cursor.rest, "[").ok_or_else(|| cursor.expected("a list in `[` and `]`"))?,
            );
        } else {
            cursor.name()?;
            // After a forgotten comma, a constraint would pass for part of a value.
            let is_nested = list(cursor.rest, "{").or_else(|| list(cursor.rest, "[")).is_some();
            while !is_nested && !cursor.rest.is_empty() {
                if matches!(cursor.peek(), "constraint" | "constraints") {
                    return Err(cursor.expected("a comma"));
                }
                cursor.advance();
            }
        }
    }
    Ok(found)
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
