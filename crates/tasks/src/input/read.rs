//! From a file or a command to an [`Input`]: recognise it, read it, and choose its vocabulary.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hornpac_formats::{Dialect, InputFormat, Source, Vocabulary};
use itertools::Itertools;

use super::table::rules_for_table;
use super::{GraphOptions, Input, OntologyOptions, ReadOptions, TripleOptions, choice};
use crate::domain::start_program;
use crate::runtime::{Context, Event, Result, ResultExt, Role, require};

/// Reads a file of any kind, over plain variables. `-` is standard input.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions, context: &Context) -> Result<Input> {
    options.refuse_open_cells()?;
    options.load(path.as_ref(), context)
}

/// Starts a program that answers questions, with `timeout` for each of its lines. The shell runs
/// `command`.
pub fn start(
    command: &str,
    timeout: Duration,
    options: &ReadOptions,
    context: &Context,
) -> Result<Input> {
    if context.given::<Input>(command.as_ref()).is_some() {
        return options.load(command.as_ref(), context);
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
    let input = Input::new(command, start_program(command, timeout, &context.cancel)?);
    let mut warnings = options.unused_without_table(false);
    let input =
        input.project(options.choose(input.vocabulary(), &[], &mut warnings, context)?)?;
    warnings.iter().for_each(|warning| context.tell(Event::Warning(warning)));
    let (arguments, is_chosen) = (options.arguments(), options.chooses());
    Ok(Input { warnings, arguments, is_chosen, reading_time: started.elapsed(), ..input })
}

impl Input {
    /// What `read` makes of a file, on a thread that a signal need not wait for.
    pub(super) fn open(
        path: &Path,
        context: &Context,
        read: impl FnOnce(Source, &Context) -> Result<Self> + Send + 'static,
    ) -> Result<Self> {
        let (started, inner) = (Instant::now(), context.clone());
        let input = context.read(path, Role::Input, move |source| read(source, &inner))?;
        Ok(Self { reading_time: started.elapsed(), ..input })
    }

    /// Tells the observer what there is to say about its file.
    pub(super) fn announce(mut self, context: &Context) -> Self {
        for note in &self.notes {
            context.note(format!("{}: {note}", self.name));
        }
        for warning in &mut self.warnings {
            context.tell(Event::Warning(&format!("{}: {warning}", self.name)));
            *warning = context.files.without_folders(warning);
        }
        self
    }
}

impl ReadOptions {
    pub(crate) fn load(&self, path: &Path, context: &Context) -> Result<Input> {
        let mut input = self.parse(path, context)?;
        let mut warnings = Vec::new();
        let chosen = self
            .choose(input.vocabulary(), &[&input], &mut warnings, context)
            .about(&input.name)?;
        require!(
            !chosen.is_empty() || input.vocabulary().is_empty(),
            "{}: --project and --exclude leave no variable",
            input.name
        );
        input.warnings.extend(warnings);
        self.settle(input, chosen, context)
    }

    pub(super) fn refuse_open_cells(&self) -> Result<()> {
        require!(
            self.unknown != Some(hornpac_formats::Unknown::Open),
            "--unknown open leaves questions that only an expert can answer; use `hornpac explore`"
        );
        Ok(())
    }

    /// The input over the variables that its file chooses.
    pub(super) fn parse(&self, path: &Path, context: &Context) -> Result<Input> {
        if let Some(given) = context.given::<Input>(path) {
            let warnings = [given.warnings.clone(), self.unused_without_table(false)].concat();
            return Ok(Input { warnings, ..given.clone() });
        }
        let options = self.clone();
        Input::open(path, context, move |source, context| options.read_source(source, context))
    }

    fn read_source(&self, source: Source, context: &Context) -> Result<Input> {
        let format = match self.format.or_else(|| InputFormat::of(&source)) {
            Some(InputFormat::Triples)
                if self.format.is_none() && self.is_for_table(&source, context) =>
            {
                Some(InputFormat::Csv)
            }
            format => format,
        };
        let is_among = |formats: &[InputFormat]| format.is_some_and(|own| formats.contains(&own));
        let is_ontology = self.attributes.is_some()
            || !self.ontology.is_empty()
            || format == Some(InputFormat::Functional);
        let may_be_graph = is_among(InputFormat::ONTOLOGIES)
            || ["tsv", "csv", "txt", ""].contains(&source.ending());
        let mut input = match self.rules_in_a_logic(may_be_graph, context)? {
            Some((Dialect::Datalog, rules)) => {
                let options = GraphOptions::for_rules(&rules)?.further(self.ontology.clone());
                options.triples(self.for_triples()).read(source, context)?
            }
            Some((Dialect::Manchester, rules)) => {
                self.for_ontology().read_for_axioms(source, &rules, context)?
            }
            None if is_ontology => {
                self.for_ontology().expert(true).read_expert(source, context)?.without_logic()
            }
            None if is_among(InputFormat::GRAPHS) => GraphOptions::new()
                .triples(self.for_triples().format(format))
                .read(source, context)?
                .without_logic(),
            // `datalog` reads some files that are no table.
            None if format == Some(InputFormat::Csv)
                && self.only_describes
                && source.ending() == "tsv"
                && self.format.is_none()
                && !self.is_for_table(&source, context) =>
            {
                let graph = GraphOptions::new().triples(self.for_triples());
                let as_graph = |error| {
                    graph.read(source.clone(), context).map(Input::without_logic).or(Err(error))
                };
                return self.read_plain_table(format, source.clone(), context).or_else(as_graph);
            }
            None if is_among(InputFormat::TABLES) => {
                return self.read_plain_table(format, source, context);
            }
            None => return self.read_formula(format, source, context),
        };
        require!(
            input.logic.is_plain() || !self.chooses(),
            "rules in a logic are checked over all of {}, with no --project or --exclude",
            input.name
        );
        let others = self.clone().header(None).columns(None);
        input.warnings.extend(others.unused_without_table(false));
        Ok(input)
    }

    /// Reads a table, unless it may as well be a graph.
    fn read_plain_table(
        &self,
        format: Option<InputFormat>,
        source: Source,
        context: &Context,
    ) -> Result<Input> {
        require!(
            self.format.is_some()
                || !source.may_be_table_or_graph()
                || self.is_for_table(&source, context),
            "{}:1: this may be a fact or the header of a table; choose with --input-format triples or --header yes|no",
            source.name()
        );
        self.read_table(format.unwrap_or_default(), source, context)
    }

    /// Whether the options, or the rules that they name, say that `source` is a table.
    fn is_for_table(&self, source: &Source, context: &Context) -> bool {
        let has_scaling = |path: &Option<PathBuf>, role| {
            let text = path.as_ref().and_then(|path| context.peek_at_rules(path, role).ok());
            let rules = text.and_then(|text| rules_for_table(&text, source).ok());
            rules.is_some_and(|rules| rules.heading.scaling.is_some())
        };
        !self.unused_without_table(true).is_empty()
            || self.scaling.is_some()
            || has_scaling(&self.checked_rules, Role::Input)
            || has_scaling(&self.resumed_rules, Role::Resumed)
    }

    /// The rules to be checked, if they have a dialect.
    fn rules_in_a_logic(
        &self,
        may_be_graph: bool,
        context: &Context,
    ) -> Result<Option<(Dialect, Source)>> {
        let Some(path) = self.checked_rules.as_ref().filter(|_| may_be_graph) else {
            return Ok(None);
        };
        let rules = context.peek_at_rules(path, Role::Input)?;
        Ok(Dialect::of(&rules).map(|dialect| (dialect, rules)))
    }

    pub(crate) fn for_triples(&self) -> TripleOptions {
        TripleOptions::new().format(self.format).header(self.header).columns(self.columns.clone())
    }

    pub(crate) fn for_ontology(&self) -> OntologyOptions {
        let mut options = OntologyOptions::new().triples(self.for_triples());
        options.only_describes = self.only_describes;
        let options = options.attributes(self.attributes.clone()).subtrees(self.subtrees.clone());
        options.ontology(self.ontology.clone())
    }

    /// The input over the `chosen` variables, with its domain built.
    pub(super) fn settle(
        &self,
        mut input: Input,
        chosen: Vocabulary,
        context: &Context,
    ) -> Result<Input> {
        let (started, is_negated) = (Instant::now(), self.negated);
        if self.project.is_none() {
            input.notes.extend(choice::hint(&chosen));
        }
        let mut input = context.wait_for(move || {
            let input = input.project(chosen)?;
            let input = input.negated().filter(|_| is_negated).unwrap_or(input);
            if input.domain.statements().is_some() {
                input.domain.oracle()?;
            }
            Ok(input)
        })?;
        input.scaled_by = self.scaling.clone().filter(|_| input.scaling.is_some());
        (input.arguments, input.is_chosen) = (self.arguments(), self.chooses());
        input.reading_time += started.elapsed();
        Ok(input.announce(context))
    }
}
