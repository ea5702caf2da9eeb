//! Parsers of the options' values, as they are typed on a command line.

use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hornpac_core::{Distribution, Promise};
use hornpac_formats::Scale;
use itertools::Itertools;
use strum::VariantNames;

use super::drawing::{STAND_IN, stand_in};

/// The heading of the options that only a table has use for.
pub const TABLE: &str = "Reading a table";

/// Parses one of a library enum's names, and lists them in the help.
pub(crate) fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub(crate) fn probability(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&value| value > 0.0 && value < 1.0)
        .ok_or("expected a number between 0 and 1, exclusive")
}

/// A number from 0 to 1.
pub fn fraction(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok();
    number
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a fraction from 0 to 1, such as 0.25")
}

/// A time limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a positive number of seconds")
}

pub(crate) fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    numbers.filter(|&(k, n)| 1 <= k && k <= n).ok_or("expected K/N, with K from 1 to N")
}

pub(crate) fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes")
}

pub(crate) fn samples() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=Promise::MAX_SAMPLES)
}

pub(crate) fn trimmed(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(text.trim().into())
}

pub(crate) fn scale(text: &str) -> Result<(String, Scale), String> {
    // The values of an order may hold `=` too.
    let start = text.find("=order:").or_else(|| text.rfind('=')).ok_or("expected COLUMN=SCALE")?;
    let (column, scale) = (&text[..start], &text[start + 1..]);
    Ok((column.into(), scale.parse().map_err(|error| format!("{error}"))?))
}

pub(crate) fn distributions(text: &str) -> Result<Vec<Distribution>, String> {
    let names = text.split('+').map(str::trim);
    let parse = |name: &str| if name == STAND_IN { Ok(stand_in()) } else { name.parse() };
    let parsed: Vec<Distribution> =
        names.map(parse).try_collect().map_err(|error| format!("{error}; + joins several"))?;
    match parsed.iter().map(ToString::to_string).duplicates().next() {
        Some(twice) => Err(format!("{twice} is named twice")),
        None => Ok(parsed),
    }
}
