//! Fitting the shared options to a command, so that its help lists only what applies to it. What is
//! not listed is still parsed, so that the library can say why it does not apply.

use std::any::TypeId;
use std::fmt::Display;
use std::str::FromStr;

use clap::Arg;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hornpac_formats::{Format, InputFormat};
use hornpac_tasks::parse::TABLE;

const PROMISE_IN_A_LOGIC: &[(&str, &str)] = &[
    (
        "guarantee",
        "`strong`, the default, is about a set's closure; `weak` is only about whether it is closed",
    ),
    (
        "distributions",
        "How sets are drawn: uniform, scales, choices, frequent (for data), or several joined by +. The default is uniform+scales+choices",
    ),
    (
        "bound",
        "How many sets each test draws: `classic`, the default, or `tight`, which needs fewer",
    ),
];

/// By default it is text and JSON, and all options and inputs.
#[derive(Default)]
pub struct Offer {
    formats: Vec<Format>,
    inputs: &'static [InputFormat],
    unlisted: Vec<&'static str>,
    /// Options whose usual help speaks of other commands, each with its help here.
    reworded: &'static [(&'static str, &'static str)],
}

impl Offer {
    pub fn formats(mut self, formats: &[Format]) -> Self {
        self.formats.extend(formats);
        self
    }

    pub fn inputs(self, inputs: &'static [InputFormat]) -> Self {
        Self { inputs, ..self }
    }

    /// `fields` are the names of options, with spaces between them.
    pub fn without(mut self, fields: &'static str) -> Self {
        self.unlisted.extend(fields.split(' '));
        self
    }

    pub fn for_formulas(mut self) -> Self {
        self.unlisted.push(TABLE);
        self.without("attributes ontology")
    }

    pub fn for_tables(self) -> Self {
        self.inputs(InputFormat::TABLES).without("subtrees boolean_part attributes ontology solver")
    }

    pub fn for_logics(self, inputs: &'static [InputFormat]) -> Self {
        Self { inputs, reworded: PROMISE_IN_A_LOGIC, ..self }
    }

    pub fn fit(&self, mut option: Arg) -> Arg {
        if let Some((_, help)) = self.reworded.iter().find(|(name, _)| option.get_id() == name) {
            option = option.help(help);
        }
        let names = [option.get_id().as_str(), option.get_help_heading().unwrap_or_default()];
        match names[0] {
            _ if names.iter().any(|name| self.unlisted.contains(name)) => option.hide(true),
            "format" if self.formats.is_empty() => option.value_parser(among(Format::BASIC)),
            "format" => option.value_parser(among(&self.formats)),
            "input_format" if !self.inputs.is_empty() => option.value_parser(among(self.inputs)),
            // Users' names can start with a hyphen.
            _ if option.get_value_parser().type_id() == TypeId::of::<String>() => {
                option.allow_hyphen_values(true)
            }
            _ => option,
        }
    }
}

fn among<T>(values: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Display + FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().map(T::to_string)).try_map(|name| name.parse::<T>())
}
