//! `info`: how an input was read.

use std::io::{self, Write};

use derive_setters::Setters;
use hornpac_formats::{Format, printable};
use serde_json::json;

use crate::input::Input;
use crate::runtime::{Context, Ending, Findings, Result, impl_new, lacks, write_json};

const NAMES_SHOWN: usize = 12;

/// The options of [`info`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct InfoOptions {
    /// List every variable of the vocabulary with its number.
    #[cfg_attr(feature = "cli", arg(long))]
    names: bool,
}

impl_new!(InfoOptions);

/// What was made of an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Info {
    /// Its format, sizes, names, notes and warnings, each with a label.
    pub facts: Vec<(&'static str, String)>,
    input: Input,
}

/// Describes `input`.
pub fn info(input: &Input, options: &InfoOptions, context: &Context) -> Result<Info> {
    let (vocabulary, domain) = (input.vocabulary(), input.domain.clone());
    let format = input.file.as_ref().map(|(format, _)| ("format", format.description().into()));
    let mut facts = Vec::from_iter(format);
    facts.extend(context.wait_for(move || Ok(domain.describe()))?);
    facts.push(("vocabulary", vocabulary.len().to_string()));
    if options.names {
        let numbered = |v| format!("{} {}", vocabulary.numbers()[v], vocabulary.show_list([v]));
        facts.extend((0..vocabulary.len()).map(|v| ("variable", numbered(v))));
    } else if !vocabulary.is_empty() {
        let more = if vocabulary.len() > NAMES_SHOWN { ", … (--names lists all)" } else { "" };
        facts.push(("names", vocabulary.show_list(0..vocabulary.len().min(NAMES_SHOWN)) + more));
    }
    if !input.left_out.is_empty() {
        facts.push(("left out", input.left_out.to_string()));
    }
    facts.extend(input.notes.iter().map(|note| ("note", note.clone())));
    facts.extend(input.warnings.iter().map(|warning| ("warning", warning.clone())));
    Ok(Info { facts, input: input.clone() })
}

impl Findings for Info {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.facts.iter().try_for_each(|(label, fact)| {
                writeln!(out, "{:<11} {}", format!("{label}:"), printable(fact))
            }),
            Format::Json => {
                let Input { notes, warnings, .. } = &self.input;
                let variables: Vec<&str> = self.input.vocabulary().names().collect();
                let object = json!({
                    "format_version": 1, "facts": self.facts, "variables": variables, "notes": notes, "warnings": warnings,
                });
                write_json(out, &object)
            }
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        Ending::Done
    }

    fn warnings(&self) -> &[String] {
        &self.input.warnings
    }
}
