//! From a file or a command to an [`Input`]. Only this module knows the kinds of input.

mod choice;
mod formula;
mod ontology;
mod table;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use derive_setters::Setters;
use hornpac_features::Encoding;
use hornpac_formats::{GraphFile, InputFormat, ScaleChoice, TableFile, Unknown, Vocabulary};
use hornpac_relations::Atoms;
use itertools::Itertools;
pub(crate) use ontology::{MOST_ATTRIBUTES, Terminology, too_many};
pub(crate) use table::{no_rows, rules_for_table};
pub use versions::{Alignment, read_versions};

use crate::context::{Context, Event, Given};
use crate::domain::{Domain, Entailments, Rows, Solver, Tuples, start_program};
use crate::error::{Result, ResultExt, require};
use crate::files::Role;
use crate::input::Input;
use crate::words::count;

/// How to read an input and choose its vocabulary. What is not set is told from the file.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[must_use]
pub struct ReadOptions {
    /// Sets the file's format.
    pub(crate) format: Option<InputFormat>,
    /// Sets the variables that rules may mention: `all`, `named`, a list of names, numbers and
    /// patterns, or `@FILE` with a name on each line.
    project: Option<String>,
    /// Sets features that rules may mention with all that are below them, beside any projection.
    subtrees: Vec<String>,
    /// Sets whether to leave out what is not Boolean in a feature model, which is else an error.
    boolean_part: bool,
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
    scales: Vec<(String, ScaleChoice)>,
    /// Sets a file of rules. A table is then read with the attributes that they were learned with.
    scaling: Option<PathBuf>,
    /// Sets the rules that a run goes on from. A table that lacks one of their attributes is read as
    /// theirs was.
    resumed_rules: Option<PathBuf>,
    /// Sets the file that a sweep goes on with. A table is read as it was for the rows in it.
    resumed_sweep: Option<PathBuf>,
    /// Sets the share of the rows that the rules to come will need. Lists of items that are past the
    /// limit lose the rarer items.
    min_support: f64,
    /// Sets further cells that are missing.
    missing: Vec<String>,
    /// Sets a workbook's sheet, by name or number.
    sheet: Option<String>,
    /// Sets what a missing cell means.
    unknown: Option<Unknown>,
    /// Sets whether to add `not a` for each variable `a`. A formula's rules are then clauses.
    negated: bool,
    /// Sets who answers the queries about a formula.
    solver: Solver,
    /// Sets class expressions, as `simple` or `@FILE` with one on each line. The file is then an
    /// ontology, and they are its variables.
    pub(crate) attributes: Option<String>,
    /// Sets an ontology to start from, beside the attributes.
    pub(crate) ontology: Option<PathBuf>,
    /// Sets whether the input is only for [`info`](crate::info), which also takes what is no domain of
    /// its own, such as the additions of `compile`.
    only_describes: bool,
    #[setters(skip)]
    pub(crate) is_graph: bool,
}

/// Reads a formula, a feature model, a table or a file of rules. `-` is standard input.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions, context: &Context) -> Result<Input> {
    options.refuse_open_cells()?;
    options.load(path.as_ref(), None, context)
}

/// Reads a file that must be a knowledge graph. Without a `format`, one that is not RDF has
/// tab-separated triples.
pub fn read_graph(
    path: impl AsRef<Path>,
    format: Option<InputFormat>,
    context: &Context,
) -> Result<Input> {
    ReadOptions { format, is_graph: true, ..ReadOptions::new() }.load(path.as_ref(), None, context)
}

/// Starts a program that answers questions, with `timeout` for each of its lines. The shell runs
/// `command`.
pub fn start(
    command: &str,
    timeout: Duration,
    options: &ReadOptions,
    context: &Context,
) -> Result<Input> {
    if context.given(command.as_ref()).is_some() {
        return options.load(command.as_ref(), None, context);
    }
    let started = Instant::now();
    // The program's script and data are inputs of the run too.
    let words = shlex::split(command).unwrap_or_default();
    let parts = words.iter().flat_map(|word| word.split([';', '&', '|', '<', '>', '(', ')', '=']));
    for word in words.iter().map(String::as_str).chain(parts).unique() {
        if word != "-" && Path::new(word).is_file() {
            context.files.enter(word.as_ref(), Role::Input)?;
        }
    }
    let program = start_program(command, timeout, &context.cancel)?;
    let mut warnings = options.unused_without_table().collect_vec();
    let vocabulary = options.choose(program.vocabulary(), &mut warnings, context)?;
    for warning in &warnings {
        context.tell(Event::Warning(warning));
    }
    let input = Input::new(command, program).project(vocabulary)?;
    let (arguments, is_chosen) = (options.arguments(), options.chooses());
    Ok(Input { warnings, arguments, is_chosen, reading_time: started.elapsed(), ..input })
}

type MakeDomain = Box<dyn FnOnce(Vocabulary) -> Result<Input> + Send>;

/// A file whose vocabulary is yet to be chosen.
struct Parsed {
    name: String,
    /// The file's own choice.
    vocabulary: Vocabulary,
    encoding: Option<Arc<Encoding>>,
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

    /// `unknown` is what a missing cell means unless the options say so.
    pub(crate) fn load(
        &self,
        path: &Path,
        unknown: Option<Unknown>,
        context: &Context,
    ) -> Result<Input> {
        if let (Some(Given::Input(input)), []) = (context.given(path), &self.arguments()[..]) {
            return Ok(input.clone());
        }
        let mut file = self.parse(path, unknown, context)?;
        let mut warnings = Vec::new();
        let chosen =
            self.choose_in(&file.vocabulary, &[&file], &mut warnings, context).about(&file.name)?;
        require!(
            !chosen.is_empty() || file.vocabulary.is_empty(),
            "{}: --project and --exclude leave no variable",
            file.name
        );
        file.warnings.extend(warnings);
        self.settle(file, chosen, context)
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
        if let Some(Given::Input(input)) = context.given(path).cloned() {
            let (name, vocabulary, warnings) = (
                input.name.clone(),
                input.vocabulary().clone(),
                self.unused_without_table().collect(),
            );
            let input = Box::new(move |chosen| input.project(chosen));
            return Ok(Parsed {
                name,
                vocabulary,
                encoding: None,
                notes: Vec::new(),
                warnings,
                input,
                started,
            });
        }
        let inner = context.clone();
        context.read(path, Role::Input, move |source| {
            let is_ontology = options.attributes.is_some() || options.ontology.is_some();
            let recognize = if options.is_graph || is_ontology {
                InputFormat::of_graph
            } else {
                InputFormat::of
            };
            let mut format = options.format.unwrap_or_else(|| recognize(&source));
            let table = format.table().map(|layout| options.read_table(layout, &source, &inner));
            // Three columns of names are no table without options, but they are a graph.
            let may_be_graph = source.ending() == "tsv"
                && options.arguments().is_empty()
                && options.unknown.is_none();
            if may_be_graph
                && matches!(table, Some(Err(_)))
                && GraphFile::read(&source, InputFormat::Triples).is_ok()
            {
                format = InputFormat::Triples;
            }
            let (name, mut encoding) = (source.name().to_owned(), None);
            let (mut notes, mut warnings) = (Vec::new(), Vec::new());
            let (vocabulary, input): (_, MakeDomain) = if is_ontology
                || format == InputFormat::Functional
            {
                let mut terms = Terminology::default();
                let expert = terms.parse(&source, Some(format), &inner)?;
                let mut terms = terms.starting_from(options.ontology.as_deref(), &inner)?;
                terms.choose(options.attributes.as_deref().unwrap_or("simple"), 1, &inner)?;
                let own = format!("{name}: ");
                warnings.extend(
                    terms
                        .warnings
                        .iter()
                        .map(|it| it.strip_prefix(&own).unwrap_or(it).to_owned())
                        .unique(),
                );
                let input = Input {
                    file: Some((format, [source].into())),
                    ..Input::new("", Entailments::new(&expert, &terms, &inner)?)
                };
                (input.vocabulary().clone(), Box::new(move |chosen| input.project(chosen)))
            } else if format.is_graph() {
                let GraphFile { graph, literals, .. } = GraphFile::read(&source, format)?;
                notes.extend(
                    (literals > 0)
                        .then(|| format!("{} with a literal skipped", count(literals, "triple"))),
                );
                warnings.extend(options.unused_without_table());
                notes.extend(ontology::note_on_schema(&source, format, &graph)?);
                let atoms = Atoms::new(graph.predicates().into(), 2, false)?;
                let input = Input {
                    file: Some((format, [source].into())),
                    ..Input::new("", Tuples::new(graph.into(), atoms, &inner.cancel))
                };
                (input.vocabulary().clone(), Box::new(move |chosen| input.project(chosen)))
            } else if let Some(table) = table.transpose()? {
                let TableFile { vocabulary, rows, scaling, .. } = table;
                let scaling = Some(scaling.into());
                (notes, warnings) = (table.notes, table.warnings);
                if options.solver != Solver::Auto {
                    warnings.push("this is no formula, so --solver has no effect".into());
                }
                let file = Some((format, [source].into()));
                let input = |chosen| {
                    Ok(Input { file, scaling, ..Input::new("", Rows::new(rows.into(), chosen)?) })
                };
                (vocabulary, Box::new(input))
            } else {
                let file = options.read_formula(format, &source, &inner)?;
                encoding.clone_from(&file.statements.encoding);
                (notes, warnings) = (file.notes.clone(), file.warnings.clone());
                warnings.extend(unused);
                let vocabulary = file.vocabulary.clone();
                (
                    vocabulary,
                    Box::new(move |chosen| file.into_input((format, source), chosen, &options)),
                )
            };
            Ok(Parsed { name, vocabulary, encoding, notes, warnings, input, started })
        })
    }

    /// Builds the domain, and tells the observer what there is to say about the file.
    fn settle(&self, file: Parsed, vocabulary: Vocabulary, context: &Context) -> Result<Input> {
        let Parsed { name, mut notes, warnings, input, started, .. } = file;
        if self.project.is_none() {
            notes.extend(choice::hint(&vocabulary));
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
            warnings: warnings.iter().map(|text| context.files.without_folders(text)).collect(),
            scaled_by: self.scaling.clone().filter(|_| input.scaling.is_some()),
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
        let subtrees = self.subtrees.iter().map(|root| format!("--subtree={root}"));
        let model = subtrees.chain(self.boolean_part.then(|| "--boolean-part".into()));
        format
            .into_iter()
            .chain(project)
            .chain(exclude)
            .chain(table)
            .chain(solver)
            .chain(model)
            .chain(self.later_arguments())
            .chain(self.attributes.iter().map(|it| format!("--attributes={it}")))
            .chain(self.ontology.iter().map(|it| format!("--ontology={}", it.display())))
            .collect()
    }
}
