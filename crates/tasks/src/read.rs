//! From a file or a command to an [`Input`]. Only this module knows the kinds of input.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use derive_setters::Setters;
use hornpac_formats::{
    Dimacs, InputFormat, RuleFile, Scale, Source, TableFile, TableReader, Unknown, Vocabulary,
};
use itertools::Itertools;

use crate::context::{Context, Event};
use crate::domain::{Command, Domain, Formula, Rows, Solver, Statements};
use crate::error::{Result, ResultExt, require};
use crate::files::Role;
use crate::input::Input;

/// How to read an input and choose its vocabulary. What is not set is told from the file.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[must_use]
pub struct ReadOptions {
    /// Sets the file's format.
    format: Option<InputFormat>,
    /// Sets the variables that rules may mention: `all`, names or numbers joined by commas, or
    /// `@FILE` with one on each line.
    project: Option<String>,
    /// Sets lists of names or patterns to take out of the vocabulary.
    exclude: Vec<String>,
    /// Sets whether a table's first row names its columns.
    header: Option<bool>,
    /// Sets whether a table's first column names its rows.
    row_names: Option<bool>,
    /// Sets the columns to keep, as a list of names or numbers.
    columns: Option<String>,
    /// Sets lists of columns to leave out.
    ignore: Vec<String>,
    /// Sets how the values of some columns become attributes.
    scales: Vec<(String, Scale)>,
    /// Sets what a `?` cell means.
    unknown: Option<Unknown>,
    /// Sets whether to add `not a` for each variable `a`. A formula's rules are then clauses.
    negated: bool,
    /// Sets who answers the queries about a formula.
    solver: Solver,
}

/// Reads a formula, a table or a file of rules. `-` is standard input.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions, context: &Context) -> Result<Input> {
    options.refuse_open_cells()?;
    options.load(path.as_ref(), None, context)
}

/// Reads two versions of an input. The options may name variables that only one of them has.
pub fn read_versions(
    paths: [&Path; 2],
    options: &ReadOptions,
    context: &Context,
) -> Result<[Input; 2]> {
    options.refuse_open_cells()?;
    let [old, new] = paths;
    let versions = [options.parse(old, None, context)?, options.parse(new, None, context)?];
    let wholes = versions.each_ref().map(|file| file.vocabulary.whole());
    let names = wholes.iter().flat_map(Vocabulary::names).unique();
    let all = Vocabulary::new(names.map(|name| Some(name.to_owned())));
    let default = all.choose(versions.iter().flat_map(|it| numbers_in(&all, &it.vocabulary)));
    let mut warnings = Vec::new();
    let chosen = options.choose(&default, &mut warnings, context)?;
    let [old, new] = versions.map(|file| {
        // Only --project overrides a file's own projection.
        let own = &file.vocabulary;
        let among = if options.project.is_some() { own.whole() } else { own.clone() };
        options.settle(file, among.choose(numbers_in(&among, &chosen)), context)
    });
    for warning in warnings {
        context.warn(warning);
    }
    Ok([old?, new?])
}

/// Starts a program that answers questions, with `timeout` for each of its lines. The shell runs
/// `command`.
pub fn start(
    command: &str,
    timeout: Duration,
    options: &ReadOptions,
    context: &Context,
) -> Result<Input> {
    let started = Instant::now();
    // The program's script and data are inputs of the run too.
    for word in shlex::split(command).unwrap_or_default() {
        if word != "-" && Path::new(&word).is_file() {
            context.files.enter(word.as_ref(), Role::Input)?;
        }
    }
    let program = Command::start(command, timeout, &context.cancel)?;
    let mut warnings = options.unused_without_table().collect_vec();
    let vocabulary = options.choose(program.vocabulary(), &mut warnings, context)?;
    for warning in &warnings {
        context.tell(Event::Warning(warning));
    }
    let input = Input::new(command, program).project(vocabulary)?;
    Ok(Input { warnings, is_chosen: options.chooses(), reading_time: started.elapsed(), ..input })
}

type MakeDomain = Box<dyn FnOnce(Vocabulary) -> Result<Input> + Send>;

/// A file whose vocabulary is yet to be chosen.
struct Parsed {
    name: String,
    /// The file's own choice.
    vocabulary: Vocabulary,
    notes: Vec<String>,
    warnings: Vec<String>,
    input: MakeDomain,
    started: Instant,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// `unknown` is what `?` means unless the options say so.
    pub(crate) fn load(
        &self,
        path: &Path,
        unknown: Option<Unknown>,
        context: &Context,
    ) -> Result<Input> {
        let mut file = self.parse(path, unknown, context)?;
        let chosen =
            self.choose(&file.vocabulary, &mut file.warnings, context).about(&file.name)?;
        self.settle(file, chosen, context)
    }

    /// Whether the user has chosen the vocabulary.
    pub(crate) fn chooses(&self) -> bool {
        self.project.is_some() || !self.exclude.is_empty()
    }

    /// A warning for each option that only a table has use for.
    pub(crate) fn unused_without_table(&self) -> impl Iterator<Item = String> + use<> {
        let unused =
            self.table_arguments().into_iter().chain(self.negated.then(|| "--negated".into()));
        unused.map(|option| format!("this is no table, so {option} has no effect"))
    }

    /// The vocabulary that the options make of `default`.
    pub(crate) fn choose(
        &self,
        default: &Vocabulary,
        warnings: &mut Vec<String>,
        context: &Context,
    ) -> Result<Vocabulary> {
        let mut vocabulary = match self.project.as_deref() {
            None => default.clone(),
            Some("all") => default.whole(),
            Some(list) => match list.strip_prefix('@') {
                Some(file) => {
                    default.project_from(&context.open(file.as_ref()).about("--project")?)
                }
                None => default.project(list),
            }
            .about("--project")?,
        };
        for patterns in &self.exclude {
            let rest = vocabulary.exclude(patterns).about("--exclude")?;
            if rest.len() == vocabulary.len() {
                warnings.push(format!("--exclude {patterns} matches nothing in the vocabulary"));
            }
            vocabulary = rest;
        }
        Ok(vocabulary)
    }

    fn refuse_open_cells(&self) -> Result<()> {
        require!(
            self.unknown != Some(Unknown::Open),
            "--unknown open leaves questions that only an expert can answer; use `hornpac explore`"
        );
        Ok(())
    }

    fn parse(&self, path: &Path, unknown: Option<Unknown>, context: &Context) -> Result<Parsed> {
        let (started, options) =
            (Instant::now(), Self { unknown: self.unknown.or(unknown), ..self.clone() });
        let unused = Self { negated: false, ..self.clone() }.unused_without_table();
        context.read(path, Role::Input, move |source| {
            let format = options.format.unwrap_or_else(|| InputFormat::of(&source));
            let (name, source) = (source.name().to_owned(), Arc::new(source));
            let file = Some((format, Arc::clone(&source)));
            let (mut notes, mut warnings) = (Vec::new(), Vec::new());
            let (vocabulary, input): (_, MakeDomain) = if let Some(layout) = format.table() {
                let table = options.table_reader(TableReader::new(layout)).read(&source)?;
                let TableFile { vocabulary, rows, .. } = table;
                (notes, warnings) = (table.notes, table.warnings);
                if options.solver != Solver::Auto {
                    warnings.push("this is no formula, so --solver has no effect".into());
                }
                let input =
                    |chosen| Ok(Input { file, ..Input::new("", Rows::new(rows.into(), chosen)?) });
                (vocabulary, Box::new(input))
            } else {
                let (statements, vocabulary) =
                    options.formula(format, &source, &mut notes, &mut warnings)?;
                warnings.extend(unused);
                let input = move |chosen: Vocabulary| {
                    let chosen = if options.negated { chosen.with_negations() } else { chosen };
                    Ok(Input {
                        file,
                        ..Input::new("", Formula::new(statements.into(), chosen, options.solver)?)
                    })
                };
                (vocabulary, Box::new(input))
            };
            Ok(Parsed { name, vocabulary, notes, warnings, input, started })
        })
    }

    fn formula(
        &self,
        format: InputFormat,
        source: &Source,
        notes: &mut Vec<String>,
        warnings: &mut Vec<String>,
    ) -> Result<(Statements, Vocabulary)> {
        if format == InputFormat::Rules {
            let file = RuleFile::read(source)?;
            warnings.clone_from(&file.warnings);
            return Ok((Statements::of_rules(&file)?, file.vocabulary));
        }
        let file = Dimacs::read(source)?;
        *warnings = file.warnings;
        if let (Some(projection), None) = (file.projection, &self.project) {
            notes.push(format!("{projection}; --project all takes them all"));
        }
        Ok((Statements { cnf: file.cnf, lines: file.lines }, file.vocabulary))
    }

    fn table_reader(&self, mut reader: TableReader) -> TableReader {
        (reader.header, reader.row_names) = (self.header, self.row_names);
        (reader.columns, reader.ignore) = (self.columns.clone(), self.ignore.clone());
        (reader.scales, reader.unknown) = (self.scales.clone(), self.unknown);
        reader.negated = self.negated;
        reader
    }

    /// Builds the domain, and tells the observer what there is to say about the file.
    fn settle(&self, file: Parsed, vocabulary: Vocabulary, context: &Context) -> Result<Input> {
        let Parsed { name, mut notes, warnings, input, started, .. } = file;
        let helpers = vocabulary.names().filter(|name| name.starts_with("_X")).count();
        if self.project.is_none() && 2 * helpers > vocabulary.len() {
            notes.push(format!(
                "{helpers} variables are named _X…, like auxiliary ones; --exclude '_X*' leaves them out"
            ));
        }
        let input = context.wait_for(|| input(vocabulary))?;
        for note in &notes {
            context.note(format!("{name}: {note}"));
        }
        for warning in &warnings {
            context.tell(Event::Warning(&format!("{name}: {warning}")));
        }
        let (arguments, is_chosen) = (self.arguments(), self.chooses());
        Ok(Input {
            name,
            notes,
            warnings,
            arguments,
            is_chosen,
            reading_time: started.elapsed(),
            ..input
        })
    }

    fn arguments(&self) -> Vec<String> {
        let format = self.format.map(|format| format!("--input-format={format}"));
        let project = self.project.iter().map(|list| format!("--project={list}"));
        let exclude = self.exclude.iter().map(|list| format!("--exclude={list}"));
        let solver = (self.solver != Solver::Auto).then(|| format!("--solver={}", self.solver));
        let mut table = self.table_arguments();
        // Sweep files have it in this place.
        let lists = self.ignore.len() + self.scales.len();
        table.splice(
            table.len() - lists..table.len() - lists,
            self.negated.then(|| "--negated".into()),
        );
        format.into_iter().chain(project).chain(exclude).chain(table).chain(solver).collect()
    }

    fn table_arguments(&self) -> Vec<String> {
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
}

/// The numbers of the variables of `all` whose names are in `some`.
fn numbers_in(all: &Vocabulary, some: &Vocabulary) -> Vec<usize> {
    some.names().filter_map(|name| Some(all.numbers()[all.get(name)?])).collect()
}
