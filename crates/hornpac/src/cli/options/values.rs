//! Parsers of the options' values.

use std::str::FromStr;
use std::time::Duration;

use crate::Distribution;
use crate::formats::{Format, ScaleChoice};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

/// Parses one of a library enum's names, and lists them in the help.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub fn probability(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&value| value > 0.0 && value < 1.0)
        .ok_or("expected a number between 0 and 1, exclusive")
}

pub fn fraction(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok();
    number
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a fraction from 0 to 1, such as 0.25")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a positive number of seconds")
}

pub fn error_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.trim().parse().ok().filter(|&rate| rate > 0.0 && rate < 0.5);
    rate.ok_or("expected a number between 0 and 0.5, exclusive")
}

pub fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    numbers.filter(|&(k, n)| 1 <= k && k <= n).ok_or("expected K/N, with K from 1 to N")
}

pub fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes")
}

/// One of the formats that a result has.
pub fn format(names: &'static [&'static str]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

pub fn scale(text: &str) -> Result<(String, ScaleChoice), String> {
    // The values of an order may hold `=` too.
    let start = text.find("=order:").or_else(|| text.rfind('=')).ok_or("expected COLUMN=SCALE")?;
    let (column, scale) = (&text[..start], &text[start + 1..]);
    Ok((column.into(), scale.parse().map_err(|error| format!("{error}"))?))
}

/// Distributions joined by `+`.
#[derive(Clone, Debug)]
pub struct Distributions(pub Vec<Distribution>);

impl FromStr for Distributions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed: Option<Vec<_>> = text.split('+').map(|name| name.trim().parse().ok()).collect();
        let differ = |list: &Vec<_>| (0..list.len()).all(|at| !list[..at].contains(&list[at]));
        let expected = || {
            format!("expected {}, or different ones joined by +", Distribution::VARIANTS.join(", "))
        };
        parsed.filter(differ).map(Self).ok_or_else(expected)
    }
}
