//! From a path and the reading options to an oracle with named variables.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use hornpac::formats::{Dimacs, Source, Vocabulary, printable};
use hornpac::{CnfOracle, Oracle, Rule, Theory, VarSet};
use serde_json::Value;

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
    pub source: Source,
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
        input
            .notes
            .iter()
            .for_each(|note| console::note(format!("{}: {note}", input.source.name())));
        input
            .warnings
            .iter()
            .for_each(|warning| console::warn(format!("{}: {warning}", input.source.name())));
        Ok(input)
    }

    /// Whether the user has chosen the vocabulary.
    pub fn chooses(&self) -> bool {
        self.project.is_some() || !self.exclude.is_empty()
    }

    /// These options as they would be typed.
    pub fn arguments(&self) -> Vec<String> {
        let format = self.input_format.and_then(|format| format.to_possible_value());
        let format = format.map(|format| format!("--input-format={}", format.get_name()));
        let project = self.project.iter().map(|list| format!("--project={list}"));
        let exclude = self.exclude.iter().map(|list| format!("--exclude={list}"));
        format.into_iter().chain(project).chain(exclude).collect()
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
        Ok(Input { source, vocabulary, formula, notes, warnings })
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
    pub fn write_warnings(&self, out: &mut dyn Write) -> io::Result<()> {
        self.warnings.iter().try_for_each(|text| writeln!(out, "# warning: {}", printable(text)))
    }

    /// A model by its true variables.
    pub fn show_model(&self, model: &VarSet) -> String {
        format!("{{{}}}", self.vocabulary.show_list(model.iter()))
    }

    /// Adds a counterexample to a JSON object.
    pub fn add_model(&self, object: &mut Value, model: &VarSet) {
        object["counterexample"] = model.iter().map(|v| self.vocabulary.name(v)).collect();
    }

    /// The parts of `rules` that the input's own Horn clauses do not give.
    pub fn hidden(&self, rules: &[Rule]) -> Vec<Rule> {
        let all = CnfOracle::new(&self.formula.cnf);
        let (own, numbers) =
            (Theory::of(all.variables(), all.known_rules()), self.vocabulary.numbers());
        let mut remainder = own.remainder();
        let hidden = rules.iter().filter_map(|rule| remainder(&rule.rename(|v| numbers[v] - 1)));
        hidden.map(|rule| rule.rename(|v| numbers.partition_point(|&number| number <= v))).collect()
    }

    pub fn oracle(&self) -> hornpac::Result<Box<dyn Oracle>> {
        Ok(Box::new(self.formula_oracle()?))
    }

    pub fn formula_oracle(&self) -> hornpac::Result<CnfOracle> {
        CnfOracle::projected(&self.formula.cnf, self.vocabulary.numbers())
    }
}
