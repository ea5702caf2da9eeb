//! A result as JSON: its heading, and each rule with its line.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use serde_json::value::RawValue;

use super::heading::{FORMAT_VERSION, Heading};
use crate::{Error, Result, Scaling, Source};

#[derive(Deserialize)]
struct Version {
    format_version: Option<u64>,
    rules: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Saved<'a> {
    variables: Option<Vec<String>>,
    scaling: Option<Scaling>,
    negated: bool,
    addition: bool,
    distinct: bool,
    predicates: Vec<Predicate>,
    tests_begun: u64,
    left_out: SavedLeftOut,
    origin: Value,
    #[serde(borrow)]
    rules: Option<Vec<&'a RawValue>>,
}

#[derive(Default, serde::Deserialize)]
struct SavedLeftOut {
    /// Those that were given up are no part of the input.
    #[serde(default, rename = "distributions")]
    _distributions: serde::de::IgnoredAny,
    #[serde(flatten)]
    parts: BTreeMap<String, usize>,
}

#[derive(Deserialize)]
struct Predicate {
    name: String,
    iri: Option<String>,
}

pub(super) fn read<R: DeserializeOwned>(source: &Source) -> Result<(Heading, Vec<(usize, R)>)> {
    let text = source.text();
    source.lines().try_for_each(|(line, text)| source.check_intact(line, text))?;
    check_version(text)?;
    let saved: Saved<'_> = serde_json::from_str(text).map_err(|error| failed(1, error))?;
    let mut heading = Heading {
        has_negations: saved.negated,
        is_addition: saved.addition,
        is_distinct: saved.distinct,
        is_result: saved.variables.is_some(),
        scaling: saved.scaling,
        variables: saved.variables,
        full_names: saved
            .predicates
            .into_iter()
            .filter_map(|own| Some((own.name, own.iri?)))
            .collect(),
        origin: saved.origin,
        ..Heading::default()
    };
    for (kind, number) in saved.left_out.parts {
        heading.left_out.add(&kind.replace('_', " "), number);
    }
    heading.count_tests(Some(saved.tests_begun))?;

    let (mut rules, mut line, mut counted) = (Vec::new(), 1, 0);
    for raw in saved.rules.ok_or_else(|| Error::at(1, "not JSON rules: missing field `rules`"))? {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count();
        counted = offset;
        rules.push((line, serde_json::from_str(raw.get()).map_err(|error| failed(line, error))?));
    }
    Ok((heading, rules))
}

fn check_version(text: &str) -> Result<()> {
    let value: &RawValue = serde_json::from_str(text).map_err(|error| failed(1, error))?;
    match serde_json::from_str(text).ok().filter(|_| value.get().starts_with('{')) {
        None | Some(Version { format_version: None, rules: None }) => Err(Error::at(
            1,
            "not JSON rules: this seems to be another tool's JSON; --input-format lists what can be read",
        )),
        Some(Version { format_version: Some(newer), .. }) if newer > FORMAT_VERSION => {
            Err(Error::new(format!("format version {newer} needs a newer hornpac")))
        }
        Some(_) => Ok(()),
    }
}

fn failed(first_line: usize, error: serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Error::at(first_line + error.line().max(1) - 1, format!("not JSON rules: {cause}"))
}
