//! The options for reading a file of triples or of OWL.

use derive_setters::Setters;
use hornpac_formats::{InputFormat, Source, TripleColumns};

use super::options::needing_a_table;
use super::owl::{OwlFiles, format_of_triples};
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Arguments, Result, impl_new, require};

/// How to read a graph or an ontology. What is not set is told from the file.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct TripleOptions {
    /// The input's format, if its ending does not tell it.
    #[cfg_attr(feature = "cli", arg(id = "input_format", long = "input-format"))]
    #[cfg_attr(feature = "cli", arg(value_name = "FORMAT"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<InputFormat>()))]
    format: Option<InputFormat>,
    /// In a table of triples: the columns of the subject, the predicate and the object, by name or number.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMNS"))]
    columns: Option<String>,
    /// Whether the first row of a table of triples names the columns, if the file does not show it.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::yes_or_no()))]
    header: Option<bool>,
}

impl_new!(TripleOptions);

impl TripleOptions {
    pub(super) fn format_of(&self, source: &Source) -> InputFormat {
        self.format.unwrap_or_else(|| format_of_triples(source))
    }

    /// Adds `source` to `files`, and returns its place.
    pub(super) fn add(&self, source: Source, files: &mut OwlFiles) -> Result<usize> {
        let format = self.format_of(&source);
        require!(
            InputFormat::ONTOLOGIES.contains(&format),
            "{}: --input-format {format} is none of a graph or an ontology; use `hornpac learn`",
            source.name()
        );
        files.add(
            source,
            format,
            &TripleColumns { header: self.header, columns: self.columns.clone() },
        )
    }

    /// A warning for each option that files in these `formats` have no use for.
    pub(super) fn unused(&self, formats: &[InputFormat]) -> Vec<String> {
        if formats.contains(&InputFormat::Triples) {
            return Vec::new();
        }
        needing_a_table(&self.arguments().without("--input-format"))
    }

    pub(super) fn arguments(&self) -> Arguments {
        Arguments::default()
            .each("--input-format", self.format)
            .each("--header", self.header.map(|yes| if yes { "yes" } else { "no" }))
            .each("--columns", &self.columns)
    }
}
