//! Choosing each column's attributes from its values and from the options.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use itertools::Itertools;

use super::column::{Column, UNKNOWN, number};
use super::scaling::{Levels, ScaledColumn};
use super::sheet::Sheet;
use super::{Draft, TableReader, hints, in_option, inference};
use crate::error::excerpt;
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
    /// One for each of at most this many ranges with about as many rows each: `size=1..3`.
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

/// The columns that give attributes: as earlier rules have them, or else as the sheet suggests.
pub(super) fn choose(
    options: &TableReader,
    sheet: &Sheet,
    draft: &mut Draft,
) -> Result<Vec<ScaledColumn>> {
    if let Some(saved) = options.saved.as_ref().filter(|saved| !saved.columns.is_empty()) {
        return inference::present_columns(&saved.columns, options, sheet);
    }
    let mut kept = match &options.columns {
        Some(list) => sheet.names.project(list).map_err(in_option("--columns"))?,
        None => sheet.names.clone(),
    };
    for list in &options.ignore {
        kept = kept.exclude(list).map_err(in_option("--ignore"))?;
    }
    let (scales, mut columns, mut used) =
        (options.chosen_scales(&sheet.names)?, Vec::new(), Vec::new());
    for place in kept
        .numbers()
        .iter()
        .map(|number| number - 1)
        .filter(|&place| place > 0 || !sheet.has_row_names)
    {
        let (column, name, lines) =
            (&sheet.columns[place], sheet.names.name(place), &sheet.lines[..]);
        hints::about_column(column, name, scales[place].is_some(), lines, draft);
        let unknown = options.is_value() && column.place_of(UNKNOWN).is_some();
        let levels = Values { column, name, lines }.levels(scales[place].as_ref(), unknown)?;
        columns.push(ScaledColumn { name: name.into(), levels, unknown });
        used.push(column);
    }
    draft.warnings.extend(hints::about_rows(&used, &sheet.lines));
    inference::extend(columns, options, sheet, &mut draft.warnings)
}

struct Values<'a> {
    column: &'a Column,
    name: &'a str,
    lines: &'a [usize],
}

impl Values<'_> {
    /// With `?` as a third value, a yes/no column is one of categories.
    fn levels(&self, chosen: Option<&ScaleChoice>, has_unknown: bool) -> Result<Levels> {
        let text = |&value: &usize| self.column.values[value].clone();
        Ok(match chosen {
            None if !has_unknown && self.column.truths().is_some() => self.column.truth_levels(),
            None | Some(ScaleChoice::Basic(Scale::Nominal)) => self.nominal(),
            Some(ScaleChoice::Basic(Scale::Ordinal)) => Levels::Ordinal {
                values: self.ascending()?.iter().map(|same| text(&same[0])).collect(),
            },
            Some(ScaleChoice::Basic(Scale::Bins(bins))) => Levels::Bins {
                ranges: self
                    .bins(bins.get())?
                    .iter()
                    .map(|ends| ends.each_ref().map(text))
                    .collect(),
            },
            Some(ScaleChoice::Basic(Scale::Count)) if self.column.truths().is_some() => {
                Levels::Count
            }
            Some(ScaleChoice::Basic(Scale::Count)) => self.ascending().map(|_| Levels::Count)?,
            Some(ScaleChoice::Cuts(cuts)) => {
                self.ascending()?;
                let ends = [None].into_iter().chain(cuts.iter().cloned().map(Some)).chain([None]);
                Levels::Cuts {
                    ranges: ends.tuple_windows().map(|(low, high)| [low, high]).collect(),
                }
            }
            Some(ScaleChoice::Order(values)) => {
                match self.known().find(|(_, text)| !values.contains(text)) {
                    Some((value, _)) => {
                        return Err(self.refuse(value, "one of the values after `order:`"));
                    }
                    None => Levels::Order { values: values.clone() },
                }
            }
        })
    }

    fn known(&self) -> impl Iterator<Item = (usize, &String)> {
        self.column
            .values
            .iter()
            .enumerate()
            .filter(|(_, text)| !["", UNKNOWN].contains(&text.as_str()))
    }

    fn refuse(&self, value: usize, needed: &str) -> Error {
        let (name, text) = (excerpt(self.name), excerpt(&self.column.values[value]));
        Error::at(
            self.lines[self.column.first_row(value)],
            format!("the column {name} needs {needed}, not {text}"),
        )
    }

    /// The known values, with those that are the same number together.
    fn ascending(&self) -> Result<Vec<Vec<usize>>> {
        let parse = |(value, text): (usize, &String)| {
            Ok((
                number(text)
                    .ok_or_else(|| self.refuse(value, "numbers such as 1.5 for this scale"))?,
                value,
            ))
        };
        let mut numbers: Vec<(f64, usize)> = self.known().map(parse).collect::<Result<_>>()?;
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(numbers
            .chunk_by(|a, b| a.0 == b.0)
            .map(|level| level.iter().map(|&(_, value)| value).collect())
            .collect())
    }

    fn nominal(&self) -> Levels {
        let (mut values, is_numeric) =
            (self.column.known().map(str::to_owned).collect_vec(), self.column.is_numeric());
        let by_number = |a: &str, b: &str| number(a).zip(number(b)).map(|(a, b)| a.total_cmp(&b));
        values.sort_by(|a, b| by_number(a, b).filter(|_| is_numeric).unwrap_or_else(|| a.cmp(b)));
        Levels::Nominal { values }
    }

    /// The least and the greatest value of each bin.
    fn bins(&self, bins: usize) -> Result<Vec<[usize; 2]>> {
        let (levels, counts) = (self.ascending()?, self.column.cells.iter().counts());
        let rows = |level: &Vec<usize>| {
            level.iter().map(|&value| counts[&(value as u32)] as u128).sum::<u128>()
        };
        let (total, mut before) = (levels.iter().map(rows).sum::<u128>(), 0);
        // A level goes to the bin in which its middle row lies.
        let bin_of = |level: &&Vec<usize>| {
            before += rows(level);
            (2 * before - rows(level)) * bins as u128 / (2 * total)
        };
        let bins = levels.iter().chunk_by(bin_of);
        let values = bins.into_iter().map(|(_, bin)| bin.flatten().copied().collect_vec());
        Ok(values.map(|values| [values[0], values[values.len() - 1]]).collect())
    }
}
