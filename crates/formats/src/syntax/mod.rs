//! The text syntax of names and rules: `a, "b, c" -> d`. A quoted name is a JSON string.

mod line;

use std::borrow::Cow;

pub(crate) use line::{ARROWS, FALSE, IsKnown, Line, TRUE, has_operator};

use crate::error::{excerpt, is_unprintable, printable};
use crate::{Error, Result};

/// What ends a name that is not quoted.
const SEPARATORS: [&str; 5] = [",", "->", "→", "#", "\""];

/// Starts a line that stands for the conflicts among the names that follow.
pub(crate) const AT_MOST_ONE: &str = "at most one of";

/// Starts a line that says that the names that follow imply each other.
pub(crate) const ALL_OR_NONE: &str = "all or none of";

/// Stands before a name in CSV to negate it.
pub(crate) const NEGATION: &str = "¬";

/// A name as it is written in a rule.
pub(crate) fn quote(name: &str) -> Cow<'_, str> {
    if line::looks_like_notation(name) { quoted(name).into() } else { quote_if_needed(name) }
}

/// A name with only the quotes that hornpac's own notation needs.
pub(crate) fn quote_if_needed(name: &str) -> Cow<'_, str> {
    let plain = !name.is_empty()
        && name.trim() == name
        && !name.contains(is_unprintable)
        && !SEPARATORS.iter().any(|separator| name.contains(separator))
        && !matches!(name, "false" | "true" | "FALSE" | "TRUE");
    if plain { name.into() } else { quoted(name).into() }
}

pub(crate) fn quoted(name: &str) -> String {
    printable(&serde_json::Value::from(name).to_string()).into_owned()
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Name(String),
    Quoted(String),
    True,
    False,
    Comma,
    Arrow,
}

/// The tokens of a line, up to a `#` comment.
pub(crate) fn tokens(line: &str) -> Result<Vec<Token>> {
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() && !rest.starts_with('#') {
        let (token, length) = match SEPARATORS.iter().find(|&separator| rest.starts_with(separator))
        {
            Some(&",") => (Token::Comma, 1),
            Some(&"\"") => {
                let mut strings = serde_json::Deserializer::from_str(rest).into_iter();
                let Some(Ok(name)) = strings.next() else {
                    return Err(Error::new(format!(
                        "a quote is not closed, or has a bad escape: {}",
                        excerpt(rest)
                    )));
                };
                (Token::Quoted(name), strings.byte_offset())
            }
            Some(arrow) => (Token::Arrow, arrow.len()),
            None => {
                let ends_here =
                    |&(at, _): &(usize, char)| SEPARATORS.iter().any(|s| rest[at..].starts_with(s));
                let length = rest.char_indices().find(ends_here).map_or(rest.len(), |(at, _)| at);
                match rest[..length].trim_end() {
                    "true" => (Token::True, length),
                    "false" => (Token::False, length),
                    name => (Token::Name(name.into()), length),
                }
            }
        };
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// The names in a list of tokens.
pub(crate) fn names(tokens: &[Token]) -> Result<Vec<String>> {
    let name = |item: &[Token]| match item {
        [Token::Name(name) | Token::Quoted(name)] => Ok(name.clone()),
        [Token::True | Token::False] => {
            Err(Error::new("`true` and `false` need quotes to be names"))
        }
        _ => Err(Error::new(
            "expected names with commas between them; quote a name that holds `,`, `#`, `\"` or `->`",
        )),
    };
    tokens.split(|token| *token == Token::Comma).filter(|item| !item.is_empty()).map(name).collect()
}

/// The names on the two sides of an arrow. A conclusion of `None` is false.
pub(crate) fn sides(
    premise: &[Token],
    conclusion: &[Token],
) -> Result<(Vec<String>, Option<Vec<String>>)> {
    let list = |side: &[Token]| if side == [Token::True] { Ok(Vec::new()) } else { names(side) };
    let conclusion = match conclusion {
        [] => return Err(Error::new("the conclusion is missing; write `false` for a conflict")),
        [Token::False] => None,
        _ => Some(list(conclusion)?),
    };
    Ok((list(premise)?, conclusion))
}

/// The names in a list such as `a, "b, c", d`.
pub fn split_names(list: &str) -> Result<Vec<String>> {
    // In an option, `#` starts no comment: this makes it an error rather than a silent cut.
    let mut found = tokens(&format!("{list},true"))?;
    if found.pop() != Some(Token::True) {
        return Err(Error::new(format!("quote the name that holds `#` in {}", excerpt(list))));
    }
    names(&found)
}
