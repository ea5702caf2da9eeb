//! From a path and the reading options to an oracle with named variables.

use std::path::Path;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use hornpac::CnfOracle;
use hornpac::formats::{Dimacs, Source, Vocabulary};

use crate::console;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum InputFormat {
    Dimacs,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the input")]
pub struct InputOptions {
    /// The input's format [default: by its ending]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    /// The variables that rules may mention: `all`, names or numbers joined by commas, or @FILE
    /// with one a line [default: the file's own projection, else all]
    #[arg(long, value_name = "VARIABLES", allow_hyphen_values = true)]
    project: Option<String>,
    /// Names or patterns such as '_X*' to take out of the vocabulary
    #[arg(long, value_name = "PATTERNS", allow_hyphen_values = true)]
    exclude: Vec<String>,
}

pub struct Input {
    pub name: String,
    pub vocabulary: Vocabulary,
    pub formula: Dimacs,
    /// How the file was read, where that may surprise.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl InputOptions {
    /// Reads an input and shows its notes and warnings.
    pub fn load(&self, path: &Path) -> Result<Input> {
        let input = self.read(path)?;
        input.notes.iter().for_each(|note| console::note(format!("{}: {note}", input.name)));
        input
            .warnings
            .iter()
            .for_each(|warning| console::warn(format!("{}: {warning}", input.name)));
        Ok(input)
    }

    pub fn read(&self, path: &Path) -> Result<Input> {
        let source = Source::open(path)?;
        let formula = match self.input_format {
            None | Some(InputFormat::Dimacs) => Dimacs::read(&source)?,
        };
        let (mut notes, mut warnings) = (Vec::new(), formula.warnings.clone());
        if let Some(projection) = formula.projection.as_ref().filter(|_| self.project.is_none()) {
            notes.push(format!("{projection}; --project all takes them all"));
        }
        let vocabulary = self
            .choose(&formula.vocabulary, &mut warnings)
            .with_context(|| source.name().to_owned())?;
        let helpers = vocabulary.names().filter(|name| name.starts_with("_X")).count();
        if self.project.is_none() && 2 * helpers > vocabulary.len() {
            notes.push(format!("{helpers} variables are named _X…, like auxiliary ones; --exclude '_X*' leaves them out"));
        }
        Ok(Input { name: source.name().into(), vocabulary, formula, notes, warnings })
    }

    fn choose(&self, default: &Vocabulary, warnings: &mut Vec<String>) -> Result<Vocabulary> {
        let mut vocabulary = match self.project.as_deref() {
            None => default.clone(),
            Some("all") => default.whole(),
            Some(list) => match list.strip_prefix('@') {
                Some(file) => {
                    Source::open(Path::new(file)).and_then(|file| default.project_from(&file))
                }
                None => default.project(list),
            }
            .context("--project")?,
        };
        for patterns in &self.exclude {
            let rest = vocabulary.exclude(patterns).context("--exclude")?;
            if rest.len() == vocabulary.len() {
                warnings.push(format!("--exclude {patterns} matches nothing in the vocabulary"));
            }
            vocabulary = rest;
        }
        Ok(vocabulary)
    }
}

impl Input {
    pub fn oracle(&self) -> Result<CnfOracle> {
        Ok(CnfOracle::projected(&self.formula.cnf, self.vocabulary.numbers())?)
    }
}
