//! The scales that a user can choose for a column.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use itertools::Itertools;

use super::value::number;
use crate::syntax::quote;
use crate::{Error, Result, split_names};

/// How a column's values become attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// One for each value: `size=3`.
    Nominal,
    /// One for each number, which larger numbers have too: `size>=3`.
    Ordinal,
    /// One for each of at most this many ranges with about as many rows each: `1.5<=size<4`.
    Bins(NonZero<usize>),
    /// One that a row has if its number is above 0.
    Count,
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bins = || Some(Self::Bins(text.strip_prefix("bins:")?.parse().ok()?));
        match text {
            "nominal" => Ok(Self::Nominal),
            "ordinal" => Ok(Self::Ordinal),
            "count" => Ok(Self::Count),
            _ => bins().ok_or_else(|| {
                Error::new(
                    "expected nominal, ordinal or bins:N, or count, cuts:18,65 or order:S,M,L",
                )
            }),
        }
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nominal => f.write_str("nominal"),
            Self::Ordinal => f.write_str("ordinal"),
            Self::Bins(bins) => write!(f, "bins:{bins}"),
            Self::Count => f.write_str("count"),
        }
    }
}

/// A [`Scale`], or one with values of its own. It is parsed from what `--scale` takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScaleChoice {
    /// One that the column's values settle.
    Basic(Scale),
    /// `cuts:18,65` gives `age<18`, `18<=age<65` and `age>=65`.
    #[non_exhaustive]
    Cuts(Vec<String>),
    /// `order:S,M,L` gives `size>=S`, `size>=M` and `size>=L`.
    #[non_exhaustive]
    Order(Vec<String>),
}

impl From<Scale> for ScaleChoice {
    fn from(scale: Scale) -> Self {
        Self::Basic(scale)
    }
}

impl FromStr for ScaleChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(':') {
            Some(("cuts", list)) => {
                let cuts = split_names(list)?;
                let numbers: Option<Vec<f64>> = cuts.iter().map(|cut| number(cut)).collect();
                let is_good =
                    numbers.is_some_and(|it| !it.is_empty() && it.is_sorted_by(|a, b| a < b));
                is_good
                    .then_some(Self::Cuts(cuts))
                    .ok_or_else(|| Error::new("expected ascending numbers, as in cuts:18,65"))
            }
            Some(("order", list)) => {
                let values = split_names(list)?;
                let is_good = !values.is_empty() && values.iter().all_unique();
                is_good
                    .then_some(Self::Order(values))
                    .ok_or_else(|| Error::new("expected different values, as in order:S,M,L"))
            }
            _ => text.parse().map(Self::Basic),
        }
    }
}

impl fmt::Display for ScaleChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Basic(scale) => scale.fmt(f),
            Self::Cuts(cuts) => write!(f, "cuts:{}", cuts.join(",")),
            Self::Order(values) => {
                write!(f, "order:{}", values.iter().map(|value| quote(value)).join(","))
            }
        }
    }
}
