//! The options that only a table has use for.

use hornpac_formats::{RuleFile, Source, TableFile, TableFormat, TableReader};

use super::ReadOptions;
use crate::context::Context;
use crate::error::Result;

impl ReadOptions {
    pub(crate) fn table_reader(&self, layout: TableFormat) -> TableReader {
        let mut reader = TableReader::new(layout);
        (reader.header, reader.row_names) = (self.header, self.row_names);
        (reader.columns, reader.ignore) = (self.columns.clone(), self.ignore.clone());
        (reader.scale_choices, reader.unknown) = (self.scales.clone(), self.unknown);
        (reader.missing, reader.sheet) = (self.missing.clone(), self.sheet.clone());
        reader.negated = self.negated;
        reader
    }

    pub(super) fn read_table(
        &self,
        layout: TableFormat,
        source: &Source,
        context: &Context,
    ) -> Result<TableFile> {
        let reader = self.table_reader(layout);
        let Some(path) = &self.scaling else { return Ok(reader.read(source)?) };
        let text = context.peek_at_rules(path)?;
        let rules = RuleFile::read_for(&text, &|name| source.text().contains(name))?;
        let is_chosen = !self.scales.is_empty() || !self.ignore.is_empty();
        if rules.heading.scaling.is_some() && is_chosen {
            context.note(format!(
                "{} has its own scaling, which takes the place of --scale and --ignore",
                text.name()
            ));
        }
        Ok(reader.for_rules(&rules).read(source)?)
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
