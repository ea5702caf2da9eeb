//! The one grammar of a rule, for files, queries and options alike. Beside `a, b -> c` it has what
//! textbooks write: `{a, b} => {c}`, `a & b <-> c`, `c --> ⊥`. A name that is known always wins over
//! this notation.

use itertools::{Itertools, iproduct};

use super::{Token, tokens};
use crate::{Error, Result};

pub(crate) const FALSE: [&str; 3] = ["⊥", "False", "FALSE"];
pub(crate) const TRUE: [&str; 5] = ["⊤", "∅", "Ø", "True", "TRUE"];
const CONJUNCTIONS: [&str; 3] = [" & ", "∧", " and "];
const OTHER_OPERATORS: [&str; 4] = ["&&", "||", " | ", "∨"];
/// Each counts only in a line that has none of those before it.
pub(crate) const ARROWS: [&str; 8] = ["->", "→", " <=> ", " ==> ", " => ", "↔", "⇔", "⇒"];
const MUTUAL_ARROWS: [&str; 3] = [" <=> ", "↔", "⇔"];
/// No more arrows of one kind are tried in a name.
const MOST_READINGS: usize = 32;

pub(crate) type IsKnown<'a> = &'a dyn Fn(&str) -> bool;

/// A line in hornpac's own notation.
pub(crate) enum Line {
    /// It has no arrow.
    List(Vec<Token>),
    Rule {
        premise: Vec<Token>,
        conclusion: Vec<Token>,
        is_mutual: bool,
    },
}

impl Line {
    pub(crate) fn parse(text: &str, is_known: IsKnown<'_>) -> Result<Self> {
        let mut premise = tokens(text)?;
        let arrow = premise.iter().positions(|token| *token == Token::Arrow).at_most_one();
        let split = match arrow.map_err(|_| Error::new("a rule has only one `->`"))? {
            Some(place) => Some(split_at_own_arrow(&mut premise, place, text, is_known)),
            None => split_at_other_arrow(&mut premise, is_known)?,
        };
        let premise = side(premise, is_known);
        Ok(match split {
            Some((conclusion, is_mutual)) => {
                Self::Rule { premise, conclusion: side(conclusion, is_known), is_mutual }
            }
            None => Self::List(premise),
        })
    }
}

/// Takes the conclusion off `line`, and tells whether the arrow points both ways. The start of
/// `-->` and of `<->` has been read as the end of a name.
fn split_at_own_arrow(
    line: &mut Vec<Token>,
    place: usize,
    text: &str,
    is_known: IsKnown<'_>,
) -> (Vec<Token>, bool) {
    let conclusion = line.split_off(place + 1);
    line.pop();
    let is_shaft = |last: &mut Token| {
        matches!(last, Token::Name(name) if name.ends_with(['-', '<'])
            && !is_known(name)
            && text.contains(&format!("{name}->")))
    };
    let Some(Token::Name(name)) = line.pop_if(is_shaft) else { return (conclusion, false) };
    let rest = name.trim_end_matches('-');
    line.extend(tokens(rest.strip_suffix('<').unwrap_or(rest)).unwrap_or_default());
    (conclusion, rest.ends_with('<'))
}

/// The same for an arrow that has been read as a part of a name. One between known names is preferred.
fn split_at_other_arrow(
    line: &mut Vec<Token>,
    is_known: IsKnown<'_>,
) -> Result<Option<(Vec<Token>, bool)>> {
    let unknown = line.iter().enumerate().filter_map(|(place, token)| match token {
        Token::Name(name) if !is_known(name) => Some((place, format!(" {name} "))),
        _ => None,
    });
    let unknown = unknown.collect_vec();
    let readings = iproduct!(ARROWS, &unknown).flat_map(|(arrow, (place, name))| {
        let starts = name.match_indices(arrow).take(MOST_READINGS);
        starts.map(move |(at, _)| (arrow, *place, &name[..at], &name[at + arrow.len()..]))
    });
    let is_whole = |piece: &str| piece.trim().is_empty() || is_known(piece.trim());
    let best = readings.find_or_first(|(.., before, after)| is_whole(before) && is_whole(after));
    let Some((arrow, place, before, after)) = best else { return Ok(None) };
    let mut conclusion = tokens(after)?;
    conclusion.extend(line.drain(place..).skip(1));
    line.extend(tokens(before)?);
    Ok(Some((conclusion, MUTUAL_ARROWS.contains(&arrow))))
}

/// A side without its braces, with commas for conjunctions, and with true and false as words.
fn side(mut side: Vec<Token>, is_known: IsKnown<'_>) -> Vec<Token> {
    let is_sign = |token: Option<&Token>, test: fn(&str) -> bool| matches!(token, Some(Token::Name(name)) if test(name) && !is_known(name));
    if is_sign(side.first(), |name| name.starts_with('{'))
        && is_sign(side.last(), |name| name.ends_with('}'))
    {
        side = without_braces(side);
    }
    match &side[..] {
        [only] if is_sign(Some(only), |name| FALSE.contains(&name)) => vec![Token::False],
        [only] if is_sign(Some(only), |name| TRUE.contains(&name)) => vec![Token::True],
        _ if !side.iter().any(|token| is_sign(Some(token), may_be_several)) => side,
        _ => side.into_iter().flat_map(|token| conjuncts(token, is_known)).collect(),
    }
}

fn without_braces(mut side: Vec<Token>) -> Vec<Token> {
    if let Some(Token::Name(first)) = side.first_mut() {
        *first = first[1..].trim_start().into();
    }
    if let Some(Token::Name(last)) = side.last_mut() {
        *last = last[..last.len() - 1].trim_end().into();
    }
    side.retain(|token| !matches!(token, Token::Name(name) if name.is_empty()));
    match &side[..] {
        [] => vec![Token::True],
        [Token::Name(word)] => tokens(word).unwrap_or(side),
        _ => side,
    }
}

/// `a & b` as `a, b`, unless it is a name. A word or a bare `&` divides only names that are known.
fn conjuncts(token: Token, is_known: IsKnown<'_>) -> Vec<Token> {
    let Token::Name(text) = &token else { return vec![token] };
    let joints = [(" & ", true), (" && ", true), ("∧", true), (" and ", false), ("&", false)];
    let found = joints.into_iter().find(|(joint, _)| text.contains(joint));
    let Some((joint, is_sure)) = found.filter(|_| !is_known(text)) else { return vec![token] };
    let parts = text.split(joint).collect_vec();
    let (mut rest, mut names) = (&parts[..], Vec::new());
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
    Itertools::intersperse(names.into_iter().map(Token::Name), Token::Comma).collect()
}

/// Whether a name would be read as notation unless it is quoted.
pub(super) fn looks_like_notation(name: &str) -> bool {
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

fn is_conjunction(name: &str) -> bool {
    CONJUNCTIONS.iter().any(|joint| name.contains(joint))
}

fn may_be_several(name: &str) -> bool {
    name.contains('&') || is_conjunction(name)
}
