//! Saving an exploration's examples as a table.

use std::path::Path;

use hornpac_expert::Example;
use hornpac_formats::{Row, TableFile, Vocabulary};

use crate::runtime::{Context, Output, Result, require};

pub(crate) struct ExampleFile {
    output: Output,
    is_burmeister: bool,
}

impl ExampleFile {
    pub(crate) fn claim(path: Option<&Path>, context: &Context) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_burmeister = ending == "cxt" || ending == "ctx";
        require!(
            is_burmeister || ending == "csv" || ending.is_empty(),
            "--save-examples writes .csv or .cxt"
        );
        Ok(Some(Self { output: context.side_output(path)?, is_burmeister }))
    }

    pub(crate) fn save<'a>(
        &self,
        vocabulary: &Vocabulary,
        examples: impl Iterator<Item = &'a Example>,
    ) -> Result<()> {
        let named = |(number, mut row): (usize, Row)| {
            row.name.get_or_insert_with(|| format!("example {number}"));
            row
        };
        let rows = (1..).zip(examples.map(Row::from)).map(named).collect();
        let table = TableFile::new(vocabulary.clone(), rows);
        self.output.write(|out| {
            if self.is_burmeister { table.write_burmeister(out) } else { table.write_csv(out) }
        })
    }
}
