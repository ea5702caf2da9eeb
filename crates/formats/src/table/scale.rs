//! Conceptual scaling: how a column's values become attributes.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use hornpac_core::VarSet;
use itertools::Itertools;

use super::column::{Column, UNKNOWN, number};
use super::sheet::Sheet;
use super::{Draft, Row, TableReader, Unknown, check_size, doubts};
use crate::error::excerpt;
use crate::{Error, Result, Vocabulary};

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
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bins = || Some(Self::Bins(text.strip_prefix("bins:")?.parse().ok()?));
        match text {
            "nominal" => Ok(Self::Nominal),
            "ordinal" => Ok(Self::Ordinal),
            _ => bins().ok_or_else(|| Error::new("expected nominal, ordinal or bins:N")),
        }
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nominal => f.write_str("nominal"),
            Self::Ordinal => f.write_str("ordinal"),
            Self::Bins(bins) => write!(f, "bins:{bins}"),
        }
    }
}

/// A column's attributes, and for each of its values the range of those that it has.
struct Scaled {
    names: Vec<String>,
    ranges: Vec<std::ops::Range<usize>>,
}

pub(super) fn apply(options: &TableReader, sheet: Sheet) -> Result<Draft> {
    let Sheet { columns, has_row_names, lines, mut draft } = sheet;
    let all = Vocabulary::new(columns.iter().map(|column| column.name.clone()));
    let in_option = |option: &'static str| {
        move |error: Error| {
            Error::new(format!("{option}: {}", error.cause.replacen("no variable", "no column", 1)))
        }
    };
    let mut kept = match &options.columns {
        Some(list) => all.project(list).map_err(in_option("--columns"))?,
        None => all.clone(),
    };
    for list in &options.ignore {
        kept = kept.exclude(list).map_err(in_option("--ignore"))?;
    }
    let mut scales = vec![None; columns.len()];
    for (name, scale) in &options.scales {
        scales[all.find(name).map_err(in_option("--scale"))?] = Some(*scale);
    }

    let is_value = options.unknown.is_none_or(|unknown| unknown == Unknown::Value);
    let mut scaled = Vec::new();
    for place in
        kept.numbers().iter().map(|number| number - 1).filter(|&place| place > 0 || !has_row_names)
    {
        let (column, name) = (&columns[place], all.name(place));
        let scale = Scaler { column, name, lines: &lines, is_value };
        draft.warnings.extend(doubts::about_column(column, name, scales[place].is_some(), &lines));
        let Scaled { names, ranges } = scale.scale(scales[place])?;
        scaled.push((column, draft.names.len()..draft.names.len() + names.len(), ranges));
        draft.names.extend(names);
    }
    check_size(lines.len(), draft.names.len())?;
    let used = scaled.iter().map(|&(column, ..)| column).collect_vec();
    draft.warnings.extend(doubts::about_rows(&used, &lines));

    for (place, &line) in lines.iter().enumerate() {
        let value = |column: &Column| column.cells[place] as usize;
        let name = has_row_names.then(|| columns[0].values[value(&columns[0])].clone());
        let mut row = Row {
            line,
            ..Row::new(
                name.filter(|name| !name.is_empty()),
                VarSet::empty(draft.names.len()),
                Vec::new(),
            )
        };
        for (column, attributes, ranges) in &scaled {
            row.present.extend(ranges[value(column)].clone().map(|v| attributes.start + v));
            if column.values[value(column)] == UNKNOWN {
                draft.unknown_cells.push(line);
                row.unknown.extend(attributes.clone().filter(|_| !is_value));
            }
        }
        draft.rows.push(row);
    }
    Ok(draft)
}

struct Scaler<'a> {
    column: &'a Column,
    name: &'a str,
    lines: &'a [usize],
    /// Whether `?` is a value of its own.
    is_value: bool,
}

impl Scaler<'_> {
    /// With `?` as a third value, a yes/no column is one of categories.
    fn truths(&self) -> Option<Vec<bool>> {
        self.column.truths().filter(|_| !self.is_value || self.column.place_of(UNKNOWN).is_none())
    }

    fn scale(&self, chosen: Option<Scale>) -> Result<Scaled> {
        let mut scaled = match (chosen, self.truths()) {
            (None, Some(truths)) => {
                let ranges = truths.into_iter().map(|yes| 0..usize::from(yes)).collect();
                Scaled { names: vec![self.name.into()], ranges }
            }
            (None | Some(Scale::Nominal), _) => self.nominal(),
            (Some(Scale::Ordinal), _) => self.ordinal()?,
            (Some(Scale::Bins(bins)), _) => self.bins(bins.get())?,
        };
        if let Some(value) = self.column.place_of(UNKNOWN).filter(|_| self.is_value) {
            scaled.ranges[value] = scaled.names.len()..scaled.names.len() + 1;
            scaled.names.push(format!("{}={UNKNOWN}", self.name));
        }
        Ok(scaled)
    }

    fn blank(&self) -> Scaled {
        Scaled { names: Vec::new(), ranges: vec![0..0; self.column.values.len()] }
    }

    fn known(&self) -> impl Iterator<Item = (usize, &String)> {
        self.column
            .values
            .iter()
            .enumerate()
            .filter(|(_, text)| !["", UNKNOWN].contains(&text.as_str()))
    }

    /// The known values, with those that are the same number together, in ascending order.
    fn levels(&self) -> Result<Vec<Vec<usize>>> {
        let parse = |(value, text): (usize, &String)| {
            let cause = || {
                format!(
                    "the column {} needs numbers such as 1.5 for this scale, not {}",
                    excerpt(self.name),
                    excerpt(text)
                )
            };
            Ok((
                number(text)
                    .ok_or_else(|| Error::at(self.lines[self.column.first_row(value)], cause()))?,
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

    fn nominal(&self) -> Scaled {
        let (mut scaled, mut known) = (self.blank(), self.known().collect_vec());
        let by_number = |a: &str, b: &str| number(a).zip(number(b)).map(|(a, b)| a.total_cmp(&b));
        let is_numeric = self.column.is_numeric();
        known.sort_by(|(_, a), (_, b)| {
            by_number(a, b).filter(|_| is_numeric).unwrap_or_else(|| a.cmp(b))
        });
        for (attribute, (value, text)) in known.into_iter().enumerate() {
            scaled.ranges[value] = attribute..attribute + 1;
            scaled.names.push(format!("{}={text}", self.name));
        }
        scaled
    }

    fn ordinal(&self) -> Result<Scaled> {
        let mut scaled = self.blank();
        for level in self.levels()? {
            scaled.names.push(format!("{}>={}", self.name, self.column.values[level[0]]));
            for &value in level.iter() {
                scaled.ranges[value] = 0..scaled.names.len();
            }
        }
        Ok(scaled)
    }

    fn bins(&self, bins: usize) -> Result<Scaled> {
        let (mut scaled, levels, counts) =
            (self.blank(), self.levels()?, self.column.cells.iter().counts());
        let rows = |level: &Vec<usize>| {
            level.iter().map(|&value| counts[&(value as u32)] as u128).sum::<u128>()
        };
        let (total, mut before) = (levels.iter().map(rows).sum::<u128>(), 0);
        // A level goes to the bin in which its middle row lies.
        let bin_of = |level: &&Vec<usize>| {
            before += rows(level);
            (2 * before - rows(level)) * bins as u128 / (2 * total)
        };
        for (attribute, (_, bin)) in levels.iter().chunk_by(bin_of).into_iter().enumerate() {
            let values = bin.flatten().copied().collect_vec();
            let ends = [values[0], values[values.len() - 1]].into_iter().dedup();
            scaled.names.push(format!(
                "{}={}",
                self.name,
                ends.map(|value| &self.column.values[value]).format("..")
            ));
            for &value in values.iter() {
                scaled.ranges[value] = attribute..attribute + 1;
            }
        }
        Ok(scaled)
    }
}
