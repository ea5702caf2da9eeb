//! A scaling as a value: it is saved with rules, and reads the next table as it read the first.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::value::UNKNOWN;
use super::{TableReader, Unknown};
use crate::InputFormat;

const VERSION: u32 = 2;

/// How a table's cells became attributes (Ganter and Wille's *conceptual scaling*).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scaling {
    /// [`VERSION`], or 0 if it was saved when `?` was a value by default and an empty cell not missing.
    pub(super) version: u32,
    /// `basket` or `pairs`, which no ending tells from CSV.
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    /// The columns of such a layout.
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    header: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) row_names: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<Unknown>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missing: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    negated: bool,
    /// Whether each spelling of an item is an item of its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) literal_items: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) columns: Vec<ScaledColumn>,
    /// Whether any option had a part in it.
    #[serde(skip)]
    is_chosen: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ScaledColumn {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) levels: Levels,
    /// Whether its last attribute is `name=?`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) unknown: bool,
}

/// A column's attributes. Numbers are kept as they were spelled, since names hold them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "scale", rename_all = "snake_case")]
pub(super) enum Levels {
    /// One attribute. An empty cell is a no.
    Crosses,
    /// One attribute. An empty cell is not known.
    Truth,
    /// One attribute, for a number above 0.
    Count,
    /// `a=red`.
    Nominal { values: Vec<String> },
    /// `a>=3`, ascending.
    Ordinal { values: Vec<String> },
    /// `a>=M`, from low to high.
    Order { values: Vec<String> },
    /// `a=1..3`, with both ends, ascending. Only saved and typed rules have these.
    Bins { ranges: Vec<[String; 2]> },
    /// `18<=a<65`, where an end may be open, ascending.
    Cuts { ranges: Vec<[Option<String>; 2]> },
}

impl ScaledColumn {
    pub(super) fn categories(&self) -> Option<&[String]> {
        if let Levels::Nominal { values } = &self.levels { Some(values) } else { None }
    }

    pub(super) fn has_any_of(&self, attributes: &FxHashSet<&str>) -> bool {
        self.attributes().iter().any(|name| attributes.contains(name.as_str()))
    }

    pub(super) fn attributes(&self) -> Vec<String> {
        let name = &self.name;
        let mut names = match &self.levels {
            Levels::Crosses | Levels::Truth | Levels::Count => vec![name.clone()],
            Levels::Nominal { values } => {
                values.iter().map(|value| format!("{name}={value}")).collect()
            }
            Levels::Ordinal { values } | Levels::Order { values } => {
                values.iter().map(|value| format!("{name}>={value}")).collect()
            }
            Levels::Bins { ranges } => {
                let bin = |[low, high]: &[String; 2]| {
                    if low == high {
                        format!("{name}={low}")
                    } else {
                        format!("{name}={low}..{high}")
                    }
                };
                ranges.iter().map(bin).collect()
            }
            Levels::Cuts { ranges } => {
                let range = |ends: &[Option<String>; 2]| match ends {
                    [Some(low), Some(high)] => format!("{low}<={name}<{high}"),
                    [Some(low), None] => format!("{name}>={low}"),
                    [None, high] => format!("{name}<{}", high.as_deref().unwrap_or("inf")),
                };
                ranges.iter().map(range).collect()
            }
        };
        if self.unknown {
            names.push(format!("{name}={UNKNOWN}"));
        }
        names
    }
}

impl Scaling {
    /// What its comment in a file of rules starts with.
    pub(crate) const NOTE: &str = "scaling: ";

    /// Whether there is nothing to save: no option had a part in it, and it has no columns.
    pub fn is_empty(&self) -> bool {
        !self.is_chosen && self.columns.is_empty()
    }

    /// Whether each attribute is a column with words for yes and no, so that text can do without it.
    pub fn is_plain(&self) -> bool {
        let is_truth = |column: &ScaledColumn| column.levels == Levels::Truth;
        !self.is_chosen && self.columns.iter().all(is_truth)
    }

    /// The comment that a file of rules has for it, without the comment's mark, unless it is plain.
    pub fn note(&self) -> Option<String> {
        (!self.is_plain()).then(|| format!("{}{}", Self::NOTE, serde_json::json!(self)))
    }

    pub(super) fn with_options(self, options: &TableReader) -> Self {
        let layout = match options.format {
            InputFormat::Basket => Some("basket".to_owned()),
            InputFormat::Pairs => Some("pairs".to_owned()),
            _ => None,
        };
        let (header, unknown, negated) = (options.header, options.unknown, options.negated);
        let lists = options.ignore.len() + options.scale_choices.len() + options.missing.len();
        let is_set = [
            layout.is_some(),
            header.is_some(),
            unknown.is_some(),
            options.columns.is_some(),
            options.saved.is_some(),
        ];
        Self {
            version: options.saved.as_ref().map_or(VERSION, |saved| saved.version),
            is_chosen: lists > 0 || is_set.contains(&true) || (negated && !self.columns.is_empty()),
            from: options.columns.clone().filter(|_| layout.is_some()),
            row_names: self.row_names.or(options.row_names),
            literal_items: layout.is_some() && options.has_literal_items(),
            missing: options.missing.clone(),
            layout,
            header,
            unknown,
            negated,
            ..self
        }
    }

    /// Fills in the options that are not set.
    pub(crate) fn restore(&self, options: &mut TableReader) {
        let is_told_csv = options.is_format_chosen && options.format == InputFormat::Csv;
        if matches!(options.format, InputFormat::Csv | InputFormat::Xlsx) && !is_told_csv {
            options.format = match self.layout.as_deref() {
                Some("basket") => InputFormat::Basket,
                Some("pairs") => InputFormat::Pairs,
                _ => options.format,
            };
        }
        options.columns = options.columns.take().or_else(|| self.from.clone());
        options.header = options.header.or(self.header);
        options.row_names = options.row_names.or(self.row_names.filter(|_| self.layout.is_some()));
        let default = (self.version == 0).then_some(Unknown::Value);
        options.unknown = options.unknown.or(self.unknown).or(default);
        options.missing.extend(self.missing.iter().cloned());
        options.negated |= self.negated;
    }
}
