//! Reading a table.

use std::path::Path;

use hornpac_formats::{InputFormat, RuleFile, Source, TableFile, TableReader, Unknown};

use super::{Input, ReadOptions};
use crate::domain::{Rows, Solver};
use crate::runtime::{Context, Error, Result, Role};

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
    pub(crate) fn table_reader(&self, layout: InputFormat) -> TableReader {
        let mut reader = TableReader::new(layout);
        (reader.header, reader.row_names) = (self.header, self.row_names);
        (reader.columns, reader.ignore) = (self.columns.clone(), self.ignore.clone());
        (reader.scale_choices, reader.unknown) = (self.scales.clone(), self.unknown);
        (reader.missing, reader.sheet) = (self.missing.clone(), self.sheet.clone());
        reader.negated = self.negated;
        reader.is_format_chosen = self.format.is_some();
        (reader.min_support, reader.is_literal) = (self.min_support, self.is_literal);
        if self.is_literal {
            reader.unknown.get_or_insert(Unknown::Value);
        }
        reader
    }

    pub(super) fn read_table(
        &self,
        format: InputFormat,
        source: Source,
        context: &Context,
    ) -> Result<Input> {
        let reader = self.table_reader(format);
        let table =
            match (self.scaling.as_ref().or(self.checked_rules.as_ref()), &self.resumed_rules) {
                (Some(path), _) => self.read_for_rules(reader, path, &source, context)?,
                (None, Some(path)) => read_to_resume(reader, path, &source, context)?,
                (None, None) => reader.read(&source)?,
            };
        let TableFile { vocabulary, rows, notes, mut warnings, scaling, .. } = table;
        // An exploration can take just its variables from a table.
        if rows.is_empty() && !self.only_describes && self.unknown != Some(Unknown::Open) {
            return Err(no_rows(source.name()));
        }
        if self.solver != Solver::Auto {
            warnings.push("this is no formula, so --solver has no effect".into());
        }
        let input = Input::of_file(format, source, Rows::new(rows.into(), vocabulary)?);
        Ok(Input { notes, warnings, scaling: Some(scaling.into()), ..input })
    }

    fn read_for_rules(
        &self,
        reader: TableReader,
        path: &Path,
        source: &Source,
        context: &Context,
    ) -> Result<TableFile> {
        let text = context.peek_at_rules(path, Role::Input)?;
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
}

/// A table that lacks an attribute of the rules at `path` is read as theirs was.
fn read_to_resume(
    reader: TableReader,
    path: &Path,
    source: &Source,
    context: &Context,
) -> Result<TableFile> {
    let table = reader.read(source);
    // The run itself says what is wrong with the rules.
    let Ok(rules) = rules_for_table(&context.peek_at_rules(path, Role::Resumed)?, source) else {
        return Ok(table?);
    };
    match table {
        Ok(table) if rules.over(&table.vocabulary).is_ok() => Ok(table),
        _ => Ok(reader.for_rules(&rules).read(source)?),
    }
}
