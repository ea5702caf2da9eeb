//! Rules as textbooks write them: `{a, b} => {c}`, `a <-> b`, `c --> ⊥`. A name that is known always
//! wins over this notation.

use itertools::Itertools;

use crate::Result;
use crate::syntax::{Token, tokens};

const FALSE: [&str; 3] = ["⊥", "False", "FALSE"];
const TRUE: [&str; 5] = ["⊤", "∅", "Ø", "True", "TRUE"];
const CONJUNCTIONS: [&str; 3] = [" & ", "∧", " and "];
const OTHER_OPERATORS: [&str; 4] = ["&&", "||", " | ", "∨"];
/// Each with whether it points both ways. They count only in a line without `->` or `→`.
const ARROWS: [(&str, bool); 6] =
    [(" <=> ", true), (" ==> ", false), (" => ", false), ("↔", true), ("⇔", true), ("⇒", false)];

/// Whether a name would be read as notation unless it is quoted.
pub(crate) fn looks_like_notation(name: &str) -> bool {
    FALSE.contains(&name)
        || TRUE.contains(&name)
        || name.starts_with('{')
        || name.ends_with('}')
        || is_conjunction(name)
}

/// Whether a typed name may be meant as a formula.
pub(crate) fn has_operator(name: &str) -> bool {
    is_conjunction(name)
        || name.starts_with(['!', '¬'])
        || OTHER_OPERATORS.iter().any(|operator| name.contains(operator))
}

/// Whether a name may be meant as two.
fn is_conjunction(name: &str) -> bool {
    CONJUNCTIONS.iter().any(|joint| name.contains(joint))
}

/// The two sides of a rule in hornpac's own notation, and whether it holds both ways.
pub(crate) fn rule(
    line: &str,
    is_known: &dyn Fn(&str) -> bool,
) -> Result<Option<([Vec<Token>; 2], bool)>> {
    let is_outside_names = |before: &str| {
        tokens(&format!("{before},")).is_ok_and(|it| it.last() == Some(&Token::Comma))
    };
    let padded = format!(" {line} ");
    let find = |arrow: &str| {
        padded.match_indices(arrow).map(|(at, _)| at).find(|&at| is_outside_names(&padded[..at]))
    };
    let (before, after, is_mutual) = if let Some((at, arrow)) =
        ["->", "→"].iter().find_map(|it| Some((find(it)?, it)))
    {
        let before = &padded[..at];
        let is_name = matches!(tokens(before)?.last(), Some(Token::Name(last)) if is_known(last));
        let shaft = if is_name || *arrow != "->" { before } else { before.trim_end_matches('-') };
        let head = shaft.strip_suffix('<').filter(|_| !is_name);
        (head.unwrap_or(shaft), &padded[at + arrow.len()..], head.is_some())
    } else if let Some((at, (arrow, is_mutual))) =
        ARROWS.iter().find_map(|it| Some((find(it.0)?, it)))
    {
        (&padded[..at], &padded[at + arrow.len()..], *is_mutual)
    } else {
        return Ok(None);
    };
    let sides = [tokens(before)?, tokens(after)?].map(|tokens| {
        side(tokens, is_known)
            .into_iter()
            .flat_map(|token| conjuncts(token, is_known))
            .collect_vec()
    });
    Ok((!sides.iter().flatten().any(|token| *token == Token::Arrow)).then_some((sides, is_mutual)))
}

/// `a & b` as `a, b`, unless it is a name. A word or a bare `&` divides only names that are known.
fn conjuncts(token: Token, is_known: &dyn Fn(&str) -> bool) -> Vec<Token> {
    let Token::Name(text) = &token else { return vec![token] };
    let joints = [(" & ", true), (" && ", true), ("∧", true), (" and ", false), ("&", false)];
    let found = joints.into_iter().find(|(joint, _)| text.contains(joint));
    let Some((joint, is_sure)) = found.filter(|_| !is_known(text)) else { return vec![token] };
    let (parts, mut names) = (text.split(joint).collect_vec(), Vec::new());
    let mut rest = &parts[..];
    while !rest.is_empty() {
        // A known name may hold the sign itself.
        let length =
            (2..=rest.len().min(4)).rfind(|&length| is_known(rest[..length].join(joint).trim()));
        let (name, after) = rest.split_at(length.unwrap_or(1));
        names.push(name.join(joint).trim().to_owned());
        rest = after;
    }
    if names.iter().any(|name| name.is_empty() || !(is_sure || is_known(name))) {
        return vec![token];
    }
    names.into_iter().flat_map(|name| [Token::Name(name), Token::Comma]).collect()
}

/// A side without its braces, and with a sign for true or false spelled as hornpac does.
pub(crate) fn side(mut tokens: Vec<Token>, is_known: &dyn Fn(&str) -> bool) -> Vec<Token> {
    let bare = |token: Option<&Token>, test: fn(&str) -> bool| matches!(token, Some(Token::Name(name)) if test(name) && !is_known(name));
    if bare(tokens.first(), |it| it.starts_with('{')) && bare(tokens.last(), |it| it.ends_with('}'))
    {
        if let Some(Token::Name(first)) = tokens.first_mut() {
            *first = first[1..].trim_start().into();
        }
        if let Some(Token::Name(last)) = tokens.last_mut() {
            last.pop();
            last.truncate(last.trim_end().len());
        }
        tokens.retain(|token| !matches!(token, Token::Name(name) if name.is_empty()));
        if tokens.is_empty() || tokens == [Token::Name("true".into())] {
            return vec![Token::True];
        } else if tokens == [Token::Name("false".into())] {
            return vec![Token::False];
        }
    }
    match &tokens[..] {
        [only] if bare(Some(only), |it| FALSE.contains(&it)) => vec![Token::False],
        [only] if bare(Some(only), |it| TRUE.contains(&it)) => vec![Token::True],
        _ => tokens,
    }
}
