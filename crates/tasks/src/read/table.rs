//! The options that only a table has use for.

use std::path::Path;

use hornpac_formats::{RuleFile, Source, TableFile, TableFormat, TableReader, Unknown};

use super::ReadOptions;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::sweep::has_literal_rows;

/// Rules whose names are those of `table`, as far as its text shows.
pub(crate) fn rules_for_table(rules: &Source, table: &Source) -> Result<RuleFile> {
    let is_known = |name: &str| name.split('=').all(|part| table.has_text(part));
    Ok(RuleFile::read_for(rules, &is_known)?)
}

/// With no row every rule would be valid, and every gate would pass.
pub(crate) fn no_rows(table: &str) -> Error {
    hornpac_formats::Error::new("the table has no rows").in_file(table).into()
}

impl ReadOptions {
    pub(crate) fn table_reader(&self, layout: TableFormat) -> TableReader {
        let mut reader = TableReader::new(layout);
        (reader.header, reader.row_names) = (self.header, self.row_names);
        (reader.columns, reader.ignore) = (self.columns.clone(), self.ignore.clone());
        (reader.scale_choices, reader.unknown) = (self.scales.clone(), self.unknown);
        (reader.missing, reader.sheet) = (self.missing.clone(), self.sheet.clone());
        reader.negated = self.negated;
        reader.is_format_chosen = self.format.is_some();
        reader.min_support = self.min_support;
        reader
    }

    pub(super) fn read_table(
        &self,
        layout: TableFormat,
        source: &Source,
        context: &Context,
    ) -> Result<TableFile> {
        let mut reader = self.table_reader(layout);
        if let Some(path) = &self.resumed_sweep
            && has_literal_rows(path, source.name())
        {
            reader.is_literal = true;
            reader.unknown = reader.unknown.or(Some(Unknown::Value));
        }
        let table = match &self.scaling {
            Some(path) => self.read_for_rules(reader, path, source, context)?,
            None => self.read_to_resume(reader, source, context)?,
        };
        // An exploration can take just its variables from a table.
        if table.rows.is_empty() && !self.only_describes && self.unknown != Some(Unknown::Open) {
            return Err(no_rows(source.name()));
        }
        Ok(table)
    }

    fn read_for_rules(
        &self,
        reader: TableReader,
        path: &Path,
        source: &Source,
        context: &Context,
    ) -> Result<TableFile> {
        let text = context.peek_at_rules(path)?;
        let rules = rules_for_table(&text, source)?;
        let is_chosen = !self.scales.is_empty() || !self.ignore.is_empty();
        if rules.heading.scaling.is_some() && is_chosen {
            context.note(format!(
                "{} has its own scaling, which takes the place of --scale and --ignore",
                text.name()
            ));
        }
        Ok(reader.for_rules(&rules).read(source)?)
    }

    fn read_to_resume(
        &self,
        reader: TableReader,
        source: &Source,
        context: &Context,
    ) -> Result<TableFile> {
        let table = reader.read(source);
        // The run itself says what is wrong with the file.
        let text = self.resumed_rules.as_deref().and_then(|path| match context.given(path) {
            Some(_) => context.open(path).ok(),
            // A stream can be read only once.
            None => (path != "-" && path.is_file()).then(|| Source::open(path).ok())?,
        });
        let Some(rules) = text.and_then(|text| rules_for_table(&text, source).ok()) else {
            return Ok(table?);
        };
        match table {
            Ok(table) if rules.over(&table.vocabulary).is_ok() => Ok(table),
            _ => Ok(reader.for_rules(&rules).read(source)?),
        }
    }

    /// A warning for each option that only a table has use for.
    pub(crate) fn unused_without_table(&self) -> impl Iterator<Item = String> + use<> {
        let unused =
            self.table_arguments().into_iter().chain(self.negated.then(|| "--negated".into()));
        unused
            .chain(self.later_arguments())
            .map(|option| format!("this is no table, so {option} has no effect"))
    }

    pub(super) fn table_arguments(&self) -> Vec<String> {
        let word = |yes| if yes { "yes" } else { "no" };
        let single = [
            self.header.map(|yes| format!("--header={}", word(yes))),
            self.row_names.map(|yes| format!("--row-names={}", word(yes))),
            self.columns.as_ref().map(|list| format!("--columns={list}")),
            self.unknown.map(|unknown| format!("--unknown={unknown}")),
        ];
        let ignore = self.ignore.iter().map(|list| format!("--ignore={list}"));
        let scales = self.scales.iter().map(|(column, scale)| format!("--scale={column}={scale}"));
        single.into_iter().flatten().chain(ignore).chain(scales).collect()
    }

    /// Those that sweep files have at the end.
    pub(super) fn later_arguments(&self) -> Vec<String> {
        let missing =
            (!self.missing.is_empty()).then(|| format!("--missing={}", self.missing.join(",")));
        missing
            .into_iter()
            .chain(self.sheet.as_ref().map(|sheet| format!("--sheet={sheet}")))
            .collect()
    }
}
