//! From a table's rows to examples, and back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use hornpac::expert::Example;
use hornpac::formats::{Row, TableFile, Vocabulary};

use crate::input::{Domain, Input};
use crate::output::{Output, refuse_same};
use crate::presentation::OutputOptions;

/// The rows of `input` over `vocabulary`, matched by name. A row without a name is `row N`.
pub fn of_table(input: &Input, vocabulary: &Vocabulary) -> Result<Vec<Example>> {
    let Domain::Table(_, rows) = &input.domain else {
        bail!("{}: expected a table", input.source.name());
    };
    let mut places = vec![None; input.vocabulary.whole().len()];
    for (name, number) in input.vocabulary.names().zip(input.vocabulary.numbers()) {
        let place = vocabulary.named(name).with_context(|| {
            format!("{} has a column that --exclude must leave out", input.source.name())
        })?;
        places[number - 1] = Some(place);
    }
    let example = |(number, row): (usize, &Row)| {
        let name = row.name.clone().filter(|name| !name.is_empty());
        let example = Example::from(row).rename(vocabulary.len(), |variable| places[variable]);
        example.named(name.unwrap_or_else(|| format!("row {number}")))
    };
    Ok((1..).zip(rows).map(example).collect())
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct SaveOptions {
    /// Write the examples, without the exceptions, as a .csv or .cxt table
    #[arg(long, value_name = "FILE")]
    save_examples: Option<PathBuf>,
}

/// Where the examples go, and whether in Burmeister's format.
pub struct Saver(Option<(Output, bool)>);

impl SaveOptions {
    pub fn prepare(&self, inputs: &[&Path], rules: &OutputOptions) -> Result<Saver> {
        let Some(path) = &self.save_examples else { return Ok(Saver(None)) };
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            ["csv", "cxt", "ctx", ""].iter().any(|known| ending == *known),
            "--save-examples writes .csv or .cxt"
        );
        refuse_same(Some(path), rules.output.as_deref())?;
        Ok(Saver(Some((Output::prepare(Some(path), inputs)?, ending == "cxt" || ending == "ctx"))))
    }
}

impl Saver {
    pub fn save<'a>(
        &self,
        vocabulary: &Vocabulary,
        examples: impl Iterator<Item = &'a Example>,
    ) -> Result<()> {
        let Some((output, is_burmeister)) = &self.0 else { return Ok(()) };
        let named = |(number, mut row): (usize, Row)| {
            row.name.get_or_insert_with(|| format!("example {number}"));
            row
        };
        let rows = (1..).zip(examples.map(Row::from)).map(named).collect();
        let table = TableFile::new(vocabulary.clone(), rows);
        output.write(|out| {
            if *is_burmeister { table.write_burmeister(out) } else { table.write_csv(out) }
        })
    }
}
