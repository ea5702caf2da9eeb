//! `hornpac info`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use hornpac::formats::printable;
use itertools::Itertools;

use crate::Exit;
use crate::input::{Domain, Formula, Input, InputFormat, InputOptions};
use crate::output::Output;

const NAMES_SHOWN: usize = 12;

#[derive(Args)]
pub struct Info {
    /// The file, or - for standard input
    input: PathBuf,
    /// List every variable of the vocabulary with its number
    #[arg(long)]
    names: bool,
    #[command(flatten)]
    reading: InputOptions,
}

impl Info {
    pub fn run(self) -> Result<Exit> {
        let input = self.reading.read(&self.input)?;
        let (vocabulary, mut facts) = (&input.vocabulary, sizes(&input));
        facts.push(("vocabulary", vocabulary.len().to_string()));
        if self.names {
            facts.extend((0..vocabulary.len()).map(|v| {
                ("variable", format!("{} {}", vocabulary.numbers()[v], vocabulary.show_list([v])))
            }));
        } else if !vocabulary.is_empty() {
            let more =
                if vocabulary.len() > NAMES_SHOWN { ", … (--names lists all)" } else { "" };
            facts
                .push(("names", vocabulary.show_list(0..vocabulary.len().min(NAMES_SHOWN)) + more));
        }
        facts.extend(input.notes.iter().map(|note| ("note", note.clone())));
        facts.extend(input.warnings.iter().map(|warning| ("warning", warning.clone())));
        Output::Stdout.write(|out| {
            facts.iter().try_for_each(|(label, fact)| {
                writeln!(out, "{:<12}{}", format!("{label}:"), printable(fact))
            })
        })?;
        Ok(Exit::Done)
    }
}

fn sizes(input: &Input) -> Vec<(&'static str, String)> {
    let format = match input.format {
        InputFormat::Dimacs => "DIMACS CNF",
        InputFormat::Cxt => "Burmeister table",
        InputFormat::Csv => "CSV table",
        InputFormat::Pairs => "object-attribute pairs",
        InputFormat::Fimi => "FIMI transactions",
        InputFormat::Rules => "rules",
    };
    let (format, all) = (("format", format.to_owned()), input.vocabulary.whole());
    match &input.domain {
        Domain::Formula(Formula { cnf, .. }) => {
            let is_horn =
                |clause: &&[i32]| clause.iter().filter(|&&literal| literal > 0).dedup().all_equal();
            let named = (0..all.len()).filter(|&variable| all.is_named(variable)).count();
            vec![
                format,
                ("variables", format!("{} ({named} named)", all.len())),
                (
                    "clauses",
                    format!(
                        "{} ({} Horn)",
                        cnf.clauses().len(),
                        cnf.clauses().filter(is_horn).count()
                    ),
                ),
                ("literals", cnf.clauses().map(<[i32]>::len).sum::<usize>().to_string()),
            ]
        }
        Domain::Table(_, rows) => {
            let distinct = rows.iter().map(|row| &row.present).unique().count();
            vec![
                format,
                ("rows", format!("{} ({distinct} distinct)", rows.len())),
                ("attributes", all.len().to_string()),
                ("crosses", rows.iter().map(|row| row.present.len()).sum::<usize>().to_string()),
            ]
        }
    }
}
