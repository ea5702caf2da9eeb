//! The scales that a user can choose for a column.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use itertools::Itertools;

use super::value::number;
use crate::syntax::quote;
use crate::{Error, Result, split_names};

/// How a column's values become attributes.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// `cuts:18,65` gives `age<18`, `18<=age<65` and `age>=65`.
    #[non_exhaustive]
    Cuts(Vec<String>),
    /// `order:S,M,L` gives `size>=S`, `size>=M` and `size>=L`.
    #[non_exhaustive]
    Order(Vec<String>),
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let expected = || {
            Error::new("expected nominal, ordinal or bins:N, or count, cuts:18,65 or order:S,M,L")
        };
        match text.split_once(':') {
            None if text == "nominal" => Ok(Self::Nominal),
            None if text == "ordinal" => Ok(Self::Ordinal),
            None if text == "count" => Ok(Self::Count),
            Some(("bins", number)) => number.parse().map(Self::Bins).map_err(|_| expected()),
            Some(("cuts", list)) => {
                let cuts = split_names(list)?;
                let numbers: Option<Vec<f64>> = cuts.iter().map(|cut| number(cut)).collect();
                if cuts.is_empty() || !numbers.is_some_and(|all| all.is_sorted_by(|a, b| a < b)) {
                    return Err(Error::new("expected ascending numbers, as in cuts:18,65"));
                }
                Ok(Self::Cuts(cuts))
            }
            Some(("order", list)) => {
                let values = split_names(list)?;
                if values.is_empty() || !values.iter().all_unique() {
                    return Err(Error::new("expected different values, as in order:S,M,L"));
                }
                Ok(Self::Order(values))
            }
            _ => Err(expected()),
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
            Self::Cuts(cuts) => write!(f, "cuts:{}", cuts.join(",")),
            Self::Order(values) => {
                write!(f, "order:{}", values.iter().map(|value| quote(value)).join(","))
            }
        }
    }
}
