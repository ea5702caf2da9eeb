//! Reading back a rule whose variables are atoms or class expressions.

use hornpac_core::Rule;
use hornpac_formats::Vocabulary;
use hornpac_relations::Atoms;
use itertools::Itertools;

use crate::error::{Result, invalid};

/// The rule that `text` is, as it was asked or printed, and for `atoms` its renamings after it.
pub(super) fn readings(
    text: &str,
    vocabulary: &Vocabulary,
    atoms: Option<&Atoms>,
) -> Result<Vec<Rule>> {
    let text = text.split(" %").next().unwrap_or(text).trim().trim_end_matches('.');
    let sides = text
        .split_once("->")
        .or(text.split_once("SubClassOf"))
        .or(text.split_once(":-").map(|(head, body)| (body, head)));
    let (left, right) =
        sides.ok_or_else(|| invalid!("expected a rule as it was asked or printed"))?;
    let side = |side: &str| -> Result<Vec<usize>> {
        let named = |item: &str| match item.split_once('(').filter(|_| atoms.is_some()) {
            Some((name, arguments)) => {
                vocabulary.named(&format!("{name}({}", arguments.to_lowercase().replace(' ', "")))
            }
            None => vocabulary
                .named(item.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(item)),
        };
        let items = outside_brackets(side, ",").flat_map(|it| {
            if vocabulary.get(it).is_some() {
                vec![it]
            } else {
                outside_brackets(it, " and ").collect()
            }
        });
        Ok(items
            .filter(|it| !["", "Thing"].contains(it) && !it.contains("!="))
            .map(named)
            .try_collect()?)
    };
    let conclusion =
        (!["", "false", "Nothing"].contains(&right.trim())).then(|| side(right)).transpose()?;
    let rule = Rule::with_conclusion(side(left)?, conclusion);
    let Some(atoms) = atoms else { return Ok(vec![rule]) };
    Ok(atoms
        .instances(&rule)
        .into_iter()
        .filter(|it| atoms.variables_in(it).len() == atoms.variables_in(&rule).len())
        .collect())
}

fn outside_brackets<'a>(text: &'a str, separator: &'a str) -> impl Iterator<Item = &'a str> {
    let places = text
        .match_indices(separator)
        .map(|it| it.0)
        .filter(|&it| text[..it].matches('(').count() == text[..it].matches(')').count());
    let mut start = 0;
    places
        .chain([text.len()])
        .map(move |end| text[std::mem::replace(&mut start, end + separator.len())..end].trim())
}
