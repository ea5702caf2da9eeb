//! The options that say how to read an input and choose its vocabulary.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use hornpac::formats::{
    Dimacs, RuleFile, Scale, Source, TableFile, TableFormat, TableReader, Unknown, Vocabulary,
};
use itertools::Itertools;

use super::{Domain, Formula, Input};
use crate::console;
use crate::options::choice;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum InputFormat {
    Dimacs,
    Cxt,
    Csv,
    Pairs,
    Fimi,
    Rules,
}

impl InputFormat {
    fn of(source: &Source) -> Self {
        match source.ending() {
            "cxt" | "ctx" => Self::Cxt,
            "dat" | "fimi" => Self::Fimi,
            "rules" | "json" => Self::Rules,
            "txt" | "csv" if RuleFile::is_in(source) => Self::Rules,
            "csv" | "tsv" | "tab" | "data" => Self::Csv,
            "cnf" | "dimacs" => Self::Dimacs,
            _ if RuleFile::is_in(source) && source.text().contains("-> ") => Self::Rules,
            _ => Self::Dimacs,
        }
    }

    fn table(self) -> Option<TableFormat> {
        match self {
            Self::Cxt => Some(TableFormat::Burmeister),
            Self::Csv => Some(TableFormat::Csv),
            Self::Pairs => Some(TableFormat::Pairs),
            Self::Fimi => Some(TableFormat::Fimi),
            Self::Dimacs | Self::Rules => None,
        }
    }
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
    #[command(flatten)]
    table: TableOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Reading a table")]
struct TableOptions {
    /// Whether the first row names the columns [default: told from the file]
    #[arg(long, value_parser = yes_or_no())]
    header: Option<bool>,
    /// Whether the first column names the rows [default: told from the file]
    #[arg(long, value_parser = yes_or_no())]
    row_names: Option<bool>,
    /// The columns to keep: names or numbers joined by commas
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    columns: Option<String>,
    /// Columns to leave out: names, numbers or patterns
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    ignore: Vec<String>,
    /// How a column's values become attributes: COLUMN=nominal, COLUMN=ordinal or COLUMN=bins:N
    #[arg(long, value_name = "COLUMN=SCALE", value_parser = scale, allow_hyphen_values = true)]
    scale: Vec<(String, Scale)>,
    /// What `?` means: a value of its own, false, a reason to drop the row, or an open question
    /// [default: value; for `explore`, open]
    #[arg(long, value_parser = choice::<Unknown>())]
    unknown: Option<Unknown>,
    /// Add the attribute `not a` for each attribute `a`
    #[arg(long, alias = "negate")]
    negated: bool,
}

fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes")
}

fn scale(text: &str) -> Result<(String, Scale)> {
    let (column, scale) = text.rsplit_once('=').context("expected COLUMN=SCALE")?;
    Ok((column.into(), scale.parse()?))
}

impl TableOptions {
    fn arguments(&self) -> Vec<String> {
        let word = |yes| if yes { "yes" } else { "no" };
        let single = [
            self.header.map(|yes| format!("--header={}", word(yes))),
            self.row_names.map(|yes| format!("--row-names={}", word(yes))),
            self.columns.as_ref().map(|list| format!("--columns={list}")),
            self.unknown.map(|unknown| format!("--unknown={unknown}")),
            self.negated.then(|| "--negated".into()),
        ];
        let ignore = self.ignore.iter().map(|list| format!("--ignore={list}"));
        let scales = self.scale.iter().map(|(column, scale)| format!("--scale={column}={scale}"));
        single.into_iter().flatten().chain(ignore).chain(scales).collect()
    }

    fn read(
        &self,
        source: &Source,
        format: TableFormat,
        unknown: Option<Unknown>,
    ) -> Result<TableFile> {
        let mut reader = TableReader::new(format);
        (reader.header, reader.row_names, reader.negated) =
            (self.header, self.row_names, self.negated);
        (reader.columns, reader.ignore) = (self.columns.clone(), self.ignore.clone());
        (reader.scales, reader.unknown) = (self.scale.clone(), self.unknown.or(unknown));
        Ok(reader.read(source)?)
    }
}

impl InputOptions {
    /// Reads an input and shows its notes and warnings.
    pub fn load(&self, path: &Path) -> Result<Input> {
        self.read(path).inspect(announce)
    }

    /// Like [`Self::load`], but a `?` leaves its cell open.
    pub fn load_examples(&self, path: &Path) -> Result<Input> {
        self.narrow(self.read_with(path, Some(Unknown::Open))?).inspect(announce)
    }

    /// A warning for each option that only a table has use for.
    pub fn unused_without_table(&self) -> impl Iterator<Item = String> {
        let unused = self.table.arguments().into_iter();
        unused.map(|option| format!("this is no table, so {option} has no effect"))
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
        format.into_iter().chain(project).chain(exclude).chain(self.table.arguments()).collect()
    }

    pub fn read(&self, path: &Path) -> Result<Input> {
        self.narrow(self.read_all(path)?)
    }

    /// Reads two versions of an input. The options may name variables that only one of them has.
    pub fn load_versions(&self, paths: [&Path; 2]) -> Result<[Input; 2]> {
        let versions = [self.read_all(paths[0])?, self.read_all(paths[1])?];
        let wholes = versions.each_ref().map(|input| input.vocabulary.whole());
        let names = wholes.iter().flat_map(Vocabulary::names).unique();
        let all = Vocabulary::new(names.map(|name| Some(name.to_owned())));
        let default = all.choose(versions.iter().flat_map(|it| numbers_in(&all, &it.vocabulary)));
        let mut warnings = Vec::new();
        let chosen = self.choose(&default, &mut warnings)?;
        let [old, new] = versions.map(|input| {
            // Only --project overrides a file's own projection.
            let own = &input.vocabulary;
            let among = if self.project.is_some() { own.whole() } else { own.clone() };
            self.settle(input, among.choose(numbers_in(&among, &chosen))).inspect(announce)
        });
        warnings.iter().for_each(console::warn);
        Ok([old?, new?])
    }

    /// The input with the file's own vocabulary.
    fn read_all(&self, path: &Path) -> Result<Input> {
        ensure!(
            self.table.unknown != Some(Unknown::Open),
            "--unknown open leaves questions that only an expert can answer; use `hornpac explore`"
        );
        self.read_with(path, None)
    }

    fn read_with(&self, path: &Path, unknown: Option<Unknown>) -> Result<Input> {
        let source = Source::open(path)?;
        let format = self.input_format.unwrap_or_else(|| InputFormat::of(&source));
        if let Some(layout) = format.table() {
            let TableFile { vocabulary, rows, notes, warnings, .. } =
                self.table.read(&source, layout, unknown)?;
            let domain = Domain::of_rows(rows, &vocabulary)?;
            return Ok(Input { source, format, vocabulary, domain, notes, warnings });
        }

        let mut notes = Vec::new();
        let (formula, vocabulary, mut warnings) = if format == InputFormat::Rules {
            let RuleFile { vocabulary, rules, lines, warnings, .. } = RuleFile::read(&source)?;
            let rules =
                rules.iter().map(|rule| rule.rename(|v| vocabulary.numbers()[v] - 1)).collect_vec();
            (Formula::of_rules(vocabulary.whole().len(), &rules, &lines), vocabulary, warnings)
        } else {
            let Dimacs { cnf, lines, vocabulary, projection, warnings, .. } =
                Dimacs::read(&source)?;
            let projection = projection.filter(|_| self.project.is_none());
            notes.extend(
                projection.map(|projection| format!("{projection}; --project all takes them all")),
            );
            (Formula { cnf, lines }, vocabulary, warnings)
        };
        warnings.extend(self.unused_without_table());
        Ok(Input { source, format, vocabulary, domain: Domain::Formula(formula), notes, warnings })
    }

    fn narrow(&self, mut input: Input) -> Result<Input> {
        let chosen = self.choose(&input.vocabulary, &mut input.warnings);
        let vocabulary = chosen.with_context(|| input.source.name().to_owned())?;
        self.settle(input, vocabulary)
    }

    fn settle(&self, input: Input, vocabulary: Vocabulary) -> Result<Input> {
        let mut input = input.with_vocabulary(vocabulary)?;
        let helpers = input.vocabulary.names().filter(|name| name.starts_with("_X")).count();
        if self.project.is_none() && 2 * helpers > input.vocabulary.len() {
            input.notes.push(format!("{helpers} variables are named _X…, like auxiliary ones; --exclude '_X*' leaves them out"));
        }
        Ok(input)
    }

    /// The vocabulary that the options make of `default`.
    pub fn choose(&self, default: &Vocabulary, warnings: &mut Vec<String>) -> Result<Vocabulary> {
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

fn announce(input: &Input) {
    let name = input.source.name();
    input.notes.iter().for_each(|note| console::note(format!("{name}: {note}")));
    input.warnings.iter().for_each(|warning| console::warn(format!("{name}: {warning}")));
}

/// The numbers of the variables of `all` whose names are in `some`.
fn numbers_in(all: &Vocabulary, some: &Vocabulary) -> Vec<usize> {
    some.names().filter_map(|name| Some(all.numbers()[all.get(name)?])).collect()
}
